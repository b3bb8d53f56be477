// Builds Duktape with profiles from plain `perf record -g`, and times each build beside -O2 and instrumented PGO.
// usage: pnpm --filter @profkit/bench speedup [--workloads DIR] [--runs N]
// It needs a built CLI, linux-perf, valgrind, clang-22, llvm-22, lld-22, libclang-rt-22-dev and duktape-dev.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { flattenSamples, readSampleProfile, type SampleProfile } from "@profkit/sample-format";
import { run } from "@profkit/testing/programs";
import { exactProfile } from "../accuracy/exact-counts.js";
import { score } from "../accuracy/scores.js";
import { type CommandLine, measureOnce, mediansOf } from "../measure.js";
import { buildOnce } from "../workloads.js";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const DUKTAPE = "/usr/share/duktape";
const CLI = here("../../../../packages/cli/dist/profkit.js");
const BASES = {
  lines: ["-gline-tables-only", "-fdebug-info-for-profiling", "-funique-internal-linkage-names"],
  probes: ["-gline-tables-only", "-fpseudo-probe-for-profiling"],
};
const FRAME_POINTERS = ["-fno-omit-frame-pointer", "-mno-omit-leaf-frame-pointer"];
const SAMPLES_A_SECOND = 10_000;

/** A build, and how near its profile was to exact counts. */
interface Variant {
  readonly label: string;
  readonly app: string;
  readonly overlap?: number;
}

const { values } = parseArgs({
  options: {
    workloads: { type: "string", default: here("../../../../.workloads") },
    runs: { type: "string", default: "9" },
  },
});

// The builds are timed on other data than they are trained on.
const training = (app: string, rounds: number): CommandLine => [app, here("orders.es5"), "1", `${rounds}`];
const timed = (app: string): CommandLine => [app, here("orders.es5"), "2", "20"];

/** `prepare` leaves what the flags name in the build's folder. */
async function build(name: string, flags: string[], prepare?: (folder: string) => unknown): Promise<string> {
  const folder = await buildOnce(resolve(values.workloads, `speedup-${name}`), (into) => {
    prepare?.(into);
    const sources = [join(DUKTAPE, "duktape.c"), here("run-script.c")];
    run("clang-22", ["-O2", "-w", "-fuse-ld=lld", ...flags, `-I${DUKTAPE}`, ...sources, "-lm", "-o", "app"], {
      cwd: into,
    });
  });
  return join(folder, "app");
}

async function instrumented(): Promise<Variant> {
  const [program, ...args] = training(await build("counting", ["-fprofile-generate=."]), 20);
  const app = await build("counted", ["-fprofile-use=profile"], (cwd) => {
    run(program, args, { cwd, env: { ...process.env, LLVM_PROFILE_FILE: "raw" } });
    run(process.execPath, [CLI, "merge", "raw", "-o", "profile"], { cwd });
  });
  return { label: "Instrumented PGO", app };
}

async function* sampled(basis: string, flags: string[]): AsyncGenerator<Variant> {
  const recorded = await build(basis, [...flags, ...FRAME_POINTERS]);
  const recording = await buildOnce(resolve(values.workloads, `speedup-${basis}-recording`), (cwd) => {
    run("perf", ["record", "-g", "-e", "cpu-clock:u", "-F", `${SAMPLES_A_SECOND}`, ...training(recorded, 200)], {
      cwd,
    });
    exactProfile(training(recorded, 5), cwd);
  });
  const flatProfileAt = (path: string): SampleProfile => flattenSamples(readSampleProfile(readFileSync(path)));
  for (const [shape, ...options] of [["no contexts", "--ignore-stack-samples"], ["contexts"]]) {
    const files = [`--binary=${recorded}`, `--perfdata=${join(recording, "perf.data")}`, "--output=profile"];
    const app = await build(`${basis}-${shape.replace(" ", "-")}`, [...flags, "-fprofile-sample-use=profile"], (cwd) =>
      run(process.execPath, [CLI, "sample", "generate", ...files, ...options], { cwd }),
    );
    const { overlap } = score(flatProfileAt(join(app, "../profile")), flatProfileAt(join(recording, "exact")));
    yield { label: `Plain samples, ${basis}, ${shape}`, app, overlap };
  }
}

const variants: Variant[] = [{ label: "`-O2` alone", app: await build("plain", []) }];
for (const [basis, flags] of Object.entries(BASES))
  for await (const variant of sampled(basis, flags)) variants.push(variant);
variants.push(await instrumented());

const rounds = Array.from({ length: Number(values.runs) }, () =>
  variants.map(({ app }) => measureOnce(timed(app), join(app, ".."), join(app, "../printed"))),
);
const results = variants.map((_, index) => mediansOf(rounds.map((round) => round[index])));
if (new Set(results.map(({ stdoutPaths }) => readFileSync(stdoutPaths[0], "utf8"))).size !== 1) {
  throw new Error("the builds print different results");
}
console.log(`${cpus()[0]?.model}, ${run("perf", ["--version"])}`);
console.log("| Build | Overlap | CPU time | Speed |\n|---|--:|--:|--:|");
variants.forEach(({ label, overlap }, index) => {
  const { cpuSeconds } = results[index];
  const share = overlap === undefined ? "" : `${(100 * overlap).toFixed(1)}%`;
  console.log(
    `| ${label} | ${share} | ${cpuSeconds.toFixed(2)} s | ${(results[0].cpuSeconds / cpuSeconds).toFixed(2)}x |`,
  );
});
