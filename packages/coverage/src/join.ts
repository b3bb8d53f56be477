// Hands profiles and mappings to the kernel.
import type { CoverageMapping } from "@profkit/coverage-mapping";
import { BAD_DECISION, functionNameAt, recordPlaceAt, reportBadRecord } from "@profkit/coverage-mapping/internal";
import type { InstrProfile } from "@profkit/instrprof-format";
import * as rules from "./constants.js";
import { type Bitmap, evaluateDecision } from "./mcdc/decision.js";
import { type DecisionRegions, groupConditions } from "./mcdc/grouping.js";
import { SINCE } from "./releases.js";
import { FUNC, type Store, type StoredDecision } from "./store.js";
import { type CoverageWarning, PROBLEMS } from "./warnings.js";

interface JoinOptions {
  readonly strict?: boolean;
  /** Only if it was asked for. */
  readonly llvmRelease?: number;
  /** The release that built the binary, as far as can be told. */
  readonly builtBy: number;
  readonly onWarning: (warning: CoverageWarning) => void;
}

const ROWS_AT_ONCE = 256;
const SMALL_COUNTER_BITS = 48n;

/** Fills a store: first with the profiles, then with one mapping after another. */
export class Joiner {
  private readonly store: Store;
  private readonly profiles: ReadonlyMap<InstrProfile, number>;
  /** Placeholders of functions that ran elsewhere, by name hash. Another binary may yet bring the function. */
  private readonly unused = new Map<bigint, () => void>();
  /** The same for functions whose name has further counts in the profile. */
  private readonly namesakes = new Map<bigint, () => void>();
  private isFirstMapping = true;

  constructor(store: Store, profiles: readonly InstrProfile[], isReleaseAskedFor: boolean) {
    this.store = store;
    const { kernel } = store;
    let bits = 0n;
    const put = ({ functions: { layout, counters } }: InstrProfile): number => {
      const { nameHashes, hashes, counterStarts, counterCounts } = layout;
      const [a, b, c, d, values] = [nameHashes, hashes, counterStarts, counterCounts, counters].map((column) =>
        kernel.put(column),
      );
      bits |= kernel.exports.bitsOf(values, counters.length);
      return kernel.exports.addProfile(layout.length, a, b, c, d, values);
    };
    this.profiles = new Map(
      profiles.filter(({ functions }) => functions.layout.length > 0).map((profile) => [profile, put(profile)]),
    );
    const hasByteCounts = profiles.some(({ flags }) => flags.byteCoverage);
    kernel.exports.setRules(
      rulesOf(store.release, hasByteCounts, bits >> SMALL_COUNTER_BITS === 0n) |
        (isReleaseAskedFor ? rules.KEEPS_UNMATCHED : 0),
    );
  }

  add(mapping: CoverageMapping, options: JoinOptions): void {
    const { kernel, callbacks } = this.store;
    const onProblem = (row: number, problem: number): void => this.report(mapping, row, problem, options);
    callbacks.onProblem = onProblem;
    callbacks.acceptDecisions = (row, func) => this.addDecisions(func, options, (problem) => onProblem(row, problem));
    const address = this.put(mapping);
    const { length } = mapping.records;
    for (let row = 0; row < length; row += ROWS_AT_ONCE) {
      kernel.exports.joinRows(address, row, Math.min(row + ROWS_AT_ONCE, length));
    }
    callbacks.onProblem = callbacks.acceptDecisions = undefined;
  }

  /** Warns of the functions that ran, but that no binary had, or only as a placeholder. */
  finish(): void {
    const { store, unused } = this;
    store.kernel.exports.dropReplaced();
    for (const [nameHash, warn] of this.namesakes) {
      if (store.kernel.exports.hasUnclaimedCounts(nameHash)) warn();
    }
    if (unused.size === 0) return;
    for (const func of store.functions()) {
      if (store.wideField(func, FUNC.hash) !== 0n) unused.delete(store.wideField(func, FUNC.nameHash));
    }
    for (const warn of unused.values()) warn();
  }

  private report(mapping: CoverageMapping, row: number, problem: number, options: JoinOptions): void {
    const functionName = functionNameAt(mapping, row);
    if (!(problem in PROBLEMS)) {
      reportBadRecord({ fault: problem, functionName, ...recordPlaceAt(mapping, row) }, options);
      return;
    }
    const nameHash = mapping.records.nameHashes[row];
    const warn = warningOf(problem, functionName, options);
    if (problem === rules.HIDDEN_BY_EARLIER) this.unused.delete(nameHash);
    if (problem === rules.UNUSED_HERE) this.unused.set(nameHash, warn);
    else if (problem !== rules.HAS_NAMESAKE) warn();
    // The profile of several programs has a `main` of each, and a report is often on one of them.
    else if (functionName !== "main") this.namesakes.set(nameHash, warn);
  }

  /** Copies a mapping in, and returns the address of the kernel's `Mapping`. */
  private put({ records, units, data, names }: CoverageMapping): number {
    const { kernel } = this.store;
    const unitFiles = Uint32Array.from(units.flat(), (path) => this.store.internFile(path));
    const unitStarts = new Uint32Array(units.length + 1);
    for (const [unit, files] of units.entries()) unitStarts[unit + 1] = unitStarts[unit] + files.length;
    const { nameHashes, hashes, dataStarts, dataLengths, nameStarts, nameLengths } = records;
    const arrays = [
      nameHashes,
      hashes,
      records.units,
      dataStarts,
      dataLengths,
      nameStarts,
      nameLengths,
      data,
      unitFiles,
      unitStarts,
    ];
    // Later binaries mostly repeat the first, so only the names that they add are kept.
    const keepsNames = this.isFirstMapping;
    this.isFirstMapping = false;
    const namesSize = names.reduce((total, blob) => total + blob.length, 0);
    const keptNames = keepsNames ? kernel.allocate(namesSize) : 0;
    const size = arrays.reduce((total, array) => total + padded(array.byteLength), 4 * (arrays.length + 2));
    let at = kernel.exports.roomForMapping(size + (keepsNames ? 0 : namesSize), records.length) >>> 0;
    const place = (array: ArrayBufferView): number => {
      kernel.bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
      at += padded(array.byteLength);
      return at - padded(array.byteLength);
    };
    const addresses = arrays.map(place);
    const table = place(
      Uint32Array.of(...addresses, keepsNames ? keptNames : at + 4 * (arrays.length + 2), +keepsNames),
    );
    if (keepsNames) at = keptNames;
    for (const blob of names) {
      kernel.bytes.set(blob, at);
      at += blob.length;
    }
    return table;
  }

  private addDecisions(
    func: number,
    { llvmRelease, builtBy }: JoinOptions,
    onProblem: (problem: number) => void,
  ): boolean {
    const regions = this.store.regionsOf(func);
    const grouping = groupConditions(regions, "innermost");
    // clang 18 records where a decision's bits start, and later releases where they end.
    const isOld = builtBy === SINCE.mcdc || grouping.decisions.some(({ decision }) => decision.target === 0);
    const bitmap = this.bitmapOf(func, isOld ? 18 : 19);
    const decisions = grouping.isComplete && this.evaluateDecisions(func, grouping.decisions, bitmap);
    if (!decisions) {
      onProblem(BAD_DECISION);
      return false;
    }
    const mustMisread = grouping.isNested && llvmRelease !== undefined && llvmRelease < SINCE.nestedDecisions;
    const misread =
      mustMisread && this.evaluateDecisions(func, groupConditions(regions, "outermost").decisions, bitmap);
    if (misread) onProblem(rules.MISREAD_DECISIONS);
    this.store.decisions.set(func, misread || decisions);
    return true;
  }

  private evaluateDecisions(
    func: number,
    groups: readonly DecisionRegions[],
    bitmap: Bitmap,
  ): StoredDecision[] | undefined {
    const { store } = this;
    const decisions: StoredDecision[] = [];
    for (const group of groups) {
      const decision = evaluateDecision(group, bitmap, store.release);
      if (!decision) return undefined;
      const fileId = group.decision.part;
      decisions.push({
        ...decision,
        region: store.regionAddress(func, group.index),
        part: store.partOf(func, fileId),
        fileId,
      });
    }
    return decisions;
  }

  private bitmapOf(func: number, numbering: Bitmap["numbering"]): Bitmap {
    const { store } = this;
    const [nameHash, hash] = [store.wideField(func, FUNC.nameHash), store.wideField(func, FUNC.hash)];
    let bits: Uint8Array = new Uint8Array();
    for (const [{ functions, origin }, address] of this.profiles) {
      const row = store.kernel.exports.findRow(address, nameHash, hash);
      if (row < 0 || (bits.length > 0 && origin.bitmapNumbering !== numbering)) continue;
      const start = functions.layout.bitmapStarts[row];
      bits = functions.bitmaps.subarray(start, start + functions.layout.bitmapLengths[row]);
    }
    return { bits, numbering };
  }
}

/** Made apart, so that a warning that waits does not keep its mapping alive. */
function warningOf(problem: number, functionName: string, { onWarning }: JoinOptions): () => void {
  return () => onWarning({ ...PROBLEMS[problem], functionName });
}

function padded(byteLength: number): number {
  return byteLength + (-byteLength & 7);
}

function rulesOf(release: number, hasByteCounts: boolean, hasSmallCounters: boolean): number {
  const since = (first: number, rule: number): number => (release >= first ? rule : 0);
  return (
    since(SINCE.foldsOneOutcome, rules.FOLDS_ONE_OUTCOME) |
    since(SINCE.listsMacroBranches, rules.LISTS_MACRO_BRANCHES) |
    since(SINCE.mapsAnyEntry, rules.MAPS_ANY_ENTRY) |
    since(SINCE.ignoresOtherCsBit, rules.IGNORES_OTHER_CS_BIT) |
    since(SINCE.gapFlag, rules.HAS_GAP_FLAG) |
    since(SINCE.branches, rules.HAS_BRANCHES) |
    since(SINCE.unifiesBranches, rules.SORTS_BRANCHES_BY_PATH) |
    (hasByteCounts && release < SINCE.addsByteCounts ? rules.JOINS_COUNTS_BY_OR : 0) |
    (hasSmallCounters ? rules.HAS_SMALL_COUNTERS : 0)
  );
}
