import { AnnotationStrings, DW_AT, type DwarfContainer, openDwarf, readAnnotatedVariables } from "@profkit/dwarf";
import { encodeText } from "@profkit/primitives";
import { attempt, drain, fixtures, type Seed } from "../seeds.js";

/** A container as the dwarf package's fixtures store it, with sections in base64. */
interface StoredContainer {
  readonly littleEndian: boolean;
  readonly sections: Record<string, string>;
}

function containerOf({ littleEndian, sections }: StoredContainer): DwarfContainer {
  return {
    littleEndian,
    sections: Object.entries(sections).map(([name, base64]) => {
      const bytes = new Uint8Array(Buffer.from(base64, "base64"));
      return { name, read: (): Uint8Array => bytes };
    }),
  };
}

function useDwarf([binary, ...splitFiles]: DwarfContainer[], addresses: readonly bigint[]): void {
  const dwarf = openDwarf(binary, { findSplitFiles: () => splitFiles });
  attempt(() => dwarf.locate(BigUint64Array.from(addresses)));
  for (const address of addresses) attempt(() => dwarf.framesAt(address));
  attempt(() => drain(dwarf.functions()));
  attempt(() => dwarf.locateRanges([{ start: addresses[0], end: addresses[0] + 4096n }]));
  attempt(() => {
    const ranges = dwarf.functionRanges();
    for (let row = 0; row < ranges.length; row++) ranges.name(row);
  });
  for (const unit of dwarf.units) {
    attempt(() => {
      const variables = readAnnotatedVariables(unit.entries(), [encodeText("Function Name")]);
      const rows = Array.from({ length: variables.length }, (_, row) => row);
      const strings = new AnnotationStrings();
      strings.add(
        variables,
        rows.filter((row) => variables.cells[row * variables.rowCells + 3] >>> 16 !== 0),
        0,
      );
      strings.finish();
    });
    for (const entry = unit.entries(); entry.next(); ) {
      entry.symbolName();
      entry.string(DW_AT.name);
      entry.address(DW_AT.low_pc);
      entry.bigint(DW_AT.const_value);
      entry.block(DW_AT.location);
      entry.holderOf(DW_AT.decl_file)?.file(DW_AT.decl_file);
    }
  }
}

/** A seed for each matching section of each matching fixture. The other sections stay as they are. */
export function dwarfSeeds(fixturePattern: RegExp, sectionPattern: RegExp): Seed[] {
  return fixtures("dwarf", fixturePattern).flatMap(({ name, bytes }) => {
    const { binary, splitFiles, frames } = JSON.parse(Buffer.from(bytes).toString());
    const containers = [binary, ...splitFiles].map(containerOf);
    const addresses = Object.keys(frames.changes)
      .filter((_, index) => index % 4 === 0)
      .map((offset) => BigInt(frames.address) + BigInt(offset));
    const sections = containers.flatMap((container) => container.sections);
    return sections
      .filter((section) => sectionPattern.test(section.name))
      .map((section, index) => ({
        name: `${name}:${index}${section.name}`,
        bytes: section.read(),
        parse(mutated: Uint8Array): void {
          const replacement = { name: section.name, read: (): Uint8Array => mutated };
          const changed = containers.map(({ littleEndian, sections }) => ({
            littleEndian,
            sections: sections.map((each) => (each === section ? replacement : each)),
          }));
          useDwarf(changed, addresses);
        },
      }));
  });
}
