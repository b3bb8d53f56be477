import type { InlineTreeNode, ProbeReader, ProbeStatistics } from "@profkit/pseudo-probe";
import type { NameTable } from "../names.js";
import type { Breakdown, InlineForest, NameIndex } from "../page-data.js";
import { PageBuilder, type PageOptions } from "./page-builder.js";

// No further function is listed once the trees have this many nodes for each function that may be listed.
const NODES_A_FUNCTION = 10;
const GUID_AND_CHECKSUM_BYTES = 16;
const DEPTH_BANDS = [
  ["not inlined", 0, 1],
  ["1 to 2 deep", 1, 3],
  ["3 to 5 deep", 3, 6],
  ["6 or deeper", 6, undefined],
] as const;

/** A page of where the probe sections' bytes go, with the inline tree of each function. */
export function writeProbePage(probes: ProbeReader, options: PageOptions = {}): Uint8Array {
  const page = new PageBuilder(options);
  const statistics = probes.statistics();
  const { functions, sizes } = statistics;
  const forest = new ForestBuilder(page.names);
  const maxNodes = Math.max(page.maxFunctions, 100_000) * NODES_A_FUNCTION;
  for (const row of largestRows(sizes.topLevelBytes)) {
    if (forest.rootCount >= page.maxFunctions || forest.columns.names.length >= maxNodes) break;
    forest.add(probes.inlineTree(functions.guid[row]));
  }
  const inlined = largestRows(sizes.inlinedBytes);
  const inlinees = inlined.slice(0, page.maxFunctions).map((row) => ({
    name: page.names.add(functions.name(row)),
    copies: sizes.inlinedCopies[row],
    hosts: statistics.inlinedHosts?.[row] ?? 0,
    bytes: sizes.inlinedBytes[row],
  }));
  page.noteOmitted(forest.rootCount, statistics.topLevelRecords, "largest functions");
  page.noteOmitted(inlinees.length, inlined.length, "largest inlined functions");
  return page.finish({
    kind: "probes",
    functionCount: statistics.topLevelRecords,
    inlineeCount: statistics.records - statistics.topLevelRecords,
    inlinedFunctionCount: inlined.length,
    probeCount: statistics.probes,
    probeBytes: statistics.probeBytes,
    descriptorBytes: statistics.descriptorBytes,
    breakdowns: [...byteBreakdowns(statistics), ...probeBreakdowns(statistics)],
    inlinees,
    forest: forest.columns,
  });
}

function largestRows(bytes: Float64Array): number[] {
  return [...bytes.keys()].filter((row) => bytes[row] > 0).sort((a, b) => bytes[b] - bytes[a]);
}

function byteBreakdowns(statistics: ProbeStatistics): Breakdown[] {
  const { probeBytes, descriptorBytes, repeatedDescriptorBytes, descriptors, sizes } = statistics;
  const inlined = sizes.inlinedBytes.reduce((sum, bytes) => sum + bytes, 0);
  const hashes = descriptors * GUID_AND_CHECKSUM_BYTES;
  const probeParts = { "inlined copies": inlined, "own code": probeBytes - inlined };
  const descriptorParts = {
    names: descriptorBytes - repeatedDescriptorBytes - hashes,
    hashes,
    repeats: repeatedDescriptorBytes,
  };
  return [
    { title: ".pseudo_probe", unit: "bytes", parts: Object.entries(probeParts) },
    { title: ".pseudo_probe_desc", unit: "bytes", parts: Object.entries(descriptorParts) },
  ];
}

function probeBreakdowns({ probesByType, probesByDepth }: ProbeStatistics): Breakdown[] {
  const { Block, DirectCall, IndirectCall } = probesByType;
  const types = { blocks: Block, "direct calls": DirectCall, "indirect calls": IndirectCall };
  const depths = DEPTH_BANDS.map(
    ([label, from, to]) => [label, probesByDepth.slice(from, to).reduce((a, b) => a + b, 0)] as const,
  );
  return [
    { title: "Probes by type", unit: "probes", parts: Object.entries(types) },
    { title: "Probes by depth", unit: "probes", parts: depths },
  ];
}

class ForestBuilder {
  readonly columns: Record<keyof InlineForest, NameIndex[]> = {
    names: [],
    callSites: [],
    sizes: [],
    probes: [],
    bytes: [],
  };
  rootCount = 0;

  constructor(private readonly names: NameTable) {}

  add(nodes: readonly InlineTreeNode[]): void {
    const { names, callSites, sizes, probes, bytes } = this.columns;
    const open: number[] = [];
    const closeTo = (depth: number): void => {
      for (const node of open.splice(depth)) sizes[node] = sizes.length - node;
    };
    for (const node of nodes) {
      closeTo(node.depth);
      if (node.depth === 0) this.rootCount++;
      open.push(sizes.push(1) - 1);
      names.push(this.names.add(node.function));
      callSites.push(node.callIndex);
      probes.push(node.probeCount);
      bytes.push(node.byteLength);
    }
    closeTo(0);
  }
}
