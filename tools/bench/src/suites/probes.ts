import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openProbes } from "@profkit/pseudo-probe";
import { run } from "@profkit/testing/programs";
import { buildSync } from "esbuild";
import type { Bench } from "../bench.js";
import { type CommandLine, type Measurement, median } from "../measure.js";
import { COPY_STRIDE, writeScaledBinary } from "./probes/scaled-binary.js";

const MIB = 2 ** 20;
const BASELINE = "LLVM 22's decoder";
// The larger file has 9.6 times the copies of the smaller one.
const LINEAR_GROWTH = 10;
const COPY_TO_LOOK_UP = 40n;

function buildInputs(app: string, folder: string): void {
  const llvmFlags = run("llvm-config-22", ["--cxxflags", "--ldflags", "--libs"]).trim().split(/\s+/);
  const source = fileURLToPath(new URL("probes/llvm-decoder.cpp", import.meta.url));
  run("clang++-22", ["-O2", source, ...llvmFlags, "-o", join(folder, "llvm-decoder")]);
  writeScaledBinary(app, join(folder, "huge"), ".pseudo_probe", 404 * MIB);
  writeScaledBinary(app, join(folder, "tenth"), ".pseudo_probe", 40 * MIB);
  writeScaledBinary(app, join(folder, "descriptors"), ".pseudo_probe_desc", 0.8 * 1024 * MIB);
}

// It is not bundled with the libraries, since a thread is started from a file beside them.
function libraryUser(job: string, binary: string): CommandLine {
  const entry = fileURLToPath(new URL("probes/library-user.ts", import.meta.url));
  const outfile = fileURLToPath(new URL("../../dist/probes-library-user.mjs", import.meta.url));
  buildSync({ entryPoints: [entry], outfile, format: "esm" });
  return [process.execPath, outfile, job, binary];
}

function printed({ stdoutPaths }: Measurement): Record<string, number>[] {
  return stdoutPaths.map((path) => JSON.parse(readFileSync(path, "utf8")));
}

/** A measurement with the time of the part that the program timed itself. */
function timedPart(measurement: Measurement): Measurement {
  const seconds = median(printed(measurement).map((result) => result.seconds));
  return { ...measurement, seconds, cpuSeconds: seconds };
}

function expectSame(fields: readonly string[], ...measurements: Measurement[]): void {
  const results = new Set(
    measurements.flatMap(printed).map((result) => fields.map((field) => result[field]).join(" ")),
  );
  if (results.size > 1) throw new Error(`the ${fields.join(" and ")} differ: ${[...results].join("; ")}`);
}

function measureDecoding(bench: Bench, app: string, folder: string): void {
  const [huge, tenth] = [join(folder, "huge"), join(folder, "tenth")];
  const original = openProbes(readFileSync(app)).decode();
  const address = original.addressOf(original.addressedLength >> 1) ?? 0n;
  const [llvm, decode, verify, count, lookup, smallDecode] = bench.measure(
    [join(folder, "llvm-decoder"), huge],
    libraryUser("decode", huge),
    bench.profkit("probes", "verify", huge, "--format=json"),
    libraryUser("count", huge),
    bench.profkit("probes", "lookup", huge, (address + COPY_TO_LOOK_UP * COPY_STRIDE).toString(16), "--format=jsonl"),
    libraryUser("decode", tenth),
  );
  expectSame(["probes", "records"], llvm, decode, verify, count);
  const found = JSON.parse(readFileSync(lookup.stdoutPaths[0], "utf8")).probes.length;
  if (found !== original.probesAt(address).length) throw new Error(`the lookup found ${found} probes`);

  for (const [label, ours] of Object.entries({ "full decode through the library": decode, verify })) {
    bench.faster(`probes, 405 MiB, ${label}, beside ${BASELINE}`, ours, llvm, 3);
    bench.memoryWithin(`probes, 405 MiB, ${label}, beside ${BASELINE}`, ours, llvm, 0.4);
  }
  bench.faster(`probes, 405 MiB, one lookup, beside ${BASELINE}`, lookup, llvm, 5);
  bench.timeWithin(`probes, 405 MiB, counting pass, beside ${BASELINE}`, timedPart(count), timedPart(llvm), 0.1);
  bench.timeWithin("probes, full decode of 405 MiB beside 42 MiB", decode, smallDecode, LINEAR_GROWTH);
  bench.memoryWithin("probes, full decode of 405 MiB beside 42 MiB", decode, smallDecode, LINEAR_GROWTH);
}

function measureDescriptors(bench: Bench, binary: string): void {
  const [borrow, own, ownFromFile] = bench.measure(
    libraryUser("borrow", binary),
    libraryUser("own", binary),
    libraryUser("own-from-file", binary),
  );
  expectSame(["descriptors"], borrow, own, ownFromFile);
  bench.memoryWithin("probes, 0.8 GiB of descriptors in memory, borrowed names beside owned", borrow, own, 1);
  bench.memoryWithin("probes, 0.8 GiB of descriptors, owned from the file beside borrowed", ownFromFile, borrow, 1);
}

export async function suite(bench: Bench): Promise<void> {
  const app = join(await bench.workload("probes"), "app");
  const folder = await bench.derived("probes-scaled", (empty) => buildInputs(app, empty));
  measureDecoding(bench, app, folder);
  measureDescriptors(bench, join(folder, "descriptors"));
}
