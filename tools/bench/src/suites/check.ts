import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "@profkit/testing/programs";
import type { Bench } from "../bench.js";

// As many functions as the coverage workload has, and ten times that.
const SIZES = { small: 26_000, large: 260_000 };

/** Two builds of a crate, in which every function has another hash in its name, and one in ten has changed. */
function buildRenamedCrates(folder: string): void {
  for (const [size, count] of Object.entries(SIZES)) {
    for (const [version, build] of ["old", "new"].entries()) {
      const records = Array.from({ length: count }, (_, index) => {
        const name = `_ZN5crate${`item${index}`.length}item${index}3run17h${(2 * index + version).toString(16).padStart(16, "0")}E`;
        return `${name}\n${index + 1 + (index % 10 === 0 ? version : 0)}\n2\n${(index * 7919) % 1009}\n${version}\n`;
      });
      writeFileSync(join(folder, "text"), `:ir\n${records.join("")}`);
      run("llvm-profdata-22", ["merge", "text", "-o", `${size}-${build}.profdata`], { cwd: folder });
    }
  }
}

export async function suite(bench: Bench): Promise<void> {
  const coverage = await bench.workload("coverage");
  const [first] = readdirSync(join(coverage, "raw")).sort();
  const [merge, check] = bench.measure(
    bench.profkit("merge", join(coverage, "raw", first), "-o", "one.profdata"),
    bench.profkit("check", "one.profdata", "--binary", join(coverage, "app")),
  );
  bench.timeWithin("check of coverage, beside a merge of one file", check, merge, 1.5);

  const crates = await bench.derived("renamed-crates", buildRenamedCrates);
  for (const [command, ...flag] of [["check", "--binary"], ["diff"]]) {
    const [small, large] = bench.measure(
      ...Object.keys(SIZES).map((size) =>
        bench.profkit(command, join(crates, `${size}-old.profdata`), ...flag, join(crates, `${size}-new.profdata`)),
      ),
    );
    bench.timeWithin(`${command} of 260,000 renamed functions, beside 26,000`, large, small, 10);
  }
}
