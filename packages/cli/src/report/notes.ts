import type { Diagnostic } from "@profkit/primitives";
import { type JobContext, runJob } from "../job.js";
import { messageOf, remedyOf } from "../terminal/remedies.js";
import type { ReportOptions } from "./options.js";

const MAX_NOTES = 10;

/** Runs a job, and keeps what it warns of for the page too: whoever is sent that has not seen the terminal. */
export async function withNotes<Result>(
  flags: ReportOptions,
  job: (options: ReportOptions & JobContext) => Result,
): Promise<{ result: Result; notes: string[] }> {
  const notes = new Set<string>();
  const result = await runJob(flags, (options) =>
    job({
      ...options,
      onDiagnostic(diagnostic: Diagnostic): void {
        options.onDiagnostic(diagnostic);
        if (diagnostic.functionName === undefined && notes.size < MAX_NOTES) notes.add(noteOf(diagnostic));
      },
    }),
  );
  return { result, notes: [...notes] };
}

function noteOf(diagnostic: Diagnostic): string {
  const { details = [] } = diagnostic;
  const message = messageOf(diagnostic).replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
  const listed = details.length > 0 ? ` (${details.join("; ")})` : "";
  return [`${message}${listed}.`, remedyOf(diagnostic) ?? []].flat().join(" ");
}
