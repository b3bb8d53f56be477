import { canonicalName } from "@profkit/llvm-support";
import { U64_MAX } from "@profkit/primitives";
import { dump } from "js-yaml";
import type { DataAccessProfile, DataAccessRecord } from "../model/heap-profile.js";
import { flowList, keyed } from "./layout.js";
import type { YamlWalker } from "./walker.js";

export function readDataAccessYaml(yaml: YamlWalker): DataAccessProfile {
  let records: DataAccessRecord[] = [];
  let coldSymbols: string[] = [];
  let coldStringHashes: bigint[] = [];
  yaml.mapping("DataAccessProfiles", {
    SampledRecords: () => (records = yaml.list("SampledRecords", () => readRecord(yaml))),
    KnownColdSymbols: () => (coldSymbols = yaml.list("KnownColdSymbols", () => readName(yaml, canonicalName))),
    KnownColdStrHashes: () =>
      (coldStringHashes = yaml.list("KnownColdStrHashes", () => yaml.integer("a hash", U64_MAX))),
  });
  return { records, coldSymbols, coldStringHashes };
}

function readRecord(yaml: YamlWalker): DataAccessRecord {
  const symbols: (string | bigint)[] = [];
  let accessCount = 0n;
  let locations: DataAccessRecord["locations"] = [];
  yaml.mapping("a sampled record", {
    Symbol: () => symbols.push(readName(yaml, canonicalName)),
    Hash: () => symbols.push(yaml.integer("Hash", U64_MAX)),
    AccessCount: () => (accessCount = yaml.integer("AccessCount", U64_MAX)),
    Locations: () => (locations = yaml.list("Locations", () => readLocation(yaml))),
  });
  if (symbols.length !== 1) throw yaml.error("a sampled record needs either Symbol or Hash");
  return { symbol: symbols[0], accessCount, locations };
}

function readLocation(yaml: YamlWalker): { file: string; line: number } {
  const location = { file: "", line: 0 };
  const readers = {
    FileName: () => (location.file = readName(yaml, String)),
    Line: () => (location.line = Number(yaml.integer("Line", 0xffff_ffffn))),
  };
  yaml.mapping("a location", readers, ["FileName"]);
  return location;
}

// An indexed file joins names with the byte 1, and has no way to hold an empty one.
function readName(yaml: YamlWalker, normalize: (name: string) => string): string {
  const name = normalize(yaml.scalar("a name"));
  if (name === "" || name.includes("\x01")) throw yaml.error("a name must not be empty or hold the byte 1");
  return name;
}

export function* dataAccessLines({ records, coldSymbols, coldStringHashes }: DataAccessProfile): Generator<string> {
  yield "DataAccessProfiles:";
  if (records.length > 0) yield "  SampledRecords:";
  for (const { symbol, accessCount, locations } of records) {
    yield `    - ${typeof symbol === "string" ? keyed("Symbol", scalar(symbol)) : keyed("Hash", symbol)}`;
    yield `      ${keyed("AccessCount", accessCount)}`;
    if (locations.length > 0) yield "      Locations:";
    for (const { file, line } of locations) {
      yield `        - ${keyed("FileName", scalar(file))}`;
      yield `          ${keyed("Line", line)}`;
    }
  }
  if (coldSymbols.length > 0) yield "  KnownColdSymbols:";
  for (const symbol of coldSymbols.toSorted()) yield `    - ${scalar(symbol)}`;
  if (coldStringHashes.length > 0) yield flowList("  ", "KnownColdStrHashes", coldStringHashes.map(String));
}

// Names with odd characters get double quotes, within which the library escapes control characters.
function scalar(name: string): string {
  if (/^[A-Za-z_.][\w.-]*$/.test(name)) return name;
  return dump(name, {
    forceQuotes: true,
    quoteStyle: /^[ -~]*$/.test(name) ? "single" : "double",
    lineWidth: -1,
  }).trimEnd();
}
