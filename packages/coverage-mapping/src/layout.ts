import { REGION_BYTES } from "./constants.js";

/** A `Region` of kernel/regions.ts. */
export interface StoredRegion {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly count: bigint;
  readonly falseCount: bigint;
  readonly part: number;
  readonly target: number;
  readonly kind: number;
  readonly flags: number;
  readonly condition: number;
  readonly next: readonly [ifFalse: number, ifTrue: number];
}

/** Reads the regions between two addresses. */
export function storedRegions(memory: Uint8Array, start: number, end: number): StoredRegion[] {
  const view = new DataView(memory.buffer);
  const regions: StoredRegion[] = [];
  for (let at = start; at < end; at += REGION_BYTES) {
    regions.push({
      column: view.getUint32(at, true),
      line: view.getUint32(at + 4, true),
      endColumn: view.getUint32(at + 8, true),
      endLine: view.getUint32(at + 12, true),
      count: view.getBigUint64(at + 16, true),
      falseCount: view.getBigUint64(at + 24, true),
      part: view.getUint32(at + 32, true),
      target: view.getUint32(at + 36, true),
      kind: memory[at + 40],
      flags: memory[at + 41],
      condition: view.getInt16(at + 42, true),
      next: [view.getInt16(at + 44, true), view.getInt16(at + 46, true)],
    });
  }
  return regions;
}
