import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";

export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A process's exit status as a shell gives it. */
export function statusOf(code: number | null, signal: NodeJS.Signals | null): number {
  return signal ? 128 + constants.signals[signal] : (code ?? 1);
}

/**
 * Passes signals on to a child, unless they reached it already. A terminal's Ctrl-C goes to the whole process group,
 * and Node does not tell who sent a signal. So an idle `cat` stands in the group: if it died, the child was hit too.
 */
export class SignalRelay {
  private readonly child: ChildProcess;
  private witness: Witness | undefined;

  constructor(child: ChildProcess) {
    this.child = child;
    // Windows has only the console's events, which reach every process of the console.
    if (process.platform === "win32") return;
    this.witness = new Witness();
    child.once("close", () => this.witness?.dismiss());
  }

  async pass(signal: NodeJS.Signals): Promise<void> {
    const { witness, child } = this;
    if (!witness || child.exitCode !== null || child.signalCode !== null) return;
    this.witness = new Witness();
    witness.dismiss();
    if ((await witness.fatalSignal) !== signal) child.kill(signal);
  }
}

class Witness {
  private readonly process = spawn("cat", { stdio: ["pipe", "ignore", "ignore"] });
  // Where there is no `cat`, every signal is passed on.
  readonly fatalSignal: Promise<NodeJS.Signals | null> = once(this.process, "exit").then(
    ([, signal]) => signal,
    () => null,
  );

  dismiss(): void {
    this.process.stdin?.destroy();
  }
}
