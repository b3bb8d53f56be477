import { nameHash } from "@profkit/llvm-support";
import { encodeText, halvesOf, U64Index } from "@profkit/primitives";
import { type FunctionRecord, type FunctionTable, functionAt } from "./function-table.js";
import { CALL_TARGET, VALUE_KINDS } from "./kernel-constants.js";
import { columnsOf, makeLayout, nameAt, packNames, rowsWhere } from "./layout.js";
import { ProfileMerger } from "./merge/merger.js";
import type { InstrProfile } from "./profile.js";
import { selectRows } from "./row-selection.js";
import type { WarningOptions } from "./warnings.js";

const CONTEXT_SENSITIVE_HIGH_BIT = 1 << (60 - 32);

/** The profile with only the records for which `keep` holds. */
export function filterFunctions(profile: InstrProfile, keep: (record: FunctionRecord) => boolean): InstrProfile {
  return keepRows(profile, (row) => keep(functionAt(profile.functions, row)));
}

/** An IR profile with only its plain records, or only its context-sensitive ones. Other profiles have one run. */
export function recordsOfRun(profile: InstrProfile, run: "plain" | "context-sensitive"): InstrProfile {
  if (!profile.flags.ir) return profile;
  const halves = halvesOf(profile.functions.layout.hashes);
  const wanted = run === "plain" ? 0 : CONTEXT_SENSITIVE_HIGH_BIT;
  const isWanted = (row: number): boolean => (halves[2 * row + 1] & CONTEXT_SENSITIVE_HIGH_BIT) === wanted;
  for (let row = 0; row < halves.length / 2; row++) {
    if (!isWanted(row)) return keepRows(profile, isWanted);
  }
  return profile;
}

/** The profile without the names whose records are all zero, as `--sparse` writes it. */
export function sparseProfile(profile: InstrProfile): InstrProfile {
  const { functions } = profile;
  const { layout } = functions;
  const [counters, nameHalves] = [halvesOf(functions.counters), halvesOf(layout.nameHashes)];
  const namesThatRan = new U64Index();
  for (let row = 0; row < layout.length; row++) {
    const ran =
      !isAllZero(counters, 2 * layout.counterStarts[row], 2 * layout.counterCounts[row]) ||
      !isAllZero(functions.bitmaps, layout.bitmapStarts[row], layout.bitmapLengths[row]);
    if (ran) namesThatRan.add(nameHalves[2 * row], nameHalves[2 * row + 1], row);
  }
  return keepRows(profile, (row) => namesThatRan.get(nameHalves[2 * row], nameHalves[2 * row + 1]) >= 0);
}

function isAllZero(cells: Uint8Array | Uint32Array, start: number, length: number): boolean {
  for (let i = start; i < start + length; i++) if (cells[i] !== 0) return false;
  return true;
}

/** Renames functions, also where they are call targets or in traces. Records that come to match are added up. */
export function renameFunctions(
  profile: InstrProfile,
  newNames: ReadonlyMap<string, string>,
  options: WarningOptions = {},
): InstrProfile {
  const { layout, values } = profile.functions;
  const byHash = new Map(
    [...newNames].map(([from, to]) => [nameHash(from), { name: encodeText(to), hash: nameHash(to) }]),
  );
  const rehash = (hash: bigint): bigint => byHash.get(hash)?.hash ?? hash;
  const names = packNames(layout.length, (row) => byHash.get(layout.nameHashes[row])?.name ?? nameAt(layout, row));
  const entries = values.entries.slice();
  forEachCallTarget(profile.functions, (entry) => {
    entries[2 * entry] = rehash(entries[2 * entry]);
  });
  const renamed: InstrProfile = {
    ...profile,
    functions: {
      ...profile.functions,
      layout: makeLayout(names, { ...columnsOf(layout), nameHashes: layout.nameHashes.map(rehash) }),
      values: { ...values, entries },
    },
    traces: profile.traces.map((trace) => ({ ...trace, nameHashes: trace.nameHashes.map(rehash) })),
    targetNames: profile.targetNames.map((name) => byHash.get(nameHash(name))?.name ?? name),
  };
  return joinEqualRecords(renamed, options);
}

/** Adds up the records that have one name and hash. */
export function joinEqualRecords(
  profile: InstrProfile,
  options: WarningOptions & { readonly llvmRelease?: number },
): InstrProfile {
  const [maxTraces, maxTraceLength] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  const merger = new ProfileMerger({ maxTraces, maxTraceLength, llvmRelease: options.llvmRelease });
  for (const warning of merger.add(profile, { label: "the same profile" })) options.onWarning?.(warning);
  return merger.finish();
}

function keepRows(profile: InstrProfile, keep: (row: number) => boolean): InstrProfile {
  const { layout } = profile.functions;
  const functions = selectRows(profile.functions, rowsWhere(layout, keep));
  const mentioned = mentionedHashes(functions, profile);
  const stillMentioned =
    mentioned.size === 0 ? [] : rowsWhere(layout, (row) => mentioned.has(layout.nameHashes[row]) && !keep(row));
  return {
    ...profile,
    functions,
    targetNames: [...profile.targetNames, ...stillMentioned.map((row) => nameAt(layout, row))],
  };
}

function mentionedHashes(functions: FunctionTable, { traces }: InstrProfile): Set<bigint> {
  const hashes = new Set(traces.flatMap((trace) => [...trace.nameHashes]));
  forEachCallTarget(functions, (entry) => hashes.add(functions.values.entries[2 * entry]));
  return hashes;
}

function forEachCallTarget({ layout, values }: FunctionTable, visit: (entry: number) => void): void {
  for (let cell = CALL_TARGET; cell < VALUE_KINDS * layout.length; cell += VALUE_KINDS) {
    const end = values.entryStarts[layout.siteStarts[cell + 1]];
    for (let entry = values.entryStarts[layout.siteStarts[cell]]; entry < end; entry++) visit(entry);
  }
}
