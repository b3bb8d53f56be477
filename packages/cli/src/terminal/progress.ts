import { isTerminal } from "@profkit/profiles/files";
import type { SingleBar } from "cli-progress";
import { verbosity } from "./verbosity.js";

/** Reports how far some work has come. A `total` of 0 means that it is not known. */
export type OnProgress = (done: number, total: number) => void;

const QUIET_MILLISECONDS = 300;

let bar: SingleBar | undefined;
let barLabel = "";
/** Finding out takes milliseconds, so it waits until there is something to draw. */
let hasTerminal: boolean | undefined;

/**
 * Runs work with a progress bar on standard error. The bar appears only on a terminal, only once the command has run
 * for a moment, and is erased at the end. The work may be synchronous or return a promise.
 */
export function withProgress<T>(label: string, work: (onProgress: OnProgress) => T): T {
  return withProgressBars((report) => work((done, total) => report(label, done, total)));
}

/** The same for work that has several stages, each with its label. */
export function withProgressBars<T>(work: (report: typeof draw) => T): T {
  if (verbosity() === "quiet") return work((): void => {});
  let result: T | undefined;
  try {
    result = work(draw);
    return result instanceof Promise ? (result.finally(eraseProgress) as T) : result;
  } finally {
    if (!(result instanceof Promise)) eraseProgress();
  }
}

/** Makes room for a message. The next report of progress draws the bar again. */
export function eraseProgress(): void {
  bar?.stop();
  bar = undefined;
}

function draw(label: string, done: number, total: number): void {
  if (hasTerminal === false || 1000 * process.uptime() < QUIET_MILLISECONDS) return;
  hasTerminal ??= isTerminal(2);
  if (!hasTerminal) return;
  if (label !== barLabel) eraseProgress();
  barLabel = label;
  if (!bar) {
    // Loaded here because most runs never draw.
    const progress: typeof import("cli-progress") = require("cli-progress");
    const format = total > 0 ? `${label} {bar} {percentage}%` : `${label} {value}`;
    // `linewrap` leaves the terminal's wrapping alone, which a killed process could not restore.
    bar = new progress.SingleBar({ format, clearOnComplete: true, linewrap: true }, progress.Presets.shades_classic);
    bar.start(total, done);
  }
  bar.setTotal(total);
  bar.update(done);
}
