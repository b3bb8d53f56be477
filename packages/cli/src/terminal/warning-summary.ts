import { warn } from "./messages.js";
import { counted, formatCount } from "./text.js";

/** Something that was left out or may not match. Warnings with one `message` are printed as one. */
export interface Warning {
  readonly code: string;
  readonly message: string;
  readonly remedy?: string;
  readonly functionName?: string;
  /** For a mismatch, the input whose record was kept. */
  readonly earlierInput?: string;
}

interface Group {
  readonly first: Warning;
  readonly functions: Set<string>;
  readonly inputs: Set<string>;
  readonly earlierInputs: Set<string>;
}

const NAMED = 3;

/** Gathers warnings, to print each cause once with the functions and files involved. */
export class WarningSummary {
  private readonly groups = new Map<string, Group>();

  add(warning: Warning, input?: string): void {
    let group = this.groups.get(warning.message);
    if (!group) {
      group = { first: warning, functions: new Set(), inputs: new Set(), earlierInputs: new Set() };
      this.groups.set(warning.message, group);
    }
    if (warning.functionName !== undefined) group.functions.add(warning.functionName);
    if (warning.earlierInput !== undefined) group.earlierInputs.add(warning.earlierInput);
    if (input !== undefined) group.inputs.add(input);
  }

  /** Prints what has been gathered, and forgets it. */
  print(): void {
    for (const { first, functions, inputs, earlierInputs } of this.groups.values()) {
      const lists = [
        list("", functions, "function"),
        list("in ", inputs, "input"),
        list("kept from ", earlierInputs, "input"),
      ];
      warn(first.message, ...lists, first.remedy);
    }
    this.groups.clear();
  }
}

/** Runs work that can warn, and prints its warnings afterwards. */
export function withWarnings<T>(work: (onWarning: (warning: Warning) => void) => T, input?: string): T {
  const summary = new WarningSummary();
  try {
    return work((warning) => summary.add(warning, input));
  } finally {
    summary.print();
  }
}

function list(lead: string, items: ReadonlySet<string>, noun: string): string | undefined {
  if (items.size === 0) return undefined;
  const more = items.size > NAMED ? ` and ${formatCount(items.size - NAMED)} more` : "";
  return `${lead}${counted(items.size, noun)}: ${[...items].slice(0, NAMED).join(", ")}${more}`;
}
