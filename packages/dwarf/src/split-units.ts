import { decodeText, FormatError } from "@profkit/primitives";
import { DW_AT } from "./constants.js";
import type { EntryReader } from "./entry-reader.js";
import { readPackageIndex } from "./package-index.js";
import { cursorOver, type DwarfContainer, replacing, type Sections, sectionsOf } from "./sections.js";
import { listUnits, type Unit } from "./unit.js";

/** What a binary that was compiled with `-gsplit-dwarf` says about one of its `.dwo` files. */
export interface SplitUnitReference {
  /** The file's path, which may be relative to `compilationDirectory`. */
  readonly name: string;
  readonly compilationDirectory: string;
  readonly dwoId: bigint;
}

/** How to reach split DWARF. */
export interface DwarfOptions {
  /**
   * The `.dwo` and `.dwp` files that may hold a unit. They are tried in order until one has the unit's id. Give the
   * same object for a `.dwp` each time, and it is read once.
   */
  findSplitFiles?(unit: SplitUnitReference): Iterable<DwarfContainer>;
  /** Told of a unit that no file holds, for which the binary's skeleton then stands in. Without it, that is an error. */
  onMissingSplitUnit?(unit: SplitUnitReference): void;
}

type Candidates = (dwoId: bigint) => readonly Sections[];

/** Finds the units that skeletons stand for. */
export class SplitUnits {
  private readonly options: DwarfOptions;
  private readonly rootOf: (unit: Unit) => EntryReader;
  private readonly opened = new WeakMap<DwarfContainer, Candidates>();

  constructor(options: DwarfOptions, rootOf: (unit: Unit) => EntryReader) {
    this.options = options;
    this.rootOf = rootOf;
  }

  /** The unit with the entries: the split unit of a skeleton, or else the unit itself. */
  resolve(unit: Unit): Unit {
    const reference = referenceOf(this.rootOf(unit));
    if (!reference) return unit;
    let foundStale = false;
    for (const container of this.options.findSplitFiles?.(reference) ?? []) {
      const split = this.search(container, unit, reference.dwoId);
      if (split) return split;
      foundStale = true;
    }
    if (!this.options.onMissingSplitUnit) throw missingUnit(reference, foundStale);
    this.options.onMissingSplitUnit(reference);
    return unit;
  }

  private search(container: DwarfContainer, skeleton: Unit, dwoId: bigint): Unit | undefined {
    const candidates = this.opened.get(container) ?? openSplitFile(container);
    this.opened.set(container, candidates);
    return candidates(dwoId)
      .flatMap((sections) => listUnits(sections, skeleton))
      .find((unit) => !unit.header.isTypeUnit && dwoIdOf(this.rootOf(unit)) === dwoId);
  }
}

function openSplitFile(container: DwarfContainer): Candidates {
  const whole = sectionsOf(container, ".dwo");
  const index = container.sections.find(({ name }) => name === ".debug_cu_index");
  if (index) {
    const sectionsOfUnit = readPackageIndex(cursorOver(container, index), whole);
    return (dwoId: bigint): Sections[] => [sectionsOfUnit(dwoId) ?? []].flat();
  }
  // GCC gives each type unit a section of its own, of the same name as the compile unit's.
  const candidates = container.sections
    .filter(({ name }) => name === ".debug_info.dwo")
    .map((info) => replacing(whole, (name) => (name === "info" ? cursorOver(container, info) : undefined)));
  return (): Sections[] => candidates;
}

function dwoIdOf(root: EntryReader): bigint | undefined {
  return root.unit.header.dwoId ?? root.bigint(DW_AT.GNU_dwo_id);
}

function referenceOf(root: EntryReader): SplitUnitReference | undefined {
  const name = root.string(DW_AT.dwo_name) ?? root.string(DW_AT.GNU_dwo_name);
  const dwoId = dwoIdOf(root);
  // A skeleton with no addresses points to the types of a clang module (-gmodules), not to code.
  const hasAddresses = root.has(DW_AT.addr_base) || root.has(DW_AT.GNU_addr_base);
  if (!name || dwoId === undefined || !hasAddresses) return undefined;
  const compilationDirectory = decodeText(root.string(DW_AT.comp_dir) ?? new Uint8Array());
  return { name: decodeText(name), compilationDirectory, dwoId };
}

function missingUnit({ name, dwoId }: SplitUnitReference, foundStale: boolean): FormatError {
  const id = `0x${dwoId.toString(16).padStart(16, "0")}`;
  return new FormatError({
    code: foundStale ? "mismatch" : "missing",
    message: foundStale
      ? `the split debug info found for ${name} is from another build: it has no unit ${id}`
      : `the split debug info ${name} was not found`,
    remedy: "Put this build's .dwo files, or a .dwp named after the binary, beside the binary.",
  });
}
