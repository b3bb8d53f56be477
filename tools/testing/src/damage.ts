import fc from "fast-check";

/** The seed and size of every property test, so that a failure repeats. */
export const PROPERTY_RUNS = { seed: 20_261_225, numRuns: 200 } as const;

const BOUNDARY_BYTES = [0x00, 0x01, 0x7f, 0x80, 0xff];

/**
 * Gives `parse` copies of `original` that are cut short or have bytes changed. It must return or throw a
 * `FormatError`; anything else fails the test with the smallest damage that shows it.
 */
export function expectOnlyFormatErrors(
  original: Uint8Array,
  parse: (damaged: Uint8Array) => unknown,
  runs: number = PROPERTY_RUNS.numRuns,
): void {
  const offset = fc.nat(original.length - 1);
  const edit = fc.record({
    offset,
    value: fc.oneof(fc.constantFrom(...BOUNDARY_BYTES), fc.nat(255)),
    length: fc.constantFrom(1, 1, 1, 2, 4, 8),
  });

  function check(damaged: Uint8Array): void {
    try {
      parse(damaged);
    } catch (error) {
      if ((error as Error).name !== "FormatError") throw error;
    }
  }

  fc.assert(
    fc.property(offset, (length) => check(Uint8Array.from(original.subarray(0, length)))),
    { ...PROPERTY_RUNS, numRuns: Math.ceil(runs / 4) },
  );
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const damaged = Uint8Array.from(original);
      for (const { offset, value, length } of edits) damaged.fill(value, offset, offset + length);
      check(damaged);
    }),
    { ...PROPERTY_RUNS, numRuns: runs, unbiased: true },
  );
}

/** The error that `work` throws, for `toMatchObject`. Fails if it throws none. */
export function thrownBy(work: () => unknown): unknown {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}
