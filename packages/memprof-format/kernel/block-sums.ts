// Joins MemInfoBlocks. A sum has 64 bits for each field.
import { fail } from "@profkit/primitives/kernel/host";
import { BY_LAST, BY_MAX, BY_SUM, SOURCE_CELLS, SUM_TOO_LARGE } from "../src/protocol";
import { get } from "./columns";

/** Where an input has one field. src/totals.ts lists the cells. */
@unmanaged
class Source {
  /** Its place in a sum. */
  field: u32;
  rule: u32;
  /** How many bytes a file has for it. */
  limitBytes: u32;
  storedBytes: u32;
  start: usize;
  /** By row, what to add to `start`. If this is 0, the rows follow one another. */
  offsets: usize;

  valueAt(row: u32): u64 {
    const at = this.start + (this.offsets === 0 ? 8 * row : get(this.offsets, row));
    return this.storedBytes === 8 ? load<u64>(at) : u64(load<u32>(at));
  }
}

const SOURCE_BYTES: usize = 4 * SOURCE_CELLS;

/** Fails if adding a row of the input would pass what a file can hold. `sum` is 0 for a new context. */
export function checkBlock(sum: usize, sources: usize, sourceCount: u32, row: u32, weight: u64): void {
  for (let at = sources; at < sources + SOURCE_BYTES * sourceCount; at += SOURCE_BYTES) {
    const source = changetype<Source>(at);
    if (source.rule !== BY_SUM) continue;
    const total: u64 = sum === 0 ? 0 : load<u64>(sum + 8 * source.field);
    const room = (u64.MAX_VALUE >> (64 - 8 * source.limitBytes)) - total;
    const added = inline.always(source.valueAt(row));
    if (added > (weight === 1 ? room : room / weight)) fail(SUM_TOO_LARGE, source.field, total, added);
  }
}

/** Joins a row of the input into a sum, which holds zeros if it is new. */
export function joinBlock(sum: usize, isNew: bool, sources: usize, sourceCount: u32, row: u32, weight: u64): void {
  for (let at = sources; at < sources + SOURCE_BYTES * sourceCount; at += SOURCE_BYTES) {
    const source = changetype<Source>(at);
    const total = load<u64>(sum + 8 * source.field);
    const added = inline.always(source.valueAt(row));
    const extreme = source.rule === BY_MAX ? max(total, added) : min(total, added);
    const joined = source.rule === BY_LAST || isNew ? added : extreme;
    store<u64>(sum + 8 * source.field, source.rule === BY_SUM ? total + added * weight : joined);
  }
}
