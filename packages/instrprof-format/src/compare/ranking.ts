import { packNames } from "../layout.js";
import { COLUMN } from "../table-columns.js";
import { withKernel } from "../table-kernel.js";

const STAKES_BETWEEN_SORTS = 1024;

/** The first `count` of some names: the most share at stake first, and then by their bytes. */
export function ranked(
  names: Uint32Array,
  count: number,
  stakes: Float64Array,
  nameOf: (name: number) => Uint8Array,
): number[] {
  if (count === 0) return [];
  const candidates = count < names.length ? namesFrom(leastOfTop(names, count, stakes), names, stakes) : names;
  const { bytes, spans } = packNames(candidates.length, (index) => nameOf(candidates[index]));
  return withKernel((kernel, arena) => {
    const table = kernel.exports.newTable(arena);
    kernel.fill(kernel.column(table, COLUMN.nameBytes), bytes);
    kernel.fill(kernel.column(table, COLUMN.nameSpans), spans);
    // The bits of a double that is not negative rise as it does.
    kernel.fill(
      kernel.column(table, COLUMN.hashes),
      new Float64Array(candidates).map((name) => stakes[name]),
    );
    const order = kernel.view(Uint32Array, kernel.exports.rankedRows(arena, table));
    return Array.from(order.subarray(0, count), (index) => candidates[index]);
  });
}

/** The stake of the name at rank `count`. */
function leastOfTop(names: Uint32Array, count: number, stakes: Float64Array): number {
  // After a sort, the greatest `count` lie from `room` on. The room before them gathers the stakes that beat their least.
  const room = Math.max(count, STAKES_BETWEEN_SORTS);
  const kept = new Float64Array(room + count);
  for (let i = 0, used = 0; i < names.length; i++) {
    if (stakes[names[i]] > kept[room]) kept[used++] = stakes[names[i]];
    if (used < room) continue;
    kept.sort();
    used = 0;
  }
  return kept.sort()[room];
}

function namesFrom(least: number, names: Uint32Array, stakes: Float64Array): Uint32Array {
  const found: number[] = [];
  for (let i = 0; i < names.length; i++) {
    if (stakes[names[i]] >= least) found.push(names[i]);
  }
  return Uint32Array.from(found);
}
