import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "@profkit/testing/programs";

/** Writes `app` and `app.profdata`, from one file that uses a macro with a branch so often, in functions of a size. */
export function buildManyMacros(folder: string, uses: number, usesInFunction: number): void {
  const names = Array.from({ length: uses / usesInFunction }, (_, index) => `check_${index}`);
  const body = Array.from({ length: usesInFunction }, (_, index) => `  CHECK(x > ${index % 5});`).join("\n");
  const source = [
    "static int failures;",
    "#define CHECK(test) if (!(test)) failures++",
    ...names.map((name) => `static void ${name}(int x) {\n${body}\n}`),
    `int main(void) {\n${names.map((name) => `  ${name}(3);`).join("\n")}\n}`,
  ];
  writeFileSync(join(folder, "app.c"), source.join("\n"));
  run("clang-22", ["-fprofile-instr-generate", "-fcoverage-mapping", "app.c", "-o", "app"], { cwd: folder });
  run("./app", [], { cwd: folder, env: { LLVM_PROFILE_FILE: "app.profraw" } });
  run("llvm-profdata-22", ["merge", "app.profraw", "-o", "app.profdata"], { cwd: folder });
}
