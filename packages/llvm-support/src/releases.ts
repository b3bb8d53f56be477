/** The LLVM releases whose formats and rules are known, both ends included. */
export const LLVM_RELEASES = { oldest: 13, newest: 23 } as const;
