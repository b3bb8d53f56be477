import { decodeName, encodeText, partitionPoint } from "@profkit/primitives";
import { nameAt, packedNamesOf } from "./layout.js";
import type { InstrProfile } from "./profile.js";
import { putCounters, putNames, ROWS_A_PIECE } from "./row-range.js";
import { TableKernel } from "./table-kernel.js";

/** Options of {@link listFunctions}. */
export interface ListOptions {
  /** Lists each function's counters too. */
  readonly counts?: boolean;
  /** How a name is printed that is not all printable ASCII. */
  readonly describeName: (name: string) => string;
  /** More lines for a function, each with its newline, to come before and after its counters. */
  readonly details?: (row: number) => readonly [before: string, after: string];
}

const PIECE_BYTES = 2 ** 16;

/** What `llvm-profdata show` prints for the functions in some rising rows, in pieces. */
export function* listFunctions(profile: InstrProfile, rows: Uint32Array, options: ListOptions): Generator<Uint8Array> {
  const { functions, flags } = profile;
  const { counts = false, describeName, details } = options;
  const names = packedNamesOf(functions.layout);
  // The kernel's state must last from one piece to the next.
  const kernel = new TableKernel();
  const { exports } = kernel;
  const arena = exports.newArena();
  const [piece, out, pieceRows] = [exports.newTable(arena), exports.newVector(arena), exports.newVector(arena)];
  exports.beginListing(out, piece, flags.ir);

  const listOne = (row: number, firstRow: number): void => {
    kernel.append(out, encodeText(`  ${describeName(decodeName(nameAt(functions.layout, row)))}`));
    if (!exports.listHead(row - firstRow)) return;
    const [before, after] = details?.(row) ?? [];
    if (before) kernel.append(out, encodeText(before));
    if (counts) exports.listCounts(row - firstRow);
    if (after) kernel.append(out, encodeText(after));
  };

  for (let left = rows; left.length > 0; ) {
    const [first] = left;
    const taken = left.subarray(
      0,
      partitionPoint(left.length, (at) => left[at] < first + ROWS_A_PIECE),
    );
    putCounters(kernel, piece, functions, first, taken[taken.length - 1] + 1);
    putNames(kernel, piece, names, first, taken[taken.length - 1] + 1);
    kernel.fill(pieceRows, taken);
    for (let next = 0; next < taken.length; ) {
      const reached = details ? next : exports.listPlainRows(pieceRows, next, first, counts);
      if (reached > next) next = reached;
      else listOne(taken[next++], first);
      const text = kernel.view(Uint8Array, out);
      if (text.length < PIECE_BYTES && next < taken.length) continue;
      yield text.slice();
      exports.resizeVector(out, 0, 0);
    }
    left = left.subarray(taken.length);
  }
}
