import { dirname } from "node:path";
import { openDwarf } from "@profkit/dwarf";
import { openElf } from "@profkit/elf-sections";
import {
  groupByLine,
  HeapSymbolizer,
  listContexts,
  pairSites,
  rawPrintoutLines,
  readRawHeapProfile,
} from "@profkit/memprof-format";
import { drain, fixtures, type Seed } from "../seeds.js";
import { useHeapProfile } from "../uses/heap.js";

export function seeds(): Seed[] {
  return fixtures("memprof-format", /^llvm(14|16|19-histogram|22|22-histogram|22-shared)\/.*\.memprofraw$/).map(
    (raw) => {
      const binaries = fixtures("memprof-format", RegExp(`^${dirname(raw.name)}/(app|app.debug|.*\\.so)$`)).map(
        ({ name, bytes }) => {
          const object = openElf(bytes);
          return { name, object, dwarf: openDwarf(object) };
        },
      );
      return {
        ...raw,
        parse(bytes: Uint8Array): void {
          const dumps = readRawHeapProfile(bytes);
          const { profile } = new HeapSymbolizer(binaries).symbolize(dumps);
          drain(rawPrintoutLines(dumps, profile));
          useHeapProfile(profile);
          const forPeople = new HeapSymbolizer(binaries, { everyByte: true }).symbolize(dumps).profile;
          pairSites(groupByLine(listContexts(profile)), groupByLine(listContexts(forPeople)));
        },
      };
    },
  );
}
