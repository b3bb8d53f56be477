/** The options of `show` that every kind of profile takes. */
export interface CommonShowOptions {
  /** The text is llvm-profdata's, which for a heap profile is YAML. Defaults to `text`. */
  readonly showFormat?: "text" | "json" | "yaml";
}

/** The options of `show` that instrumentation and sample profiles take. */
export interface FunctionShowOptions {
  /** Prints every function. */
  readonly allFunctions?: boolean;
  /** Prints the functions whose name contains this. */
  readonly function?: string;
  /** Prints the counters of the functions shown. */
  readonly counts?: boolean;
  /** Prints how the counts concentrate. */
  readonly detailedSummary?: boolean;
  /** Lists the hot functions. */
  readonly hotFuncList?: boolean;
  /** Lists this many functions with the largest counts. */
  readonly topn?: number;
}
