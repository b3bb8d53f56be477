import { type ChildProcess, spawn } from "node:child_process";
import { reportFailure } from "../failure.js";
import { ENDING_SIGNALS, SignalRelay, statusOf } from "../process/signal-relay.js";

const STATUS_OF_NO_COMMAND = 127;

/** How long a watch lasts: until its command ends or, with no command, until a signal comes. */
export class Lifetime {
  /** The command's exit status as a shell gives it; undefined while it runs. */
  status: number | undefined;
  private child: ChildProcess | undefined;

  /** The caller's own LLVM_PROFILE_FILE wins over that of `variables`. */
  run([program, ...args]: readonly string[], variables: Readonly<Record<string, string>>): Promise<void> {
    return new Promise((resolve) => {
      const end = (status: number): void => {
        this.status ??= status;
        resolve();
      };
      let relay: SignalRelay | undefined;
      // A second signal finds no handler and ends the process at once, which loses nothing either.
      for (const signal of ENDING_SIGNALS) process.once(signal, () => (relay ? relay.pass(signal) : end(0)));
      if (program === undefined) return;
      const { LLVM_PROFILE_FILE = variables.LLVM_PROFILE_FILE } = process.env;
      this.child = spawn(program, args, { env: { ...process.env, ...variables, LLVM_PROFILE_FILE }, stdio: "inherit" })
        .on("exit", (code, signal) => end(statusOf(code, signal)))
        .on("error", (error) => {
          reportFailure(error);
          end(STATUS_OF_NO_COMMAND);
        });
      relay = new SignalRelay(this.child);
    });
  }

  /** Stops the command when the watch fails, so that it does not go on to fill the disk. */
  abandon(): void {
    this.child?.kill();
  }
}
