import type { Diagnostic } from "@profkit/primitives";
import { DiagnosticPrinter } from "../terminal/diagnostics.js";
import { warn } from "../terminal/messages.js";
import { remedyOf } from "../terminal/remedies.js";
import { counted, formatCount } from "../terminal/text.js";
import { verbosity } from "../terminal/verbosity.js";

const LISTED = 10;
const ABOUT_FUNCTIONS = /^(bad-record|hash-mismatch|unused-here|counter-mismatch|negative-count|misread-decisions)$/;
const ABOUT_SOURCES = /-source$|^unmatched-change$/;

/** Prints each cause once, and under it the functions or source files, one a line. */
export class CoverageWarnings {
  readonly all: Diagnostic[] = [];
  private readonly others = new DiagnosticPrinter();
  private readonly groups = new Map<string, { first: Diagnostic; names: Set<string> }>();

  add(diagnostic: Diagnostic): void {
    const { code, message, input, functionName } = diagnostic;
    this.all.push(diagnostic);
    if (ABOUT_FUNCTIONS.test(code) && functionName) this.list(`${input}: ${message}`, diagnostic, functionName);
    else if (code === "same-name") this.list(message, diagnostic, `${functionName} in ${input}`);
    else if (ABOUT_SOURCES.test(code) && input) this.list(message, diagnostic, input);
    else this.others.add(diagnostic);
  }

  print(): void {
    this.others.flush();
    const remedies = new Set<string | undefined>();
    for (const [heading, { first, names }] of this.groups) {
      const listed = [...names].slice(0, verbosity() === "verbose" ? undefined : LISTED);
      const more = names.size - listed.length;
      warn(
        `${heading} (${counted(names.size, first.functionName ? "function" : "file")})`,
        ...listed.map((name) => `  ${name}`),
        more > 0 ? `  and ${formatCount(more)} more, which --verbose lists` : undefined,
        remedies.has(remedyOf(first)) ? undefined : remedyOf(first),
      );
      remedies.add(remedyOf(first));
    }
  }

  private list(heading: string, first: Diagnostic, name: string): void {
    if (!this.groups.has(heading)) this.groups.set(heading, { first, names: new Set() });
    this.groups.get(heading)?.names.add(name);
  }
}
