import type { Diagnostic } from "@profkit/primitives";
import { SampleAdder } from "../adder.js";
import { ContextIndex } from "../context-index.js";
import { type ContextFrame, type FunctionSamples, NO_CALLERS, newFunction, type Samples } from "../model.js";

/** Options of the functions that join entries of a profile. */
export interface TransformOptions {
  /** Told of samples left out because their function has two checksums, and of counts that stop at 2^64 - 1. */
  readonly onWarning?: (warning: Diagnostic<"checksum-mismatch" | "overflow">) => void;
}

/** The entries of a new profile. Each keeps the attributes that it began with, as in LLVM. */
export class EntrySums {
  readonly adder: SampleAdder;
  private readonly contexts = new ContextIndex();
  private readonly entries = new Map<number, FunctionSamples>();
  private readonly options: TransformOptions;

  constructor(options: TransformOptions) {
    this.options = options;
    const message = "a function has different checksums under different callers, so some of its samples are left out";
    const warn = ({ name }: Samples): void =>
      options.onWarning?.({ code: "checksum-mismatch", message, functionName: name });
    this.adder = new SampleAdder(warn, "kept");
  }

  has(context: FunctionSamples): boolean {
    return this.entries.has(this.contexts.idOf(context));
  }

  /** The entry of a context. A new one gets `attributes`. */
  entry(name: string, attributes: number, callers: readonly ContextFrame[] = NO_CALLERS): FunctionSamples {
    const key = this.contexts.idOf({ name, callers });
    let entry = this.entries.get(key);
    if (!entry) {
      entry = { ...newFunction(name, callers), attributes };
      this.entries.set(key, entry);
    }
    return entry;
  }

  add(added: FunctionSamples, attributes: number, callers?: readonly ContextFrame[]): void {
    this.adder.addFunction(this.entry(added.name, attributes, callers), added);
  }

  finish(): FunctionSamples[] {
    if (this.adder.saturated)
      this.options.onWarning?.({ code: "overflow", message: "a count overflowed and stays at 2^64 - 1" });
    return [...this.entries.values()];
  }
}
