import type { Diagnostic } from "@profkit/primitives";
import { printMessage, warn } from "./messages.js";
import { messageOf, remedyOf } from "./remedies.js";
import { counted, formatCount } from "./text.js";

interface Group {
  readonly first: Diagnostic;
  readonly functions: Set<string>;
  readonly inputs: Set<string>;
  readonly earlierInputs: Set<string>;
}

/** How many of a binary's functions are named in warnings, unless a flag says otherwise. */
export const DEFAULT_MAX_WARNINGS = 5;

const NAMED = 3;
const BAD_INPUTS_PRINTED = 10;

/** Prints a job's diagnostics. Most are gathered, so that each cause comes once with the functions and files involved. */
export class DiagnosticPrinter {
  private readonly groups = new Map<string, Group>();
  private functionsToName: number;
  private withheld = 0;
  private badInputs = 0;

  /** With a `maxFunctions` of 0, every faulty function of a binary is named. */
  constructor(maxFunctions = DEFAULT_MAX_WARNINGS) {
    this.functionsToName = maxFunctions || Number.POSITIVE_INFINITY;
  }

  add(diagnostic: Diagnostic): void {
    if (diagnostic.code === "bad-input") this.printBadInput(diagnostic);
    else if (diagnostic.code === "waiting" || diagnostic.code === "resumed") print(diagnostic);
    else if (diagnostic.binary !== undefined) this.printAboutBinary(diagnostic);
    else this.gather(diagnostic);
  }

  /** Prints what has been gathered, and forgets it. */
  flush(): void {
    if (this.withheld > 0) {
      const remedy = "--max-debug-info-correlation-warnings=0 prints all.";
      warn(`${counted(this.withheld, "more warning")} about functions`, remedy);
    }
    for (const { first, functions, inputs, earlierInputs } of this.groups.values()) {
      print(
        first,
        list("", functions, "function"),
        list("in ", inputs, "input"),
        list("kept from ", earlierInputs, "input"),
      );
    }
    this.withheld = 0;
    this.groups.clear();
  }

  // Skipped inputs tend to share a remedy, so only the first gives it.
  private printBadInput(diagnostic: Diagnostic): void {
    if (++this.badInputs > BAD_INPUTS_PRINTED) return;
    if (this.badInputs === 1 || diagnostic.level === "error") print(diagnostic);
    else warn(diagnostic.message);
  }

  private printAboutBinary(diagnostic: Diagnostic): void {
    const { binary, functionName, message } = diagnostic;
    if (functionName !== undefined && this.functionsToName-- <= 0) this.withheld++;
    else print({ ...diagnostic, message: [binary, functionName ?? [], message].flat().join(": ") });
  }

  private gather(diagnostic: Diagnostic): void {
    const { message, functionName, earlierInput, input } = diagnostic;
    let group = this.groups.get(message);
    if (!group) {
      group = { first: diagnostic, functions: new Set(), inputs: new Set(), earlierInputs: new Set() };
      this.groups.set(message, group);
    }
    if (functionName !== undefined) group.functions.add(functionName);
    if (earlierInput !== undefined) group.earlierInputs.add(earlierInput);
    if (input !== undefined) group.inputs.add(input);
  }
}

/** Runs work that can warn, and prints its diagnostics afterwards. */
export function withDiagnostics<T>(work: (onDiagnostic: (diagnostic: Diagnostic) => void) => T): T {
  const printer = new DiagnosticPrinter();
  try {
    return work((diagnostic) => printer.add(diagnostic));
  } finally {
    printer.flush();
  }
}

function print(diagnostic: Diagnostic, ...lists: (string | undefined)[]): void {
  const { level = "warning", details = [] } = diagnostic;
  printMessage(level, messageOf(diagnostic), ...details, ...lists, remedyOf(diagnostic));
}

function list(lead: string, items: ReadonlySet<string>, noun: string): string | undefined {
  if (items.size === 0) return undefined;
  const more = items.size > NAMED ? ` and ${formatCount(items.size - NAMED)} more` : "";
  return `${lead}${counted(items.size, noun)}: ${[...items].slice(0, NAMED).join(", ")}${more}`;
}
