/** The LLVM releases whose formats and rules are known, both ends included. */
export const LLVM_RELEASES = { oldest: 13, newest: 23 } as const;

/** Some LLVM releases, both ends included. `newest` is absent if the current release is among them. */
export interface ReleaseRange {
  readonly oldest: number;
  readonly newest?: number;
}

/** What a profile's first bytes tell. Each part is absent if the form does not tell it, or the bytes end before it. */
export interface VersionFacts {
  readonly version?: number;
  /** The releases whose runtime or tools write this version. */
  readonly writers?: ReleaseRange;
  /** The releases that read it: their llvm-profdata for a raw profile, and otherwise their clang. */
  readonly readers?: ReleaseRange;
}
