import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openDwarf } from "@profkit/dwarf";
import { openElf } from "@profkit/elf-sections";
import { canonicalName } from "@profkit/llvm-support";
import { HeapSymbolizer, listContexts, readRawHeapProfile } from "@profkit/memprof-format";
import { run } from "@profkit/testing/programs";

interface SymbolizerAnswer {
  readonly Symbol?: readonly {
    FunctionName: string;
    FileName: string;
    Line: number;
    StartLine: number;
    Column: number;
  }[];
}

/** Throws unless every context of a program that is not PIE has the frames that llvm-symbolizer gives its addresses. */
export function checkFrames(app: string, rawPath: string, scratch: string): void {
  const raw = readRawHeapProfile(readFileSync(rawPath));
  const [{ stacks, blocks }] = raw.dumps;
  // llvm-symbolizer prefers the symbol table's names, which MemProf never uses.
  const dwarfOnly = join(scratch, "dwarf-only");
  run("llvm-objcopy-22", ["--strip-all", "--keep-section=.debug_*", app, dwarfOnly]);
  const reference = referenceFrames(dwarfOnly, [...new Set(stacks.addresses)]);
  const expected = Array.from(blocks.stack, (stack) =>
    [...stacks.addresses.subarray(stacks.start[stack], stacks.start[stack + 1])]
      .flatMap((at) => reference.get(at))
      .join("\n"),
  ).filter((text) => text !== "");

  const object = openElf(readFileSync(app));
  const { profile } = new HeapSymbolizer([{ name: app, object, dwarf: openDwarf(object) }]).symbolize(raw);
  const actual = listContexts(profile).map(({ frames }) =>
    frames
      .map(({ name, file, line, column, lineOffset }) => `${name} ${file}:${line}:${column} +${lineOffset}`)
      .join("\n"),
  );
  if (actual.length !== expected.length) throw new Error(`${actual.length} contexts, not ${expected.length}`);
  const wrong = actual.findIndex((text, row) => text !== expected[row]);
  if (wrong >= 0)
    throw new Error(`a context has the frames\n${actual[wrong]}\nbut llvm-symbolizer gives\n${expected[wrong]}`);
}

function referenceFrames(app: string, addresses: readonly bigint[]): Map<bigint, string[]> {
  const input = addresses.map((address) => `0x${address.toString(16)}\n`).join("");
  const options = [`--obj=${app}`, "--output-style=JSON", "--no-demangle"];
  const answers = run("llvm-symbolizer-22", options, { input }).trimEnd().split("\n");
  return new Map(
    answers.map((line, index) => {
      const frames = (JSON.parse(line) as SymbolizerAnswer).Symbol ?? [];
      const texts = frames
        .filter((frame) => frame.FileName !== "")
        .map((frame) => {
          const place = `${frame.FileName}:${frame.Line}:${frame.Column}`;
          return `${canonicalName(frame.FunctionName)} ${place} +${(frame.Line - frame.StartLine) >>> 0}`;
        });
      return [addresses[index], texts];
    }),
  );
}
