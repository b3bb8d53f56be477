import type { Diagnostic } from "@profkit/primitives";
import { type JobContext, runJob } from "../job.js";
import { messageOf, remedyOf } from "../terminal/remedies.js";
import type { ReportOptions } from "./options.js";

const MAX_NOTES = 10;

/** Runs a page's jobs, and keeps what they warn of for the page too: whoever is sent it has not seen the terminal. */
export class NotedJobs {
  readonly notes = new Set<string>();

  constructor(readonly flags: ReportOptions) {}

  run<Result>(job: (options: ReportOptions & JobContext) => Result | Promise<Result>): Promise<Result> {
    return runJob({ ...this.flags, everyByte: true }, (options) => {
      const onDiagnostic = (diagnostic: Diagnostic): void => {
        options.onDiagnostic(diagnostic);
        if (diagnostic.functionName === undefined && this.notes.size < MAX_NOTES) this.notes.add(noteOf(diagnostic));
      };
      return job({ ...options, onDiagnostic });
    });
  }
}

function noteOf(diagnostic: Diagnostic): string {
  const { details = [] } = diagnostic;
  const message = messageOf(diagnostic).replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
  const listed = details.length > 0 ? ` (${details.join("; ")})` : "";
  return [`${message}${listed}.`, remedyOf(diagnostic) ?? []].flat().join(" ");
}
