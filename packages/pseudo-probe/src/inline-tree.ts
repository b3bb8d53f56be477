import type { Directory } from "./directory.js";
import { forEachBatch } from "./record-decoder.js";

/** One function record. A tree is a list of these in preorder, which no depth can make overflow a stack. */
export interface InlineTreeNode {
  readonly function: string;
  readonly guid: bigint;
  /** 0 for a top-level record. The parent is the nearest earlier node that is less deep. */
  readonly depth: number;
  /** The index of the parent's call that was inlined; 0 at the top. */
  readonly callIndex: number;
  /** Both without the node's inlinees. */
  readonly probeCount: number;
  readonly byteLength: number;
}

export function readInlineTrees(
  directory: Directory,
  records: readonly number[],
  nameOf: (guid: bigint) => string,
): InlineTreeNode[] {
  const nodes: InlineTreeNode[] = [];
  forEachBatch(directory, records, (batch) => {
    const first = nodes.length;
    const probeCounts = new Uint32Array(batch.parent.length);
    for (const node of batch.node) probeCounts[node]++;
    batch.parent.forEach((parent, node) => {
      const guid = batch.guids[batch.function[node]];
      nodes.push({
        function: nameOf(guid),
        guid,
        depth: parent < 0 ? 0 : nodes[first + parent].depth + 1,
        callIndex: batch.callIndex[node],
        probeCount: probeCounts[node],
        byteLength: batch.nodeBytes[node],
      });
    });
  });
  return nodes;
}
