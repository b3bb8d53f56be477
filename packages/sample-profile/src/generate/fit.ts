import { FormatError } from "@profkit/primitives";

// Of another build's addresses, two in three miss an instruction. A true recording misses only where code holds data.
const MAX_MISFIT_SHARE = 0.02;

/** Tells whether samples were taken from the binary at hand, by how many of their addresses it could have produced. */
export class Fit {
  checked = 0;
  misfits = 0;

  count(fits: boolean): void {
    this.checked++;
    if (!fits) this.misfits++;
  }

  check(remedy = "Give the very binary that was run."): void {
    if (this.misfits <= this.checked * MAX_MISFIT_SHARE) return;
    throw new FormatError({
      code: "mismatch",
      message: `the samples are not of this build: ${this.misfits} of ${this.checked} addresses do not fit its instructions`,
      remedy,
    });
  }
}
