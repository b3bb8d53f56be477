import { encodeText } from "@profkit/primitives";
import { isTerminal, writeAll } from "@profkit/profiles/files";
import type { WatchStatus } from "@profkit/profiles/node";
import { counted, formatBytes } from "../terminal/text.js";
import { verbosity } from "../terminal/verbosity.js";

const ERASE_LINE = "\r\x1b[K";
const MILLISECONDS_BETWEEN_LINES = 5000;

/** Tells a terminal, or anyone who asked for --verbose, how far a watch has come. */
export class StatusLine {
  private readonly isShown = verbosity() === "verbose" || (verbosity() === "normal" && isTerminal(2));
  private readonly isRedrawn: boolean;
  private current = "";
  private printed = "";
  private printedAt = Number.NEGATIVE_INFINITY;

  /** A command shares the terminal, and a line that is redrawn would garble its output. Then whole lines come, seldom. */
  constructor({ hasCommand }: { readonly hasCommand: boolean }) {
    this.isRedrawn = !hasCommand && verbosity() === "normal";
  }

  update({ mergedFiles, freedBytes }: WatchStatus): void {
    if (mergedFiles === 0 && !this.isRedrawn) return;
    this.current = `profkit: ${counted(mergedFiles, "file")} merged${freedBytes > 0 ? `, ${formatBytes(freedBytes)} freed` : ""}`;
    if (this.isRedrawn || performance.now() - this.printedAt >= MILLISECONDS_BETWEEN_LINES) this.print();
  }

  end(): void {
    this.print();
    if (this.isRedrawn && this.printed) writeAll(2, encodeText("\n"));
  }

  private print(): void {
    if (!this.isShown || this.current === this.printed) return;
    writeAll(2, encodeText(this.isRedrawn ? ERASE_LINE + this.current : `${this.current}\n`));
    this.printed = this.current;
    this.printedAt = performance.now();
  }
}
