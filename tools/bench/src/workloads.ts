// The large inputs come from one real C++ program: GoogleMock's own test suite, as Debian's googletest package ships it.
import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { run } from "@profkit/testing/programs";

/** Fills an empty folder. */
export type Builder = (folder: string) => void | Promise<void>;

const GOOGLETEST = "/usr/src/googletest";
const INCLUDES = ["googletest", "googletest/include", "googlemock", "googlemock/include"];
export const FRAMEWORK = ["googletest/src/gtest-all.cc", "googlemock/src/gmock-all.cc", "googlemock/src/gmock_main.cc"];
const SMALL = [...FRAMEWORK, ...["matchers-comparisons", "matchers-arithmetic"].map(testSource)];
const LARGE = [...SMALL, ...["matchers-containers", "matchers-misc", "more-actions"].map(testSource)];
const SHARD_COUNT = 200;

function testSource(name: string): string {
  return `googlemock/test/gmock-${name}_test.cc`;
}

/** Compiles sources of GoogleTest into `folder`, on every core, and returns the objects' paths. */
export async function compileObjects(folder: string, sources: readonly string[], flags: string[]): Promise<string[]> {
  if (!existsSync(GOOGLETEST)) throw new Error(`${GOOGLETEST} is missing; install the googletest package`);
  const args = ["-std=c++17", "-w", "-c", ...flags, ...INCLUDES.map((path) => `-I${GOOGLETEST}/${path}`)];
  const queue = sources.values();
  async function compileQueued(): Promise<void> {
    for (const source of queue) {
      await promisify(execFile)("clang++-22", [...args, join(GOOGLETEST, source)], { cwd: folder });
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, compileQueued));
  return sources.map((source) => join(folder, `${basename(source, ".cc")}.o`)).sort();
}

async function compileApp(folder: string, sources: readonly string[], flagText: string): Promise<void> {
  const flags = flagText.split(" ");
  const objects = await compileObjects(folder, sources, flags);
  run("clang++-22", [...flags, "-fuse-ld=lld", "-Wl,--build-id", ...objects, "-lpthread", "-o", join(folder, "app")]);
  for (const object of objects) rmSync(object);
}

/** A failed test still leaves its profile, so the exit status is of no interest. */
function runApp(folder: string, env: Record<string, string>): void {
  spawnSync("./app", ["--gtest_filter=-*Death*"], { cwd: folder, env: { ...process.env, ...env }, stdio: "ignore" });
}

/** One profile a test shard, as a CI job leaves them. */
function runShards(folder: string, extension: string): void {
  for (let shard = 0; shard < SHARD_COUNT; shard++) {
    const profile = join(folder, "raw", `${shard}.${extension}`);
    runApp(folder, { GTEST_TOTAL_SHARDS: `${SHARD_COUNT}`, GTEST_SHARD_INDEX: `${shard}`, LLVM_PROFILE_FILE: profile });
    if (!existsSync(profile)) throw new Error(`the workload did not write ${profile}`);
  }
}

/** Child processes leave small heap profiles of their own. */
function keepLargestHeapProfile(folder: string): void {
  const [largest, ...others] = readdirSync(folder)
    .filter((name) => name.startsWith("heap."))
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(b).size - statSync(a).size);
  if (!largest) throw new Error("the workload wrote no heap profile");
  renameSync(largest, join(folder, "heap.memprofraw"));
  for (const other of others) rmSync(other);
}

/** Each leaves its binary as `app`. */
export const WORKLOADS = {
  /** `raw/N.profraw`: front-end profiles of 26,000 functions. */
  async coverage(folder: string): Promise<void> {
    await compileApp(folder, LARGE, "-O0 -fprofile-instr-generate -fcoverage-mapping");
    runShards(folder, "profraw");
  },
  /** `raw/N.profraw`: IR profiles of 5,600 functions, with value profiles. */
  async pgo(folder: string): Promise<void> {
    await compileApp(folder, SMALL, "-O1 -fprofile-generate");
    runShards(folder, "profraw");
  },
  /** `raw/N.proflite`: counters only; the rest is in the binary's DWARF. */
  async lite(folder: string): Promise<void> {
    await compileApp(
      folder,
      SMALL,
      "-O0 -g -fprofile-generate -mllvm -profile-correlate=debug-info -mllvm -disable-vp",
    );
    runShards(folder, "proflite");
  },
  /** `heap.memprofraw`: about 6,800 allocation contexts. */
  async memprof(folder: string): Promise<void> {
    const frames = "-gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -fno-optimize-sibling-calls";
    await compileApp(folder, SMALL, `-O1 -fmemory-profile ${frames} -fno-pie -no-pie -Wl,-z,noseparate-code`);
    runApp(folder, { MEMPROF_OPTIONS: "log_path=heap" });
    keepLargestHeapProfile(folder);
  },
  /** An optimized binary with pseudo probes. */
  probes(folder: string): Promise<void> {
    return compileApp(folder, SMALL, "-O2 -g -fpseudo-probe-for-profiling");
  },
} satisfies Record<string, Builder>;

/** Builds `folder` unless an earlier run finished it. */
export async function buildOnce(folder: string, build: Builder): Promise<string> {
  const marker = join(folder, "done");
  if (existsSync(marker)) return folder;
  console.error(`building the workload ${basename(folder)}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await build(folder);
  writeFileSync(marker, "");
  return folder;
}
