import type { CorrelationWarning } from "@profkit/instrprof-correlate";
import { warn } from "../terminal/messages.js";
import { counted } from "../terminal/text.js";
import { type CorrelationOptions, DEFAULT_MAX_WARNINGS } from "./options.js";

/** Prints warnings about binaries. Those that can come once a function are only counted, past a limit. */
export class CorrelationWarnings {
  private allowance: number;
  private withheld = 0;

  constructor({ maxDebugInfoCorrelationWarnings: limit = DEFAULT_MAX_WARNINGS }: CorrelationOptions) {
    this.allowance = limit || Number.POSITIVE_INFINITY;
  }

  add(binaryName: string | undefined, { message, remedy, functionName }: CorrelationWarning): void {
    if (functionName === undefined) warn(`${binaryName}: ${message}`, remedy);
    else if (this.allowance-- > 0) warn(`${binaryName}: ${functionName}: ${message}`, remedy);
    else this.withheld++;
  }

  /** Says how many were withheld since the last call. */
  summarize(): void {
    if (this.withheld === 0) return;
    warn(
      `${counted(this.withheld, "more warning")} about functions`,
      "--max-debug-info-correlation-warnings=0 prints all.",
    );
    this.withheld = 0;
  }
}
