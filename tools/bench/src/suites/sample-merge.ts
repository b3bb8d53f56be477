import { readdirSync } from "node:fs";
import { join } from "node:path";
import { run } from "@profkit/testing/programs";
import type { Bench } from "../bench.js";
import { buildProfiles, buildScripts } from "./samples/traces.js";

const TARGET = 4;

function checkSameProfiles(bench: Bench): void {
  const [ours, llvm] = ["ours", "llvm"].map((file) =>
    run("llvm-profdata-22", ["merge", "--sample", "--text", join(bench.scratch, file), "-o", "-"]),
  );
  if (ours !== llvm) throw new Error("the two tools wrote different profiles");
}

export async function suite(bench: Bench): Promise<void> {
  const app = join(await bench.workload("probes"), "app");
  const script = join(
    await bench.derived("samples-scripts", (folder) => buildScripts(folder, app)),
    "branches.perfscript",
  );
  const profiles = await bench.derived("samples-profiles", (folder) => buildProfiles(folder, app, script));
  for (const format of ["extbinary", "text"]) {
    const inputs = readdirSync(join(profiles, format)).map((name) => join(profiles, format, name));
    const common = ["merge", "--sample", "--extbinary", ...inputs, "-o"];
    const [ours, llvm] = bench.measure(bench.profkit(...common, "ours"), ["llvm-profdata-22", ...common, "llvm"]);
    checkSameProfiles(bench);
    bench.faster(`merging ${inputs.length} ${format} sample profiles, beside llvm-profdata-22`, ours, llvm, TARGET);
  }
}
