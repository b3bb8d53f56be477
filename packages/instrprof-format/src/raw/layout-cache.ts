import { equalBytes, toHex } from "@profkit/primitives";
import type { TableKernel } from "../table-kernel.js";
import type { RawModule } from "./header.js";
import { learnLayout, type RawContext, type RawLayout } from "./layout.js";

interface Remembered {
  readonly key: string;
  /** A vector with the records that the layout was learnt from. */
  readonly records: number;
  readonly vtableNames: Uint8Array;
  readonly layout: RawLayout;
}

// Bounds memory when inputs come from many binaries. A row takes about 150 bytes, with its record and its plan.
const MAX_ROWS = 400_000;
const MAX_ROWS_KEPT_AT_ONCE = 2 ** 16;
const MAX_LAYOUTS = 256;
const MAX_KEYS = 2 ** 14;

/** Recognises another run of a binary: the same header, vtable names and, run-time addresses aside, records. */
export class LayoutCache {
  private readonly kernel: TableKernel;
  /** The most recently used comes first. */
  private readonly entries: Remembered[] = [];
  /** Many binaries run only once, so a layout is kept from its second run on, but for the first binary's. */
  private readonly keysSeen = new Set<string>();
  private readonly passingArenas = new Set<number>();

  constructor(kernel: TableKernel) {
    this.kernel = kernel;
  }

  /** The layout holds at least until `trim` is called. */
  layoutOf(context: RawContext, module: RawModule): RawLayout {
    const { exports } = this.kernel;
    const key = keyOf(module);
    // Records without addresses, as a build for coverage has, are equal byte for byte.
    const isSame = ({ records, layout }: Remembered): boolean =>
      equalBytes(this.kernel.view(Uint8Array, records), module.records.data) ||
      Boolean(exports.sameRecords(records, context.file.put(module.records), layout.format));
    const vtableNames = module.vtableNames.data;
    const at = this.entries.findIndex(
      (entry) => entry.key === key && equalBytes(entry.vtableNames, vtableNames) && isSame(entry),
    );
    if (at >= 0) {
      this.entries.unshift(...this.entries.splice(at, 1));
      return this.entries[0].layout;
    }
    const arena = exports.newArena();
    this.passingArenas.add(arena);
    const layout = learnLayout(context, arena, module);
    const isSmallFirst = this.keysSeen.size === 0 && layout.length <= MAX_ROWS_KEPT_AT_ONCE;
    if (layout.isCorrelated || this.keysSeen.has(key) || isSmallFirst) {
      const records = this.kernel.vectorOf(arena, module.records.data);
      this.entries.unshift({ key, layout, records, vtableNames: new Uint8Array(vtableNames) });
      this.passingArenas.delete(arena);
    }
    if (this.keysSeen.size === MAX_KEYS) this.keysSeen.clear();
    this.keysSeen.add(key);
    return layout;
  }

  /** Frees the layouts that are not worth keeping. */
  trim(): void {
    let rows = 0;
    const tooMany = this.entries.findIndex(({ layout }, index) => {
      rows += layout.length;
      return index > 0 && (rows > MAX_ROWS || index === MAX_LAYOUTS);
    });
    if (tooMany >= 0) for (const { layout } of this.entries.splice(tooMany)) this.passingArenas.add(layout.arena);
    for (const arena of this.passingArenas) this.kernel.exports.freeArena(arena);
    this.passingArenas.clear();
  }
}

// The functions' names need no comparing: each record holds its name's hash.
function keyOf({ header, records, names, vtableNames, countersDelta, bitmapDelta }: RawModule): string {
  return [
    header.version,
    header.versionWord,
    header.pointerSize,
    header.littleEndian,
    header.binaryIds.map(toHex),
    header.counterByteLength,
    header.bitmapByteLength,
    records.data.length,
    names.data.length,
    vtableNames.data.length,
    header.counterOnly ? "" : `${countersDelta} ${bitmapDelta}`,
  ].join();
}
