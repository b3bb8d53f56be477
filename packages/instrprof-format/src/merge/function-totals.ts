import { ByteWriter, decodeText, halvesOf, partitionPoint, U64_MAX } from "@profkit/primitives";
import { isPseudoCount } from "../counts.js";
import { type FunctionLayout, type FunctionTable, hasSites, siteCountAt, VALUE_KINDS } from "../function-table.js";
import type { NameTable } from "../name-table.js";
import { startsAndLengths, ValueTableBuilder } from "../table-builder.js";
import { highBitsOf, U64Column } from "../u64-column.js";
import type { ProfileWarning, WarningOptions } from "../warnings.js";
import { FunctionIndex, type FunctionKeys, keysOf } from "./function-index.js";
import { Runs } from "./runs.js";
import { addCounts } from "./sums.js";
import { ValueTotals } from "./value-totals.js";

/** How one table is added. */
export interface Addition extends WarningOptions {
  readonly weight: bigint;
  readonly label: string;
  readonly skipBitmaps: boolean;
}

/** Where a layout's columns go. It is made once, so that each further run of a binary costs only the additions. */
interface Plan {
  readonly counters: Runs;
  readonly bitmaps: Runs;
  readonly sites: Runs;
  readonly mismatches: ProfileWarning[];
  uses: number;
}

const MISMATCHES = {
  "counter-mismatch": "a function has the hash of an earlier one but other counters, so it is left out",
  "bitmap-mismatch": "a function has the hash of an earlier one but another size of bitmap, so its bitmap is left out",
  "value-site-mismatch": "a function has the hash of an earlier one but other value sites, so its values are left out",
} as const;

// Worded as LLVM words it: Chromium's scripts discard an input on seeing "Counter overflow", with a capital.
const OVERFLOW = "counter overflow: a sum is held at the largest count";

/** The running totals of every function. */
export class FunctionTotals {
  private readonly index = new FunctionIndex();
  private readonly names: Uint8Array[] = [];
  private readonly firstInputs: string[] = [];
  private readonly counters = new U64Column();
  private readonly counterStarts: number[] = [0];
  private readonly bitmaps = new ByteWriter(0);
  private readonly bitmapStarts: number[] = [];
  private readonly bitmapLengths: number[] = [];
  private readonly values = new ValueTotals();
  /** Three cells a function. */
  private readonly siteStarts: number[] = [];
  private readonly siteCounts: number[] = [];
  private plans = new WeakMap<FunctionLayout, Plan>();
  private readonly nameTable: NameTable;
  private readonly maxCount: bigint;

  /** Above `maxCount`, counter 0 is a pseudo count. */
  constructor(nameTable: NameTable, maxCount: bigint) {
    this.nameTable = nameTable;
    this.maxCount = maxCount;
  }

  add(table: FunctionTable, addition: Addition): void {
    const { weight, onWarning } = addition;
    const plan = this.plans.get(table.layout) ?? this.makePlan(table, addition);
    this.plans.set(table.layout, plan);
    for (const mismatch of plan.mismatches) onWarning?.(mismatch);

    const held = new Set<number>();
    const [source, scale] = [halvesOf(table.counters), { weight, limit: this.maxCount }];
    const onLimit = (counter: number): unknown => held.add(this.functionOfCounter(counter));
    plan.counters.forEach((from, to, count) => {
      addCounts(this.counters, to, source, from, count, scale, onLimit);
    });
    for (const id of held)
      onWarning?.({ code: "overflow", message: OVERFLOW, functionName: decodeText(this.names[id]) });

    const bitmaps = this.bitmaps.finish();
    plan.bitmaps.forEach((from, to, length) => {
      for (let i = 0; i < length; i++) bitmaps[to + i] |= table.bitmaps[from + i];
    });
    if (++plan.uses <= 2) this.values.countInput(plan.sites);
    this.values.add(table.values, plan.sites, { weight, limit: U64_MAX }, () =>
      onWarning?.({ code: "overflow", message: OVERFLOW }),
    );
  }

  /** Whether adding the table would give no mismatch, and no counter is near enough to the limit to overflow. */
  fits(table: FunctionTable): boolean {
    const { layout } = table;
    const [keys, source] = [keysOf(layout), halvesOf(table.counters)];
    const rowFits = (row: number, id: number): boolean =>
      id < 0 ||
      (this.countersFit(id, layout, row, source) && this.bitmapFits(id, layout, row) && this.sitesFit(id, layout, row));
    const isSmall = (halves: Uint32Array): boolean => highBitsOf(halves) >>> 30 === 0;
    return (
      isSmall(source) &&
      isSmall(this.counters.halves) &&
      layout.names.every((_, row) => rowFits(row, this.index.find(keys, row)))
    );
  }

  forgetBitmaps(): void {
    this.bitmapLengths.fill(0);
    this.plans = new WeakMap();
  }

  /** A copy of the totals, in the order in which the functions were first seen. */
  toTable(): FunctionTable {
    const { length } = this.index;
    const [counterStarts, counterCounts] = startsAndLengths(this.counterStarts);
    const siteStarts = new Uint32Array(VALUE_KINDS * length + 1);
    const values = new ValueTableBuilder();
    for (let cell = 0; cell < VALUE_KINDS * length; cell++) {
      siteStarts[cell + 1] = siteStarts[cell] + this.siteCounts[cell];
      for (let i = 0; i < this.siteCounts[cell]; i++) this.values.copySite(this.siteStarts[cell] + i, values);
    }
    return {
      layout: {
        length,
        names: this.names.slice(),
        nameHashes: this.index.nameHashes.finish().slice(),
        hashes: this.index.hashes.finish().slice(),
        counterStarts,
        counterCounts,
        bitmapStarts: new Uint32Array(this.bitmapStarts),
        bitmapLengths: new Uint32Array(this.bitmapLengths),
        siteStarts,
      },
      counters: this.counters.finish().slice(),
      bitmaps: this.bitmaps.finish().slice(),
      values: values.finish(),
    };
  }

  private makePlan(table: FunctionTable, addition: Addition): Plan {
    const { layout } = table;
    const plan: Plan = { counters: new Runs(), bitmaps: new Runs(), sites: new Runs(), mismatches: [], uses: 0 };
    const [keys, source] = [keysOf(layout), halvesOf(table.counters)];
    const mismatch = (code: keyof typeof MISMATCHES, id: number): unknown =>
      plan.mismatches.push({
        code,
        message: MISMATCHES[code],
        remedy: "The inputs come from builds that differ in source or flags.",
        functionName: decodeText(this.names[id]),
        earlierInput: this.firstInputs[id],
      });
    this.index.reserve(layout.length);
    for (let row = 0; row < layout.length; row++) {
      const known = this.index.find(keys, row);
      const id = known < 0 ? this.addFunction(layout, keys, row, addition.label) : known;
      if (known >= 0 && !this.countersFit(id, layout, row, source)) {
        mismatch("counter-mismatch", id);
        continue;
      }
      this.planCounters(plan, id, table, row, source);
      if (layout.bitmapLengths[row] > 0 && !addition.skipBitmaps) {
        if (this.bitmapFits(id, layout, row)) this.planBitmap(plan, id, layout, row);
        else mismatch("bitmap-mismatch", id);
      }
      if (!hasSites(layout, row)) continue;
      if (this.sitesFit(id, layout, row)) this.planSites(plan, id, layout, row);
      else mismatch("value-site-mismatch", id);
    }
    return plan;
  }

  private addFunction(layout: FunctionLayout, keys: FunctionKeys, row: number, label: string): number {
    this.names.push(this.nameTable.intern(keys.nameHashes[2 * row], keys.nameHashes[2 * row + 1], layout.names[row]));
    this.firstInputs.push(label);
    this.counters.extend(layout.counterCounts[row]);
    this.counterStarts.push(this.counters.length);
    this.bitmapStarts.push(0);
    this.bitmapLengths.push(0);
    this.siteStarts.push(0, 0, 0);
    this.siteCounts.push(0, 0, 0);
    return this.index.add(keys, row);
  }

  private countersFit(id: number, layout: FunctionLayout, row: number, source: Uint32Array): boolean {
    return (
      this.counterCountOf(id) === layout.counterCounts[row] &&
      this.isPseudo(this.counters.halves, this.counterStarts[id]) === this.isPseudo(source, layout.counterStarts[row])
    );
  }

  // A record with no bitmap or no sites fits any: correlation and old versions leave them out.
  private bitmapFits(id: number, layout: FunctionLayout, row: number): boolean {
    return sizesFit(this.bitmapLengths[id], layout.bitmapLengths[row]);
  }

  private sitesFit(id: number, layout: FunctionLayout, row: number): boolean {
    for (let kind = 0; kind < VALUE_KINDS; kind++) {
      if (!sizesFit(this.siteCounts[VALUE_KINDS * id + kind], siteCountAt(layout, row, kind))) return false;
    }
    return true;
  }

  private planCounters(plan: Plan, id: number, table: FunctionTable, row: number, source: Uint32Array): void {
    const from = table.layout.counterStarts[row];
    const to = this.counterStarts[id];
    const count = table.layout.counterCounts[row];
    if (!this.isPseudo(source, from)) {
      plan.counters.add(from, to, count);
      return;
    }
    // Marks are not added: the first record is kept, and hot, the larger, beats warm.
    const totals = this.counters.values;
    if (totals[to] === 0n) totals.set(table.counters.subarray(from, from + count), to);
    else if (table.counters[from] > totals[to]) totals[to] = table.counters[from];
  }

  private planBitmap(plan: Plan, id: number, layout: FunctionLayout, row: number): void {
    const length = layout.bitmapLengths[row];
    if (this.bitmapLengths[id] === 0) this.bitmapStarts[id] = this.bitmaps.zeros(length);
    this.bitmapLengths[id] = length;
    plan.bitmaps.add(layout.bitmapStarts[row], this.bitmapStarts[id], length);
  }

  private planSites(plan: Plan, id: number, layout: FunctionLayout, row: number): void {
    for (let kind = 0, cell = VALUE_KINDS * id; kind < VALUE_KINDS; kind++, cell++) {
      const count = siteCountAt(layout, row, kind);
      if (count === 0) continue;
      if (this.siteCounts[cell] === 0) this.siteStarts[cell] = this.values.addSites(count);
      this.siteCounts[cell] = count;
      plan.sites.add(layout.siteStarts[VALUE_KINDS * row + kind], this.siteStarts[cell], count);
    }
  }

  private isPseudo(halves: Uint32Array, counter: number): boolean {
    return isPseudoCount(halves, counter) && this.maxCount < U64_MAX;
  }

  private counterCountOf(id: number): number {
    return this.counterStarts[id + 1] - this.counterStarts[id];
  }

  private functionOfCounter(counter: number): number {
    return partitionPoint(this.counterStarts.length, (id) => this.counterStarts[id] <= counter) - 1;
  }
}

function sizesFit(total: number, given: number): boolean {
  return total === given || total === 0 || given === 0;
}
