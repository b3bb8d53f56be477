// The figures of a profile's summary, from its rows.
import { allocateDirty } from "@profkit/primitives/kernel/heap";
import { BODY, FUNCTION, HEAD, INLINEE } from "../src/rows/constants";
import { kindOf, rowCount, rowIn, rows } from "./rows";
import { addWithoutCallers, sumCount, sums } from "./sum";

const DUPLICATED_INTO_BASE: u32 = 4;
const FIGURES: u32 = 5;

/**
 * Returns the address of u64s: the total, the largest count, the largest head count, how many counts and functions there
 * are, and then the counts. It leaves the input's `link`s changed.
 */
export function summarize(joinsContexts: bool): usize {
  if (joinsContexts) addWithoutCallers();
  const list = joinsContexts ? sums : rows;
  const length = joinsContexts ? sumCount : rowCount;
  const figures = allocateDirty(8 * u64(FIGURES + length));
  let total: u64 = 0;
  let maxCount: u64 = 0;
  let maxHead: u64 = 0;
  let counts: u32 = 0;
  let functions: u32 = 0;
  rowIn(list, 0).link = 0;
  for (let index: u32 = 1; index < length; index++) {
    const row = rowIn(list, index);
    const kind = kindOf(row);
    // The `link` marks what also lies in its function's own entry, and counts there.
    row.link = rowIn(list, row.parent).link | (kind === INLINEE ? row.attributes & DUPLICATED_INTO_BASE : 0);
    if (kind === FUNCTION) functions++;
    if (kind === HEAD) maxHead = max(maxHead, row.count);
    if (kind !== BODY || row.link !== 0) continue;
    total += min(row.count, u64.MAX_VALUE - total);
    maxCount = max(maxCount, row.count);
    store<u64>(figures + 8 * (FIGURES + counts++), row.count);
  }
  store<u64>(figures, total);
  store<u64>(figures, maxCount, 8);
  store<u64>(figures, maxHead, 16);
  store<u64>(figures, counts, 24);
  store<u64>(figures, functions, 32);
  return figures;
}
