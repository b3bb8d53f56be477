import type { Directory } from "./directory.js";
import { RecordDecoder } from "./record-decoder.js";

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
  const decoder = RecordDecoder.forOneAtATime(directory, records);
  return records.flatMap((record) => {
    decoder.decode(record);
    const { guids } = decoder.functions;
    const probeCounts = new Uint32Array(directory.nodeCount[record]);
    for (const node of decoder.node.subarray(0, directory.probeCount[record])) probeCounts[node]++;
    const nodes: InlineTreeNode[] = [];
    for (const [node, probeCount] of probeCounts.entries()) {
      const guid = guids[decoder.function[node]];
      nodes.push({
        function: nameOf(guid),
        guid,
        depth: node === 0 ? 0 : nodes[decoder.parent[node]].depth + 1,
        callIndex: decoder.callIndex[node],
        probeCount,
        byteLength: decoder.nodeBytes[node],
      });
    }
    return nodes;
  });
}
