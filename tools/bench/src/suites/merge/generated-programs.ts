import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "@profkit/testing/programs";
import { compileObjects, FRAMEWORK } from "../../workloads.js";

const FLAGS = ["-O0", "-fprofile-instr-generate"];

/** C source whose functions all run before `main`. Their names are as long as typical mangled ones. */
function sourceOf(programName: string, functionCount: number): string {
  const names = Array.from(
    { length: functionCount },
    (_, index) => `${programName}_component_${index % 97}_handles_request_kind_${index}_with_default_options`,
  );
  return [
    ...names.map((name, index) => `int ${name}(int x) { return x % ${2 + (index % 7)} ? x : x > 9 && x < 99; }`),
    `static int (*const all[])(int) = {${names.join(",")}};`,
    "__attribute__((constructor)) static void call_all(void) {",
    `  for (int i = 0; i < ${functionCount}; i++) all[i](i);`,
    "}",
  ].join("\n");
}

function linkApp(folder: string, source: string, objects: readonly string[]): void {
  writeFileSync(join(folder, "own.c"), source);
  run("clang++-22", [...FLAGS, "-fuse-ld=lld", "-xc", "own.c", "-xnone", ...objects, "-o", "app"], { cwd: folder });
}

function runApp(folder: string, runIndex: number): void {
  run("./app", [], { cwd: folder, env: { ...process.env, LLVM_PROFILE_FILE: `raw/${runIndex}.profraw` } });
}

/** `raw/` gets one profile from each of many test binaries: GoogleMock in all, and 300 functions of its own in each. */
export async function buildManyBinaries(folder: string, binaryCount: number): Promise<void> {
  const framework = await compileObjects(folder, FRAMEWORK, FLAGS);
  for (let index = 0; index < binaryCount; index++) {
    linkApp(folder, sourceOf(`test${index}`, 300), framework);
    runApp(folder, index);
  }
  for (const object of framework) rmSync(object);
}

/** `raw/` gets 20 profiles of one binary. */
export function buildOneBinary(folder: string, functionCount: number): void {
  linkApp(folder, `${sourceOf("app", functionCount)}\nint main(void) { return 0; }`, []);
  for (let index = 0; index < 20; index++) runApp(folder, index);
}
