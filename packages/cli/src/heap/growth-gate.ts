import { exceedsLimit, type GrowthLimit, type HeapGrowth } from "@profkit/profiles/heap";
import { InvalidArgumentError } from "commander";
import { UsageError } from "../failure.js";
import { counted, formatCount } from "../terminal/text.js";

/** `--max-growth`, as it was typed and as it is meant. */
export interface GrowthGate {
  readonly text: string;
  readonly limit: GrowthLimit;
}

const LIMIT = /^(\d+)(?:\.(\d+))? ?(?:(%)|([KMGT])(iB|B)?|B)?$/i;

/** `5%`, `4096`, `64KiB`, `1.5MB`. A bare `K`, `M`, `G` or `T` is binary. */
export function growthGate(text: string): GrowthGate {
  const [, whole, fraction = "", percent, prefix, suffix] = LIMIT.exec(text) ?? [];
  if (whole === undefined || (fraction && !percent && !prefix)) {
    throw new InvalidArgumentError("It must be a percentage such as 5%, or a size such as 4096 or 1.5MiB.");
  }
  if (percent) return { text, limit: { percent: Number(`${whole}.${fraction}`) } };
  const unit = (suffix?.length === 1 ? 1000n : 1024n) ** BigInt(prefix ? "KMGT".indexOf(prefix.toUpperCase()) + 1 : 0);
  return { text, limit: { amount: (BigInt(whole + fraction) * unit) / 10n ** BigInt(fraction.length) } };
}

export function checkGateFits(gate: GrowthGate | undefined, by: "bytes" | "count" | undefined): void {
  if (gate && by === "count" && /[a-z]$/i.test(gate.text)) {
    throw new UsageError("with --by count, --max-growth takes a percentage or a number of allocations");
  }
}

/** Why the gate fails, if it does. */
export function growthFailure(
  growth: HeapGrowth,
  gate: GrowthGate,
  by: "bytes" | "count" | undefined,
): string | undefined {
  const [total, noun] = by === "count" ? (["allocations", "allocation"] as const) : (["bytes", "byte"] as const);
  if (!exceedsLimit(growth, gate.limit, total)) return undefined;
  const [before, after] = [growth.older[total], growth.newer[total]];
  const share = before > 0n ? ` (${Number(((100 * Number(after - before)) / Number(before)).toPrecision(4))}%)` : "";
  const totals = `from ${formatCount(before)} to ${formatCount(after)}`;
  return `the heap grew by ${counted(after - before, noun)}${share}, ${totals}; --max-growth allows ${gate.text}`;
}
