import { type ChildProcess, spawn } from "node:child_process";
import { constants } from "node:os";
import { setTimeout } from "node:timers/promises";
import { reportFailure } from "../failure.js";

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const STATUS_OF_NO_COMMAND = 127;

/** How long a watch lasts: until its command ends or, with no command, until a signal comes. */
export class Lifetime {
  /** The command's exit status as a shell gives it; undefined while the watch goes on. */
  status: number | undefined;
  private readonly ended = new AbortController();
  private readonly child: ChildProcess | undefined;

  constructor(commandLine: readonly string[], profilePattern: string) {
    for (const signal of ENDING_SIGNALS) {
      // A second signal finds no handler and ends the process at once, which loses nothing either.
      process.once(signal, () => (this.child ? this.child.kill(signal) : this.end(0)));
    }
    if (commandLine.length === 0) return;
    const [program, ...args] = commandLine;
    const env = { LLVM_PROFILE_FILE: profilePattern, ...process.env };
    this.child = spawn(program, args, { env, stdio: "inherit" })
      .on("exit", (code, signal) => this.end(signal ? 128 + constants.signals[signal] : (code ?? 1)))
      .on("error", (error) => {
        reportFailure(error);
        this.end(STATUS_OF_NO_COMMAND);
      });
  }

  /** Waits that long, or until the end. */
  async pause(milliseconds: number): Promise<void> {
    await setTimeout(milliseconds, undefined, { signal: this.ended.signal }).catch(() => {});
  }

  /** Stops the command when the watch fails, so that it does not go on to fill the disk. */
  abandon(): void {
    this.child?.kill();
  }

  private end(status: number): void {
    this.status ??= status;
    this.ended.abort();
  }
}
