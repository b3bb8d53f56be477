// The kernels share these numbers.

/** A site has its line in this many low bits, and above them its discriminator. */
export const SITE_LINE_BITS = 20;
/** The probe of a function's first block. */
export const ENTRY_INDEX = 1;
