import type { Content } from "../text/content.js";
import { demangled } from "../text/demangled.js";
import { toJson } from "../text/json.js";
import { printable } from "../text/printable.js";
import { OptionError } from "./job.js";

/** The options of `show` that every kind of profile takes. */
export interface CommonShowOptions {
  /** The text is llvm-profdata's, which for a heap profile is YAML. Defaults to `text`. */
  readonly showFormat?: "text" | "json" | "yaml";
  /** Prints names as their source spells them. */
  readonly demangle?: boolean;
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

/** What is shown, with its names in the form that the options ask for. */
export function withShownNames(content: Content, options: CommonShowOptions & { readonly text?: boolean }): Content {
  const { demangle, showFormat, text } = options;
  if (!demangle) return content;
  if (text) throw new OptionError("demangle", "would make a text profile that nothing reads");
  return demangled(content, showFormat === "json" ? (name) => toJson(name).slice(1, -1) : printable);
}
