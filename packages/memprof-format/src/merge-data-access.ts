import { FormatError, U64_MAX } from "@profkit/primitives";
import type { DataAccessProfile, DataAccessRecord } from "./model/heap-profile.js";

/** The weighted sum of data-access profiles. A symbol stays known as cold unless some input saw it accessed. */
export function mergeDataAccess(
  totals: DataAccessProfile | undefined,
  added: DataAccessProfile,
  weight: bigint,
): DataAccessProfile {
  const records = new Map(totals?.records.map((record) => [record.symbol, record]));
  for (const record of added.records) records.set(record.symbol, addRecord(records.get(record.symbol), record, weight));
  const stillCold = <Key extends string | bigint>(a: readonly Key[] = [], b: readonly Key[]): Key[] =>
    [...new Set([...a, ...b])].filter((key) => !records.get(key)?.accessCount);
  return {
    records: [...records.values()],
    coldSymbols: stillCold(totals?.coldSymbols, added.coldSymbols),
    coldStringHashes: stillCold(totals?.coldStringHashes, added.coldStringHashes),
  };
}

function addRecord(total: DataAccessRecord | undefined, added: DataAccessRecord, weight: bigint): DataAccessRecord {
  const accessCount = (total?.accessCount ?? 0n) + added.accessCount * weight;
  if (accessCount > U64_MAX) {
    throw new FormatError({ code: "limit", message: `the access count of ${added.symbol} would pass 64 bits` });
  }
  const locations = [...(total?.locations ?? []), ...added.locations];
  const distinct = new Map(locations.map((location) => [`${location.line}:${location.file}`, location]));
  return { symbol: added.symbol, accessCount, locations: [...distinct.values()] };
}
