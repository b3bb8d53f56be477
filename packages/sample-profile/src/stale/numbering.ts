import { type ProbeReader, ProbeType } from "@profkit/pseudo-probe";
import type { Samples } from "@profkit/sample-format";

// Up to LLVM 18 a function's calls take its last probe indexes; from 19 on each call follows its block.
// The checksum says how many calls there are, so a call that is too far from the last index shows the new numbering.

const FUNCTIONS_DECODED = 2000;

export function callCountOf(checksum: bigint): number {
  return Number((checksum >> 48n) & 0xfffn);
}

/** Whether two checksums have the same numbers of calls and edges. */
export function haveSameShape(a: bigint, b: bigint): boolean {
  return a >> 32n === b >> 32n;
}

export function showsNewNumbering({ checksum, body, inlinees }: Samples): boolean {
  const firstCall = Math.min(
    body.find(({ targets }) => targets.length > 0)?.line ?? Infinity,
    inlinees[0]?.line ?? Infinity,
  );
  return interleaves(checksum, firstCall, Math.max(body.at(-1)?.line ?? 0, inlinees.at(-1)?.line ?? 0));
}

/** Of some of `guids` and their inlinees, those whose probes show the new numbering. */
export function withNewNumbering(binary: ProbeReader, guids: readonly bigint[]): Set<bigint> {
  const { length, index, type, node, tree, functions } = binary.decode({ guids: guids.slice(0, FUNCTIONS_DECODED) });
  const firstCall = new Float64Array(functions.length).fill(Infinity);
  const lastIndex = new Float64Array(functions.length);
  const see = (row: number, probeIndex: number, isCall: boolean): void => {
    if (isCall) firstCall[row] = Math.min(firstCall[row], probeIndex);
    lastIndex[row] = Math.max(lastIndex[row], probeIndex);
  };
  for (let row = 0; row < length; row++) see(tree.function[node[row]], index[row], type[row] !== ProbeType.Block);
  for (let row = 0; row < tree.length; row++) {
    if (tree.parent[row] >= 0) see(tree.function[tree.parent[row]], tree.callIndex[row], true);
  }
  return new Set(
    functions.guid.filter((_, row) => interleaves(functions.checksum(row) ?? 0n, firstCall[row], lastIndex[row])),
  );
}

function interleaves(checksum: bigint, firstCall: number, lastIndex: number): boolean {
  return callCountOf(checksum) > 0 && lastIndex - firstCall >= callCountOf(checksum);
}
