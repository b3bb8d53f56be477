import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "@profkit/testing/programs";

const FLAGS = "-O0 -g -fprofile-generate -mllvm -profile-correlate=debug-info -mllvm -disable-vp".split(" ");
const FUNCTIONS_A_UNIT = 10_000;

function sourceOf(unit: number): string {
  return Array.from({ length: FUNCTIONS_A_UNIT }, (_, index) => {
    const name = `unit${unit}_component_${index % 97}_handles_request_kind_${index}_with_default_options`;
    return `struct ${name}_state { int low, high; };
int ${name}(int x) { struct ${name}_state s = { x, 2 * x }; return s.low > 9 ? s.high : x; }`;
  }).join("\n");
}

/** `app-1` and `app-10` have one and ten equal amounts of DWARF, and each a `.proflite` of its name. */
export function buildScaledBinaries(folder: string): void {
  const objects = Array.from({ length: 10 }, (_, unit) => {
    const input = sourceOf(unit) + (unit === 0 ? "\nint main(void) { return 0; }" : "");
    writeFileSync(join(folder, "unit.c"), input);
    run("clang-22", [...FLAGS, "-c", "unit.c", "-o", `${unit}.o`], { cwd: folder });
    return `${unit}.o`;
  });
  for (const unitCount of [1, 10]) {
    const app = `app-${unitCount}`;
    const link = ["-fprofile-generate", "-fuse-ld=lld", "-Wl,--build-id", ...objects.slice(0, unitCount)];
    run("clang-22", [...link, "-o", app], { cwd: folder });
    run(`./${app}`, [], { cwd: folder, env: { ...process.env, LLVM_PROFILE_FILE: `${app}.proflite` } });
  }
  for (const file of [...objects, "unit.c"]) rmSync(join(folder, file));
}
