import { FormatError } from "@profkit/primitives";

// Of another build's addresses, two in three miss an instruction. A true recording misses only where code holds data.
const MAX_MISFIT_SHARE = 0.02;

/** How many addresses were checked against a binary's instructions, and how many it could not have produced. */
export interface Fit {
  checked: number;
  misfits: number;
}

/** Throws if the samples were not taken from the binary at hand. */
export function checkFit(
  { checked, misfits }: Fit,
  remedy = "Give the very binary that was run.",
  name?: string,
): void {
  if (misfits <= checked * MAX_MISFIT_SHARE) return;
  throw new FormatError({
    code: "mismatch",
    message: `the samples are not of this build${name ? ` of ${name}` : ""}: ${misfits} of ${checked} addresses do not fit its instructions`,
    remedy,
  });
}
