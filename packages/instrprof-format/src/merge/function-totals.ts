import { decodeName, partitionPoint } from "@profkit/primitives";
import type { FunctionTable } from "../function-table.js";
import {
  BITMAP_MISMATCH,
  COUNTER_MISMATCH,
  COUNTER_OVERFLOW,
  SITE_MISMATCH,
  VALUE_OVERFLOW,
} from "../kernel-constants.js";
import { nameAt } from "../layout.js";
import type { RawLayout } from "../raw/layout.js";
import type { NameTable } from "../raw/name-table.js";
import { COLUMN } from "../table-columns.js";
import type { TableKernel } from "../table-kernel.js";
import { TableView } from "../table-view.js";
import type { ProfileWarning, WarningOptions } from "../warnings.js";

/** How one table is added. */
export interface Addition extends WarningOptions {
  readonly weight: bigint;
  readonly label: string;
  readonly skipBitmaps: boolean;
}

const MISMATCHES: Readonly<Record<number, ProfileWarning>> = {
  [COUNTER_MISMATCH]: {
    code: "counter-mismatch",
    message: "a function has the hash of an earlier one but other counters, so it is left out",
  },
  [BITMAP_MISMATCH]: {
    code: "bitmap-mismatch",
    message: "a function has the hash of an earlier one but another size of bitmap, so its bitmap is left out",
  },
  [SITE_MISMATCH]: {
    code: "value-site-mismatch",
    message: "a function has the hash of an earlier one but other value sites, so its values are left out",
  },
};

// Worded as LLVM words it: Chromium's scripts discard an input on seeing "Counter overflow", with a capital.
const OVERFLOW: ProfileWarning = { code: "overflow", message: "counter overflow: a sum is held at the largest count" };

/** The running totals of every function, which are kept in the kernel. */
export class FunctionTotals {
  private readonly kernel: TableKernel;
  private readonly address: number;
  /** Each input that brought new functions, with the number of functions after it. */
  private readonly firstInputs: { readonly label: string; readonly end: number }[] = [];
  private plans = new WeakMap<RawLayout, number>();

  /** Above `maxCount`, counter 0 is a pseudo count. */
  constructor(kernel: TableKernel, arena: number, names: NameTable, maxCount: bigint) {
    this.kernel = kernel;
    this.address = kernel.exports.newTotals(arena, names.address, maxCount);
  }

  /** Adds a table that is in the kernel. For a layout that was added before, that is only the additions. */
  add(table: number, layout: RawLayout | undefined, addition: Addition): void {
    const { kernel } = this;
    kernel.withArena((arena) => {
      const plan = (layout && this.plans.get(layout)) ?? this.makePlan(layout?.arena ?? arena, table, addition);
      if (layout) this.plans.set(layout, plan);
      const findings = kernel.view(
        Uint32Array,
        kernel.exports.addTable(arena, this.address, table, plan, addition.weight),
      );
      if (findings.length > 0) for (const warning of this.warningsOf(findings)) addition.onWarning?.(warning);
    });
  }

  /** Whether adding the table would give no mismatch, and no counter is near enough to the limit to overflow. */
  fits(table: FunctionTable): boolean {
    const { kernel } = this;
    return kernel.withArena((arena) => Boolean(kernel.exports.tableFits(this.address, kernel.putTable(arena, table))));
  }

  forgetBitmaps(): void {
    this.kernel.exports.forgetBitmaps(this.address);
    this.plans = new WeakMap();
  }

  /** The totals, in the order in which the functions were first seen. Close it before more is added. */
  view(): TableView {
    return new TableView(this.kernel, (arena) => this.kernel.exports.totalsAsTable(arena, this.address));
  }

  private makePlan(arena: number, table: number, { label, skipBitmaps }: Addition): number {
    const { kernel } = this;
    const plan = kernel.exports.makePlan(arena, this.address, table, skipBitmaps);
    const end = kernel.view(
      BigUint64Array,
      kernel.column(kernel.exports.functionsOf(this.address), COLUMN.hashes),
    ).length;
    if (end > (this.firstInputs.at(-1)?.end ?? 0)) this.firstInputs.push({ label, end });
    return plan;
  }

  private warningsOf(findings: Uint32Array): ProfileWarning[] {
    const { kernel, firstInputs } = this;
    const { layout } = kernel.viewTable(kernel.exports.functionsOf(this.address));
    return Array.from({ length: findings.length / 2 }, (_, index) => {
      const [what, id] = findings.subarray(2 * index, 2 * index + 2);
      if (what === VALUE_OVERFLOW) return OVERFLOW;
      const functionName = decodeName(nameAt(layout, id));
      if (what === COUNTER_OVERFLOW) return { ...OVERFLOW, functionName };
      const earlierInput = firstInputs[partitionPoint(firstInputs.length, (at) => firstInputs[at].end <= id)].label;
      const remedy = "The inputs come from builds that differ in source or flags.";
      return { ...MISMATCHES[what], remedy, functionName, earlierInput };
    });
  }
}
