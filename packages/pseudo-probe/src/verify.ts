import { nameHash } from "@profkit/llvm-support";
import { rowsWhere } from "./columns.js";
import type { Directory, ProbeCounts } from "./directory.js";
import type { SymbolTable } from "./function-symbols.js";
import { SENTINEL } from "./kernel-constants.js";
import { type Placement, Unanchored } from "./placement.js";
import type { Functions } from "./probed-functions.js";
import { forEachBatch } from "./record-decoder.js";

const FINDINGS: Readonly<Record<FindingKind, Pick<Finding, "severity" | "message" | "remedy">>> = {
  "missing-symbol": {
    severity: "error",
    message: "functions whose probes have no address, because their symbol is missing",
    remedy: "From clang 16 on, probes count from function symbols. Use the unstripped binary or its debug file.",
  },
  "ambiguous-symbol": {
    severity: "error",
    message: "functions whose probes have no address, because several symbols have their name",
    remedy: "Build without -fno-unique-internal-linkage-names.",
  },
  "outside-function": {
    severity: "error",
    message: "functions with probes outside their code",
    remedy: "Check that the symbols are this build's, and that no function is split over sections.",
  },
  "split-function": {
    severity: "warning",
    message: "parts of split functions, whose probes clang 16 to 21 put at wrong addresses",
    remedy: "Build the profiled binary without -fsplit-machine-functions and -fbasic-block-sections.",
  },
  "missing-descriptor": {
    severity: "warning",
    message: "functions with no descriptor, on which llvm-profgen can crash",
    remedy: "Build without -mllvm -hot-cold-split, and keep .pseudo_probe_desc when stripping.",
  },
  "conflicting-checksums": {
    severity: "warning",
    message: "functions with several checksums, whose profile will be stale for some copies",
    remedy: "Give each function one definition, and compile all its copies with the same compiler and flags.",
  },
  "shared-name": {
    severity: "warning",
    message: "names that several functions have, whose samples a profile cannot tell apart",
    remedy: "Build without -fno-unique-internal-linkage-names.",
  },
  "lost-inline-context": {
    severity: "warning",
    message: "functions whose probes lie in another function's code with no inline context",
    remedy: "Build with -g or -gline-tables-only. If you did, the optimizer dropped these locations, as it does some.",
  },
  "mixed-forms": {
    severity: "warning",
    message: "functions from clang 15 or earlier among newer ones, a mix that LLVM's tools misread",
    remedy: "Build all objects with one compiler.",
  },
  "unchecked-addresses": {
    severity: "warning",
    message: "functions whose addresses were not checked, because the file has no symbol table",
    remedy: "Use the unstripped binary or its debug file.",
  },
};

/** The faults that verifying can find in sections that decode. */
export type FindingKind =
  | "missing-symbol"
  | "ambiguous-symbol"
  | "outside-function"
  | "split-function"
  | "missing-descriptor"
  | "conflicting-checksums"
  | "shared-name"
  | "lost-inline-context"
  | "mixed-forms"
  | "unchecked-addresses";

/** One kind of fault, with the functions that have it. */
export interface Finding {
  readonly kind: FindingKind;
  readonly severity: "error" | "warning";
  /** A plural noun phrase that says what `count` counts. */
  readonly message: string;
  readonly remedy: string;
  readonly count: number;
  /** The mangled names of the first ten. */
  readonly examples: readonly string[];
}

/** The result of decoding and checking everything. Errors come before warnings. */
export interface Verification extends ProbeCounts {
  readonly findings: readonly Finding[];
}

const MAX_EXAMPLES = 10;
const DOT = 0x2e;
// Not `.cold.N`: those are whole functions that an earlier pass outlined, with records of their own.
const SPLIT_PART = /\.(cold|__part\.\d+)$/;

export function verify(placement: Placement, functions: Functions): Verification {
  const { directory, index } = placement;
  const { symbols } = index;
  const records = directory.select();
  const withProbes = records.filter((record) => directory.records.probeCount[record] > 0);
  const functionOf = (record: number): number => functions.find(directory.records.guid[record]);
  const recordName = (record: number): string => functions.name(functionOf(record));
  const symbolName = (symbol: number): string => symbols.name(symbol);
  const anchored = (how: number): number[] => withProbes.filter((record) => placement.symbol[record] === how);
  const relative = withProbes.filter((record) => placement.symbol[record] >= 0);
  const absolute = anchored(Unanchored.absolute);
  const misplaced = findMisplaced(directory, symbols, symbols.isComplete ? absolute : [], recordName);
  const outside = relative.filter((record) => !placement.fits(record, placement.symbol[record]));
  const { descriptors, descriptor } = functions;
  const isGuest = (record: number): boolean => {
    const described = directory.records.anchorKind[record] === SENTINEL ? descriptor[functionOf(record)] : -1;
    return (
      described >= 0 && !haveOneStem(descriptors.nameBytes(described), symbols.nameBytes(placement.symbol[record]))
    );
  };
  const ofRecords = (kind: FindingKind, found: readonly number[]): Finding => {
    const rows = new Set(found.map(functionOf));
    return finding(kind, [...rows], (row) => functions.name(row));
  };
  const conflicting = [...descriptors.otherChecksums.keys()].filter(
    (row) => functions.find(descriptors.guid[row]) >= 0,
  );
  const findings = [
    ofRecords("missing-symbol", anchored(Unanchored.missingSymbol)),
    ofRecords("ambiguous-symbol", anchored(Unanchored.ambiguousSymbol)),
    ofRecords("outside-function", [...outside, ...misplaced.outside]),
    finding("split-function", relative.length > 0 ? splitParts(placement, relative) : [], symbolName),
    finding(
      "missing-descriptor",
      rowsWhere(functions.length, (row) => descriptor[row] < 0),
      (row) => functions.name(row),
    ),
    finding("conflicting-checksums", conflicting, (row) => descriptors.name(row)),
    finding("shared-name", sharedNames(placement, functions), symbolName),
    ofRecords("lost-inline-context", [...relative.filter(isGuest), ...misplaced.guests]),
    ofRecords("mixed-forms", relative.length > 0 ? absolute : []),
    ofRecords("unchecked-addresses", symbols.isComplete ? [] : absolute),
  ];
  return { ...directory.count(records), findings: findings.filter(({ count }) => count > 0) };
}

function finding(kind: FindingKind, rows: readonly number[], nameOf: (row: number) => string): Finding {
  return { kind, ...FINDINGS[kind], count: rows.length, examples: rows.slice(0, MAX_EXAMPLES).map(nameOf) };
}

/** A name without the suffixes of its clones and parts: `.llvm.N`, `.cold`, `.resume`, and BOLT's `/1`. */
function stemOf(name: string): string {
  return name.split(/[./]/, 1)[0];
}

function haveOneStem(a: Uint8Array, b: Uint8Array): boolean {
  const endsStem = (byte: number | undefined): boolean => byte === undefined || byte === DOT;
  let at = 0;
  while (a[at] === b[at] && !endsStem(a[at])) at++;
  return endsStem(a[at]) && endsStem(b[at]);
}

/** The symbols of split parts that no record counts from. */
function splitParts({ index: { symbols }, symbol }: Placement, relative: readonly number[]): number[] {
  const isAnchor = new Uint8Array(symbols.length);
  for (const record of relative) isAnchor[symbol[record]] = 1;
  const parts = rowsWhere(symbols.length, (row) => !isAnchor[row] && SPLIT_PART.test(symbols.name(row)));
  if (parts.length === 0) return parts;
  // GCC's objects, such as libstdc++.a, have cold parts too, but no probes.
  const probed = new Set(relative.map((record) => symbols.name(symbol[record])));
  return parts.filter((row) => probed.has(symbols.name(row).replace(SPLIT_PART, "")));
}

function sharedNames({ index }: Placement, functions: Functions): number[] {
  const { symbols, namesakes } = index;
  const hasSeveralBodies = (rows: number[]): boolean =>
    rows.some((row) => symbols.address[row] !== symbols.address[rows[0]]);
  return [...namesakes]
    .filter(
      ([first, rows]) =>
        hasSeveralBodies(rows) && functions.descriptor[functions.find(nameHash(symbols.nameBytes(first)))] >= 0,
    )
    .map(([first]) => first);
}

interface Misplaced {
  /** Records with a probe in no function at all. */
  readonly outside: number[];
  /** Records with a probe in a function of another name. */
  readonly guests: number[];
}

/** Checks records of the absolute form, which name no symbol and may lie in several parts. */
function findMisplaced(
  directory: Directory,
  symbols: SymbolTable,
  records: readonly number[],
  recordName: (record: number) => string,
): Misplaced {
  const misplaced: Misplaced = { outside: [], guests: [] };
  if (records.length === 0) return misplaced;
  const stemsAt = new Map<bigint, Set<string>>();
  symbols.address.forEach((address, row) => {
    stemsAt.set(address, (stemsAt.get(address) ?? new Set<string>()).add(stemOf(symbols.name(row))));
  });
  const { anchor, lowest, probeCount } = directory.records;
  forEachBatch(directory, records, ({ offset }, members) => {
    let row = 0;
    for (const record of members) {
      const stem = stemOf(recordName(record));
      const isOwn = (symbol: number): boolean => stemsAt.get(symbols.address[symbol])?.has(stem) ?? false;
      const offsets = offset.subarray(row, row + probeCount[record]).sort();
      const hosts = hostsOf(symbols, anchor[record] + BigInt(lowest[record]), offsets);
      if (hosts.includes(-1)) misplaced.outside.push(record);
      else if (!hosts.every(isOwn)) misplaced.guests.push(record);
      row += probeCount[record];
    }
  });
  return misplaced;
}

/** The functions that hold some rising addresses, with -1 for an address in none. */
function hostsOf(symbols: SymbolTable, start: bigint, offsets: Uint32Array): number[] {
  const hosts: number[] = [];
  let hostEnd = -1;
  for (const offset of offsets) {
    if (offset <= hostEnd) continue;
    const address = start + BigInt(offset);
    const inside = symbols.containing(address);
    const host = inside < 0 ? symbols.containing(address - 1n) : inside;
    hosts.push(host);
    if (host < 0) break;
    hostEnd = Number(symbols.address[host] - start) + symbols.byteLength[host];
  }
  return hosts;
}
