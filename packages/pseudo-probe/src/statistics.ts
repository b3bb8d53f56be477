import { resized } from "./columns.js";
import type { Directory, ProbeCounts } from "./directory.js";
import { type OnProgress, ProbeType } from "./encoding.js";
import type { GuidTable } from "./guid-table.js";
import type { Functions, ProbedFunctions } from "./probed-functions.js";
import { RecordDecoder } from "./record-decoder.js";
import { Anchor } from "./record-scanner.js";

/** What each function costs, by row of `ProbeStatistics.functions`. */
export interface FunctionSizes {
  /** Its top-level records with all that is inlined into them. This column sums to the section's size. */
  readonly topLevelBytes: Float64Array;
  readonly topLevelProbes: Float64Array;
  /** Its inlined copies, without what is inlined into them in turn. */
  readonly inlinedBytes: Float64Array;
  readonly inlinedCopies: Float64Array;
  /** Its entries in `.pseudo_probe_desc`, repeats too. */
  readonly descriptorBytes: Float64Array;
}

/** What the two sections hold, and where their bytes go. */
export interface ProbeStatistics extends ProbeCounts {
  readonly probesByType: Readonly<Record<keyof typeof ProbeType, number>>;
  readonly sentinels: number;
  /** The number of probes at each inline depth, from 0 (not inlined) to the deepest record. */
  readonly probesByDepth: readonly number[];
  /** The sizes of `.pseudo_probe` and `.pseudo_probe_desc`. */
  readonly probeBytes: number;
  readonly descriptorBytes: number;
  /** Distinct GUIDs in `.pseudo_probe_desc`, and its entries with their repeats. */
  readonly descriptors: number;
  readonly descriptorEntries: number;
  /** The bytes of entries that repeat an earlier one. */
  readonly repeatedDescriptorBytes: number;
  readonly functions: ProbedFunctions;
  readonly sizes: FunctionSizes;
}

const RECORDS_PER_REPORT = 4096;

/** `describe` must give functions whose descriptor table is the whole section's. */
export function measure(
  directory: Directory,
  describe: (guids: GuidTable) => Functions,
  onProgress?: OnProgress,
): ProbeStatistics {
  const records = directory.select();
  const tally = new Tally(directory, RecordDecoder.forOneAtATime(directory, records));
  for (const record of records) {
    tally.add(record);
    if (record % RECORDS_PER_REPORT === 0) onProgress?.(record, records.length);
  }
  const functions = describe(tally.decoder.functions);
  const { descriptors } = functions;
  tally.reserve(functions.length);
  const { topLevelBytes, topLevelProbes, inlinedBytes, inlinedCopies, byType } = tally;
  const descriptorBytes = Float64Array.from(functions.descriptor, (row) => descriptors.byteLength[row] ?? 0);
  return {
    ...directory.count(records),
    probesByType: {
      Block: byType[ProbeType.Block],
      DirectCall: byType[ProbeType.DirectCall],
      IndirectCall: byType[ProbeType.IndirectCall],
    },
    sentinels: records.filter((record) => directory.anchorKind[record] === Anchor.sentinel).length,
    probesByDepth: tally.byDepth,
    probeBytes: directory.source.byteLength,
    descriptorBytes: descriptors.byteLength.reduce((sum, bytes) => sum + bytes, 0),
    descriptors: descriptors.length,
    descriptorEntries: descriptors.entryCount,
    repeatedDescriptorBytes: descriptors.repeatedBytes,
    functions,
    sizes: { topLevelBytes, topLevelProbes, inlinedBytes, inlinedCopies, descriptorBytes },
  };
}

class Tally {
  readonly decoder: RecordDecoder;
  readonly byType = new Float64Array(Object.keys(ProbeType).length);
  readonly byDepth = [0];
  topLevelBytes = new Float64Array(0);
  topLevelProbes = new Float64Array(0);
  inlinedBytes = new Float64Array(0);
  inlinedCopies = new Float64Array(0);
  readonly #directory: Directory;
  readonly #depth: Uint32Array;

  constructor(directory: Directory, decoder: RecordDecoder) {
    this.decoder = decoder;
    this.#directory = directory;
    this.#depth = new Uint32Array(decoder.parent.length);
  }

  add(record: number): void {
    const { decoder, byDepth, byType } = this;
    const { byteLength, probeCount, nodeCount } = this.#directory;
    const depth = this.#depth;
    decoder.decode(record);
    if (decoder.functions.length > this.inlinedBytes.length) this.reserve(2 * decoder.functions.length);
    this.topLevelBytes[decoder.function[0]] += byteLength[record];
    this.topLevelProbes[decoder.function[0]] += probeCount[record];
    for (let node = 1; node < nodeCount[record]; node++) {
      depth[node] = depth[decoder.parent[node]] + 1;
      if (depth[node] === byDepth.length) byDepth.push(0);
      this.inlinedBytes[decoder.function[node]] += decoder.nodeBytes[node];
      this.inlinedCopies[decoder.function[node]]++;
    }
    for (let row = 0; row < probeCount[record]; row++) {
      byType[decoder.type[row]]++;
      byDepth[depth[decoder.node[row]]]++;
    }
  }

  reserve(functions: number): void {
    this.topLevelBytes = resized(this.topLevelBytes, functions);
    this.topLevelProbes = resized(this.topLevelProbes, functions);
    this.inlinedBytes = resized(this.inlinedBytes, functions);
    this.inlinedCopies = resized(this.inlinedCopies, functions);
  }
}
