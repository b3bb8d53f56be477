import type { JobOptions } from "../../job/job.js";
import { counted } from "../../text/figures.js";
import type { FileMergeOptions } from "../file-merge.js";
import type { InputLog } from "../merge-report.js";
import { joinPath } from "../paths.js";
import { describeProcess, isRunning, processesWith } from "./processes.js";
import type { WatchedFolder } from "./watched-folder.js";

interface WriterOptions extends FileMergeOptions, JobOptions {
  readonly run: (variables: Readonly<Record<string, string>>) => Promise<unknown>;
}

// How long a watch waits for processes that outlive the run. One that is not known to be instrumented may be a daemon.
const WAIT_MILLISECONDS = { instrumented: 10_000, other: 1000 };
const NAMED = 3;

/** The processes that write into a watched folder: those that `run` starts, and all that they start. */
export class Writers {
  private readonly folder: WatchedFolder;
  private readonly options: WriterOptions;
  /** Every descendant inherits it, which is how those that are left can be found. */
  private readonly tag = { name: "PROFKIT_WATCH", value: `${process.pid}-${Date.now()}` };
  private end: { readonly time: number; readonly failure?: { readonly error: unknown } } | undefined;
  private outliving: readonly string[] = [];
  private wake = (): void => {};

  constructor(folder: WatchedFolder, options: WriterOptions) {
    this.folder = folder;
    this.options = options;
    const variables = { LLVM_PROFILE_FILE: this.profileFile(), [this.tag.name]: this.tag.value };
    const settle = (failure?: { readonly error: unknown }): void => {
      this.end = { time: performance.now(), failure };
      this.wake();
    };
    options.run(variables).then(
      () => settle(),
      (error) => settle({ error }),
    );
  }

  /** Whether the run is over, and what it left running has ended too or has been waited for long enough. */
  haveEnded(): boolean {
    if (!this.end) return false;
    const instrumented = this.folder.startedRuns.withoutProfile().filter(isRunning);
    this.outliving = [...new Set([...instrumented, ...processesWith(`${this.tag.name}=${this.tag.value}`)])];
    const patience = WAIT_MILLISECONDS[instrumented.length > 0 ? "instrumented" : "other"];
    return this.outliving.length === 0 || performance.now() - this.end.time >= patience;
  }

  /** Waits that long, or until the run is over. */
  pause(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.wake = (): void => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  /** Once the folder is merged: counts each run that left no profile as an empty input, and names what still runs. */
  reportLosses(log: InputLog): void {
    const { folder, outliving, end } = this;
    const { onDiagnostic } = this.options;
    const lost = folder.startedRuns.withoutProfile();
    for (const pid of lost)
      log.record({ path: joinPath(folder.path, `${pid}-%m.profraw`), weight: 1n }, { status: "empty" });
    const crashes = lost.filter((pid) => !outliving.includes(pid)).length;
    if (crashes > 0) {
      const message = `${counted(crashes, "process", "processes")} ended with no profile, as after a crash or _exit`;
      onDiagnostic?.({ code: "no-profile", message, remedy: "Continuous mode (%c) keeps the counts of such runs." });
    }
    if (outliving.length > 0) {
      onDiagnostic?.({
        code: "still-running",
        message: `${counted(outliving.length, "process", "processes")} outlived the command, so any counts still to come are not merged`,
        details: [outliving.slice(0, NAMED).map(describeProcess).join(", ")],
        remedy: "Make the command wait for what it starts, or watch the folder again later.",
      });
    }
    if (end?.failure) throw end.failure.error;
  }

  // %m keeps a run whose pid is used again, but with it the runtime adds two counter-only modules of one size together.
  private profileFile(): string {
    const { debugInfo = [], binaryFile = [], correlate, debugFileDirectory } = this.options;
    const { realPath, startedRuns } = this.folder;
    const mayHaveSeveralModules = debugInfo.length + binaryFile.length > 1 || correlate || debugFileDirectory;
    return mayHaveSeveralModules ? joinPath(realPath, "%p.profraw") : startedRuns.open();
  }
}
