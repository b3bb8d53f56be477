import { halvesOf } from "@profkit/primitives";
import { byU64 } from "./columns.js";
import type { Directory } from "./directory.js";
import { ABSOLUTE, CARRIED, SENTINEL } from "./kernel-constants.js";
import type { RecordColumns } from "./record-scanner.js";
import type { SymbolIndex } from "./symbol-index.js";

/** The values of {@link Placement.symbol} that are not rows. */
export const Unanchored = { missingSymbol: -1, ambiguousSymbol: -2, absolute: -3 } as const;

/** Gives each top-level record the address that its probes count from. */
export class Placement {
  readonly directory: Directory;
  readonly index: SymbolIndex;
  /** By record: the row of its function symbol, or an {@link Unanchored}. */
  readonly symbol: Int32Array;

  /** `inAddressOrder` says that the linker sorted the records as it did their code, and not as it read them. */
  constructor(directory: Directory, index: SymbolIndex, inAddressOrder: boolean) {
    this.directory = directory;
    this.index = index;
    this.symbol = index.getAll(symbolGuids(directory.records));
    const recordsBySharedName = new Map<number, number[]>();
    for (let record = 0; record < directory.records.length; record++) {
      const symbol = this.symbol[record];
      this.symbol[record] = this.#isAbsolute(record, symbol) ? Unanchored.absolute : symbol;
      if (!index.namesakes.has(this.symbol[record])) continue;
      if (!recordsBySharedName.has(symbol)) recordsBySharedName.set(symbol, []);
      recordsBySharedName.get(symbol)?.push(record);
    }
    for (const [first, records] of recordsBySharedName) {
      const namesakes = index.namesakes.get(first) ?? [];
      this.#share(records, inAddressOrder ? namesakes.toSorted(byU64(halvesOf(index.symbols.address))) : namesakes);
    }
  }

  hasAddress(record: number): boolean {
    return this.symbol[record] >= 0 || this.symbol[record] === Unanchored.absolute;
  }

  /** The address of the lowest probe of a record that `hasAddress`. */
  startOf(record: number): bigint {
    const symbol = this.symbol[record];
    const origin = symbol >= 0 ? this.index.symbols.address[symbol] : this.directory.records.anchor[record];
    return origin + BigInt(this.directory.records.lowest[record]);
  }

  /** Whether a record, counted from a symbol, stays inside it. The probe of an empty last block sits at the very end. */
  fits(record: number, symbol: number): boolean {
    return (
      this.directory.records.lowest[record] >= 0 &&
      this.directory.records.highest[record] <= this.index.symbols.byteLength[symbol]
    );
  }

  // Nothing marks where objects from clang 16 and later begin after older ones. A record is taken for the first of
  // them only if it is its function's sole record, leaves that function when carried on, and fits it otherwise.
  #isAbsolute(record: number, symbol: number): boolean {
    const { anchorKind, anchor, lowest, highest } = this.directory.records;
    if (anchorKind[record] !== CARRIED) return anchorKind[record] === ABSOLUTE;
    if (this.symbol[record - 1] !== Unanchored.absolute) return false;
    if (symbol < 0 || this.index.namesakes.has(symbol) || !this.fits(record, symbol)) return true;
    const distance = Number(anchor[record] - this.index.symbols.address[symbol]);
    const staysInside =
      distance + lowest[record] >= 0 && distance + highest[record] <= this.index.symbols.byteLength[symbol];
    return (
      staysInside ||
      this.directory.records.probeCount[record] === 0 ||
      this.directory.recordsOf(this.directory.records.guid[record]).length > 1
    );
  }

  /** Deals the records that name one GUID out to the static functions that share it. */
  #share(records: readonly number[], namesakes: readonly number[]): void {
    const { symbols } = this.index;
    // Folded functions are several symbols but one body.
    const bodies = [...new Map(namesakes.map((symbol) => [symbols.address[symbol], symbol])).values()];
    const runs = this.#runsOf(records);
    runs.forEach((run, position) => {
      let candidates = runs.length === bodies.length ? [bodies[position]] : bodies;
      if (candidates.length > 1) candidates = bodies.filter((body) => run.every((record) => this.fits(record, body)));
      // A lone record among statics is a global function's: statics built with probes get a unique suffix by default.
      if (candidates.length > 1 && runs.length === 1) candidates = candidates.filter((body) => !symbols.isLocal(body));
      for (const record of run)
        this.symbol[record] = candidates.length === 1 ? candidates[0] : Unanchored.ambiguousSymbol;
    });
  }

  // The records of one function's code are adjacent and have distinct GUIDs.
  #runsOf(records: readonly number[]): number[][] {
    const runs: number[][] = [];
    const guidsInRun = new Set<bigint>();
    for (const [position, record] of records.entries()) {
      const guid = this.directory.records.guid[record];
      if (records[position - 1] !== record - 1 || guidsInRun.has(guid)) {
        runs.push([]);
        guidsInRun.clear();
      }
      runs[runs.length - 1].push(record);
      guidsInRun.add(guid);
    }
    return runs;
  }
}

/** By record: the GUID of the symbol that its addresses may count from. */
function symbolGuids({ guid, anchor, anchorKind }: RecordColumns): BigUint64Array {
  const guids = guid.slice();
  const [halves, anchors] = [halvesOf(guids), halvesOf(anchor)];
  for (let record = 0; record < guids.length; record++) {
    if (anchorKind[record] !== SENTINEL) continue;
    halves[2 * record] = anchors[2 * record];
    halves[2 * record + 1] = anchors[2 * record + 1];
  }
  return guids;
}
