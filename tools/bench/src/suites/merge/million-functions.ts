import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "@profkit/testing/programs";

const FUNCTION_COUNT = 1_000_000;

/** `old.profdata` and `new.profdata` have the same functions, and other counts in nearly all. */
export function buildMillionFunctions(folder: string): void {
  for (const [step, name] of [
    [7919, "old"],
    [104_729, "new"],
  ] as const) {
    const records = Array.from({ length: FUNCTION_COUNT }, (_, index) => {
      const counters = [(index * step) % 1009, (index * step) % 11, 0];
      return `_ZN9component${index % 97}7handlerILi${index}EE7requestEv\n${index + 1}\n3\n${counters.join("\n")}\n`;
    });
    writeFileSync(join(folder, "text"), `:ir\n${records.join("")}`);
    run("llvm-profdata-22", ["merge", "text", "-o", `${name}.profdata`], { cwd: folder });
  }
  rmSync(join(folder, "text"));
}
