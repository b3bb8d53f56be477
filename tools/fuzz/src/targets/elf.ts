import { isElf, openElf } from "@profkit/elf-sections";
import { attempt, fixtures, type Seed } from "../seeds.js";

function parse(bytes: Uint8Array): void {
  const elf = openElf(bytes);
  for (const section of elf.sections) attempt(() => elf.readRelocated(section));
  attempt(() => elf.debugLink());
  const symbols = elf.symbols();
  for (let row = 0; row < symbols.length; row++) symbols.name(row);
}

export function seeds(): Seed[] {
  return [...fixtures("elf-sections", /./), ...fixtures("pseudo-probe", /\.o$|^stripped/)]
    .filter(({ bytes }) => isElf(bytes))
    .map((file) => ({ ...file, parse }));
}
