import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { type CommandLine, type Measurement, measureOnce, mediansOf } from "./measure.js";
import { LONG_RUNS, type Row, SHORT_RUNS, SHORT_SECONDS } from "./table.js";
import { type Builder, buildOnce, WORKLOADS } from "./workloads.js";

const CLI = fileURLToPath(new URL("../../../packages/cli/dist/profkit.js", import.meta.url));

export interface BenchOptions {
  /** How often each command is run. By default that depends on how long it takes. */
  readonly runs?: number;
  readonly workloads: string;
  readonly scratch: string;
  readonly onRow: (row: Row) => void;
}

/** What a suite is given. `suites/NAME.ts` exports `async function suite(bench: Bench)`. */
export class Bench {
  /** The folder that measured commands run in, removed afterwards. */
  readonly scratch: string;
  private runCount = 0;

  constructor(private readonly options: BenchOptions) {
    this.scratch = options.scratch;
  }

  /** The folder of a standard workload, built on first use. */
  workload(name: keyof typeof WORKLOADS): Promise<string> {
    return this.derived(name, WORKLOADS[name]);
  }

  /** The folder of a suite's own workload, which `build` fills on first use. */
  derived(name: string, build: Builder): Promise<string> {
    return buildOnce(join(this.options.workloads, name), build);
  }

  /** The built CLI. */
  profkit(...args: string[]): CommandLine {
    return [process.execPath, CLI, ...args];
  }

  /** A TypeScript program that uses the libraries, bundled so that compiling it is not measured. */
  script(source: URL, ...args: string[]): CommandLine {
    const entry = fileURLToPath(source);
    const outfile = join(this.scratch, `${basename(entry, ".ts")}.cjs`);
    buildSync({ entryPoints: [entry], outfile, bundle: true, platform: "node" });
    return [process.execPath, outfile, ...args];
  }

  /**
   * Runs the commands in turn, several times over, so that a change in the machine's load reaches all alike. The few
   * runs of a long command are spread among the many of a short one.
   */
  measure<const Commands extends readonly CommandLine[]>(
    ...commands: Commands
  ): { [K in keyof Commands]: Measurement } {
    const runs = commands.map((): Measurement[] => []);
    const rounds = this.options.runs ?? SHORT_RUNS;
    for (let round = 0; round < rounds; round++) {
      commands.forEach((command, index) => {
        const wanted = this.options.runs ?? runsFor(runs[index][0]);
        if (runs[index].length * (rounds - 1) > round * (wanted - 1)) return;
        runs[index].push(measureOnce(command, this.scratch, join(this.scratch, `stdout-${this.runCount++}`)));
      });
    }
    return runs.map(mediansOf) as { [K in keyof Commands]: Measurement };
  }

  /** Measures a small job. Target: at most LLVM's time plus 1.5 times that of starting Node. */
  smallJob(label: string, command: CommandLine, llvm: CommandLine): [ours: Measurement, llvm: Measurement] {
    const [ours, baseline, node] = this.measure(command, llvm, [process.execPath, "-e", "0"]);
    const starts = (ours.seconds - baseline.seconds) / node.seconds;
    const result = `LLVM's time + ${starts.toFixed(2)} Node starts`;
    this.options.onRow({ label, ours, baseline, result, target: "at most + 1.5", met: starts <= 1.5 });
    return [ours, baseline];
  }

  /** Target: `ours` is at least `times` times as fast as `baseline`. */
  faster(label: string, ours: Measurement, baseline: Measurement, times: number): void {
    const ratio = baseline.seconds / ours.seconds;
    const result = `${ratio.toFixed(2)}x the speed`;
    this.options.onRow({ label, ours, baseline, result, target: `at least ${times}x`, met: ratio >= times });
  }

  /** Target: `ours` takes at most `times` times as long as `baseline`. */
  timeWithin(label: string, ours: Measurement, baseline: Measurement, times: number): void {
    const ratio = ours.seconds / baseline.seconds;
    const result = `${ratio.toFixed(2)}x the time`;
    this.options.onRow({ label, ours, baseline, result, target: `at most ${times}x`, met: ratio <= times });
  }

  /** No target: how much longer `ours` takes than a floor, such as reading its input. */
  aboveFloor(label: string, ours: Measurement, floor: Measurement): void {
    this.options.onRow({
      label,
      ours,
      baseline: floor,
      result: `${(ours.seconds / floor.seconds).toFixed(2)}x the time`,
    });
  }

  /** Target: `ours` takes under `limitSeconds`. It is for work that no other tool does. */
  timeUnder(label: string, ours: Measurement, limitSeconds: number): void {
    const result = `${ours.seconds.toFixed(2)} s`;
    this.options.onRow({ label, ours, result, target: `under ${limitSeconds} s`, met: ours.seconds < limitSeconds });
  }

  /** Target: the peak memory of `ours` is at most `times` times that of `baseline`. */
  memoryWithin(label: string, ours: Measurement, baseline: Measurement, times: number): void {
    const ratio = ours.peakMiB / baseline.peakMiB;
    const result = `${ratio.toFixed(2)}x the memory`;
    this.options.onRow({ label, ours, baseline, result, target: `at most ${times}x`, met: ratio <= times });
  }

  /** Target: the peak memory of `ours` is under `limitMiB`. */
  memoryUnder(label: string, ours: Measurement, limitMiB: number): void {
    const result = `${ours.peakMiB.toFixed(0)} MiB`;
    this.options.onRow({ label, ours, result, target: `under ${limitMiB} MiB`, met: ours.peakMiB < limitMiB });
  }
}

function runsFor(first: Measurement | undefined): number {
  return first && first.seconds >= SHORT_SECONDS ? LONG_RUNS : SHORT_RUNS;
}
