import { nameHash } from "@profkit/llvm-support";
import { decodeText, encodeText, halvesOf, U64Index } from "@profkit/primitives";
import {
  CALL_TARGET,
  type FunctionRecord,
  type FunctionTable,
  functionAt,
  hasSites,
  rowsWhere,
  sitesAt,
  VALUE_KINDS,
} from "./function-table.js";
import { ProfileMerger } from "./merge/merger.js";
import type { InstrProfile } from "./profile.js";
import { TableBuilder } from "./table-builder.js";
import type { WarningOptions } from "./warnings.js";

/** The profile with only the records for which `keep` holds. */
export function filterFunctions(profile: InstrProfile, keep: (record: FunctionRecord) => boolean): InstrProfile {
  return keepRows(profile, (row) => keep(functionAt(profile.functions, row)));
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
  const newHashes = new Map([...newNames].map(([from, to]) => [nameHash(from), nameHash(to)]));
  const rehash = (hash: bigint): bigint => newHashes.get(hash) ?? hash;
  const rename = (name: Uint8Array): Uint8Array => encodeText(newNames.get(decodeText(name)) ?? name);
  const entries = values.entries.slice();
  for (let cell = CALL_TARGET; cell < VALUE_KINDS * layout.length; cell += VALUE_KINDS) {
    const [start, end] = [layout.siteStarts[cell], layout.siteStarts[cell + 1]].map((site) => values.entryStarts[site]);
    for (let entry = start; entry < end; entry++) entries[2 * entry] = rehash(entries[2 * entry]);
  }
  const renamed: InstrProfile = {
    ...profile,
    functions: {
      ...profile.functions,
      layout: { ...layout, names: layout.names.map(rename), nameHashes: layout.nameHashes.map(rehash) },
      values: { ...values, entries },
    },
    traces: profile.traces.map((trace) => ({ ...trace, nameHashes: trace.nameHashes.map(rehash) })),
    targetNames: profile.targetNames.map(rename),
  };
  return joinEqualRecords(renamed, options);
}

/** Adds up the records that have one name and hash. */
export function joinEqualRecords(profile: InstrProfile, options: WarningOptions): InstrProfile {
  const merger = new ProfileMerger({ maxTraces: Number.POSITIVE_INFINITY, maxTraceLength: Number.POSITIVE_INFINITY });
  for (const warning of merger.add(profile, { label: "the same profile" })) options.onWarning?.(warning);
  return merger.finish();
}

function keepRows(profile: InstrProfile, keep: (row: number) => boolean): InstrProfile {
  const { layout } = profile.functions;
  const functions = new TableBuilder().copyRows(profile.functions, rowsWhere(layout, keep)).finish();
  const mentioned = mentionedHashes(functions, profile);
  const stillMentioned =
    mentioned.size === 0 ? [] : rowsWhere(layout, (row) => mentioned.has(layout.nameHashes[row]) && !keep(row));
  return {
    ...profile,
    functions,
    targetNames: [...profile.targetNames, ...stillMentioned.map((row) => layout.names[row])],
  };
}

function mentionedHashes(functions: FunctionTable, { traces }: InstrProfile): Set<bigint> {
  const hashes = new Set(traces.flatMap((trace) => [...trace.nameHashes]));
  for (let row = 0; row < functions.layout.length; row++) {
    if (!hasSites(functions.layout, row)) continue;
    for (const { value } of sitesAt(functions, row, CALL_TARGET).flat()) hashes.add(value);
  }
  return hashes;
}
