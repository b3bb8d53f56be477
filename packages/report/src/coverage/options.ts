import type { CoveredFunction, LineRange, SourceFile } from "@profkit/coverage";

/** Options of {@link coverageSite}. */
export interface CoverageSiteOptions {
  /** The files to list. Defaults to all. */
  readonly files?: readonly SourceFile[];
  /** A file's text. Without it, the file shows its counts alone. */
  readSource(file: SourceFile): Uint8Array | undefined;
  /** The heading. Defaults to "Coverage". */
  readonly title?: string;
  /** Sentences to show above everything else. They are read last, so `readSource` may add to them. */
  readonly notes?: readonly string[];
  /** When the report was made, as it is to be shown. */
  readonly createdAt?: string;
  /** Defaults to 2. */
  readonly tabSize?: number;
  /** The percentages below which a figure is red, and from which it is green. Default to 80 and 100. */
  readonly watermarks?: readonly [low: number, high: number];
  /** Shows only whether code ran, and not how often. */
  readonly binaryCounts?: boolean;
  /** Lets each use of a macro open into the macro's text. The branches in macros are shown without it too. */
  readonly expansions?: boolean;
  /** Whether a template opens into its instantiations. Defaults to true. */
  readonly instantiations?: boolean;
  /** Shows and counts only the functions that pass. */
  readonly functionFilter?: (fn: CoveredFunction) => boolean;
  /** Marks these lines, and gives their coverage a column. */
  readonly changedLines?: ReadonlyMap<SourceFile, readonly LineRange[]>;
  /** Takes the place of the page's own demangler. */
  readonly demangle?: (name: string) => string;
}
