// What lies at one byte of code. The kernels share these numbers, and compare them by order.

export const UNDECODED = 0;
export const NOT_CODE = 1;
/** The first byte of something that does not decode. */
export const INVALID = 2;
/** A later byte of an instruction. */
export const INSIDE = 3;
/** From here up, an instruction begins at the byte. */
export const PLAIN = 4;
export const PADDING = 5;
/** From here up, the instruction is a branch. */
export const CONDITIONAL = 6;
export const INDIRECT_JUMP = 7;
/** From here up, a range of branch records cannot run past the instruction. */
export const JUMP = 8;
export const CALL = 9;
export const RETURN = 10;

/** In place of a code offset, for an address that is not in the binary's code. */
export const EXTERNAL = -1;
/** In place of the target of an instruction that names none. */
export const NO_TARGET = -0x7fff_ffff;
export const MAX_INSTRUCTION_BYTES = 15;

export const X86_32 = 0;
export const X86_64 = 1;
export const AARCH64 = 2;
