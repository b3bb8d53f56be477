import { resized } from "./columns.js";
import type { Directory, ProbeCounts } from "./directory.js";
import { type OnProgress, ProbeType } from "./encoding.js";
import { GuidTable } from "./guid-table.js";
import { SENTINEL } from "./kernel-constants.js";
import type { Functions, ProbedFunctions } from "./probed-functions.js";
import { type DecodedBatch, forEachBatch } from "./record-decoder.js";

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
  /** By function: how many top-level records hold an inlined copy of it. `statistics()` always gives it. */
  readonly inlinedHosts?: Float64Array;
}

/** `describe` must give functions whose descriptor table is the whole section's. */
export function measure(
  directory: Directory,
  describe: (guids: GuidTable) => Functions,
  onProgress?: OnProgress,
): ProbeStatistics {
  const records = directory.select();
  const tally = new Tally(directory);
  forEachBatch(directory, records, (batch, members) => tally.add(batch, members), onProgress);
  const functions = describe(tally.functions);
  const { descriptors } = functions;
  tally.reserve(functions.length);
  const { topLevelBytes, topLevelProbes, inlinedBytes, inlinedCopies, inlinedHosts, byType } = tally;
  const descriptorBytes = Float64Array.from(functions.descriptor, (row) => descriptors.byteLength[row] ?? 0);
  return {
    ...directory.count(records),
    probesByType: {
      Block: byType[ProbeType.Block],
      DirectCall: byType[ProbeType.DirectCall],
      IndirectCall: byType[ProbeType.IndirectCall],
    },
    sentinels: records.filter((record) => directory.records.anchorKind[record] === SENTINEL).length,
    probesByDepth: tally.byDepth,
    probeBytes: directory.source.byteLength,
    descriptorBytes: descriptors.byteLength.reduce((sum, bytes) => sum + bytes, 0),
    descriptors: descriptors.length,
    descriptorEntries: descriptors.entryCount,
    repeatedDescriptorBytes: descriptors.repeatedBytes,
    functions,
    sizes: { topLevelBytes, topLevelProbes, inlinedBytes, inlinedCopies, descriptorBytes },
    inlinedHosts,
  };
}

class Tally {
  readonly functions = new GuidTable();
  readonly byType = new Float64Array(Object.keys(ProbeType).length);
  readonly byDepth = [0];
  topLevelBytes = new Float64Array(0);
  topLevelProbes = new Float64Array(0);
  inlinedBytes = new Float64Array(0);
  inlinedCopies = new Float64Array(0);
  inlinedHosts = new Float64Array(0);
  // By function: 1 more than the last record that it was inlined into.
  #lastHost = new Uint32Array(0);
  readonly #directory: Directory;

  constructor(directory: Directory) {
    this.#directory = directory;
  }

  add(batch: DecodedBatch, records: readonly number[]): void {
    const { byDepth, byType } = this;
    const { byteLength, probeCount } = this.#directory.records;
    const { parent, nodeBytes, node: nodeOf, type } = batch;
    const rows = this.functions.addAll(batch.guids);
    if (this.functions.length > this.inlinedBytes.length) this.reserve(2 * this.functions.length);
    const depth = new Uint32Array(parent.length);
    for (let node = 0, position = 0, record = 0; node < parent.length; node++) {
      const row = rows[batch.function[node]];
      if (parent[node] < 0) {
        record = records[position++];
        this.topLevelBytes[row] += byteLength[record];
        this.topLevelProbes[row] += probeCount[record];
        continue;
      }
      depth[node] = depth[parent[node]] + 1;
      if (depth[node] === byDepth.length) byDepth.push(0);
      this.inlinedBytes[row] += nodeBytes[node];
      this.inlinedCopies[row]++;
      if (this.#lastHost[row] !== record + 1) this.inlinedHosts[row]++;
      this.#lastHost[row] = record + 1;
    }
    for (let row = 0; row < type.length; row++) {
      byType[type[row]]++;
      byDepth[depth[nodeOf[row]]]++;
    }
  }

  reserve(functions: number): void {
    this.topLevelBytes = resized(this.topLevelBytes, functions);
    this.topLevelProbes = resized(this.topLevelProbes, functions);
    this.inlinedBytes = resized(this.inlinedBytes, functions);
    this.inlinedCopies = resized(this.inlinedCopies, functions);
    this.inlinedHosts = resized(this.inlinedHosts, functions);
    this.#lastHost = resized(this.#lastHost, functions);
  }
}
