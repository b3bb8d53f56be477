/** A function of the source. */
export interface DwarfFunction {
  /** The linkage name or, failing that, the name. Empty if it has neither. */
  readonly name: Uint8Array;
  /** The path of the file that declares it, or an empty string. */
  readonly declFile: string;
  /** The line of its declaration, or 0. */
  readonly declLine: number;
}

/** The code of every function, in the order of the debug info. A function has a row for each of its ranges. */
export interface FunctionRanges {
  readonly length: number;
  readonly start: BigUint64Array;
  readonly end: BigUint64Array;
  /** As {@link DwarfFunction.name}. */
  name(row: number): Uint8Array;
}
