// Pairs the functions of a sample profile with the records of an instrumentation profile.
import { type FunctionLayout, nameAt } from "@profkit/instrprof-format";
import { nameHash, uniqueSuffixOf } from "@profkit/llvm-support";
import { decodeName } from "@profkit/primitives";
import { contextText, entryCountOf, type SampleProfile, type Samples } from "@profkit/sample-format";

/** How hot one record is in the samples. */
interface Heat {
  /** Summed over its own samples and its inlined copies. */
  entries: bigint;
  maxCount: bigint;
}

/** The row of a name that local functions of several files have. */
export const AMBIGUOUS = -1;

const UNIQUE_SUFFIX = ".__uniq.";
// LLVM knows a local function only by these ends of its file's name, tried in this order.
const SOURCE_ENDS = [/\.cpp;/i, /cc;/i, /\.c;/i, /\.hpp;/i, /\.h;/i];

/** For each sampled row, the larger of its entry count and its hottest place; and the same for each ambiguous name. */
export function sampledHeat(
  layout: FunctionLayout,
  samples: SampleProfile,
): { rows: Map<number, bigint>; ambiguous: Map<string, bigint> } {
  const rowOf = rowsBySampledName(layout, samples);
  const heats = new Map<number | string, Heat>();
  // A callee that has no record was inlined before instrumentation, so its samples are its caller's.
  const visit = (part: Samples, owner: number | string | undefined, entries: bigint): void => {
    const row = rowOf.get(part.name);
    const key = row === undefined ? owner : row === AMBIGUOUS ? (owner ?? part.name) : row;
    if (key !== undefined) {
      const heat = heats.get(key) ?? { entries: 0n, maxCount: 0n };
      heats.set(key, heat);
      if (row !== undefined) heat.entries += entries;
      for (const { count } of part.body) if (count > heat.maxCount) heat.maxCount = count;
    }
    for (const inlinee of part.inlinees) visit(inlinee, key, entryCountOf(inlinee));
  };
  for (const entry of samples.functions) {
    visit(entry, undefined, (samples.contextSensitive && entry.head) || entryCountOf(entry));
  }
  const [rows, ambiguous] = [new Map<number, bigint>(), new Map<string, bigint>()];
  for (const [key, { entries, maxCount }] of heats) {
    const heat = entries > maxCount ? entries : maxCount;
    if (typeof key === "number") rows.set(key, heat);
    else ambiguous.set(key, heat);
  }
  return { rows, ambiguous };
}

/** A name with several records is left out, since samples do not tell which of them ran. */
function rowsBySampledName(layout: FunctionLayout, samples: SampleProfile): Map<string, number> {
  const wantsSuffix = samples.md5Names
    ? samples.uniqueSuffixes
    : samples.functions.some((entry) => contextText(entry).includes(UNIQUE_SUFFIX));
  const keyOf = (name: string): string => (samples.md5Names ? `${nameHash(name)}` : name);
  const own = new Map<string, number>();
  for (let row = 0; row < layout.length; row++) addName(own, decodeName(nameAt(layout, row)), row);
  const rows = new Map<string, number>();
  const single = [...own].filter(([, row]) => row !== AMBIGUOUS);
  for (const [name, row] of single) {
    const symbol = localSymbolOf(name, wantsSuffix);
    if (symbol) addName(rows, keyOf(symbol), row);
  }
  for (const [name, row] of single) rows.set(keyOf(name), row);
  return rows;
}

function addName(rows: Map<string, number>, name: string, row: number): void {
  rows.set(name, rows.has(name) ? AMBIGUOUS : row);
}

/** What the sampled binary calls a record named `file;function`. Either build may have had unique suffixes. */
function localSymbolOf(name: string, wantsSuffix: boolean): string | undefined {
  const end = SOURCE_ENDS.find((form) => form.test(name))?.exec(name);
  if (!end) return undefined;
  const split = end.index + end[0].length;
  const symbol = name.slice(split);
  if (!wantsSuffix) return symbol.split(UNIQUE_SUFFIX)[0];
  return symbol.includes(UNIQUE_SUFFIX) ? symbol : symbol + uniqueSuffixOf(name.slice(0, split - 1));
}
