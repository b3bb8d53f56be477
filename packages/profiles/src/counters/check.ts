import {
  type FunctionTable,
  type InstrProfile,
  isContextSensitiveHash,
  nameAt,
  profileFormatOf,
  profileVersionOf,
  pseudoCountOf,
  RELEASE_VERSIONS,
} from "@profkit/instrprof-format";
import type { ReleaseRange } from "@profkit/llvm-support";
import { decodeName, FormatError, halvesOf, U64Index } from "@profkit/primitives";
import { type BuildOptions, type Cause, type Findings, type Fit, fitOf } from "../job/fit.js";
import type { LabelledInput } from "../job/job.js";
import { withSeparator } from "../pairing/name-parts.js";
import type { Candidate } from "../pairing/pair-names.js";
import { type BuildPart, readBuild } from "./build.js";
import type { CorrelationOptions } from "./correlator.js";
import { loadCounters } from "./load.js";

type Stale = Findings["stale"][number];

const SHORT_HASH_BITS = 60;

export function checkCounters(input: LabelledInput, options: BuildOptions & CorrelationOptions): Fit {
  const { profile } = loadCounters(input, options);
  const build = readBuild(options);
  const findings = compare(profile, build);
  const causes = [kindCause(profile, build, findings), unreadableCause(input.bytes, build)].flatMap((it) => it ?? []);
  return fitOf({
    ...withOldSpellingApplied(findings, profile),
    causes,
    explainChanges: () => changeCause(input.bytes, build),
  });
}

/** How a profile in memory fits a build, by the very names that the build has. */
export function counterFit(profile: InstrProfile, options: BuildOptions): Fit {
  return fitOf(compare(profile, readBuild(options)));
}

/** The records of all parts of a build, by the hash of their name. One name can have several. */
class BuildIndex {
  private readonly firstRows: U64Index;
  /** For each row, the next with its name, or -1. */
  private readonly nextRows: Int32Array;
  private readonly hashes: BigUint64Array;
  private readonly isProfiled: Uint8Array;
  private readonly parts: readonly BuildPart[];

  constructor(parts: readonly BuildPart[]) {
    const length = parts.reduce((sum, { hashes }) => sum + hashes.length, 0);
    this.parts = parts;
    this.firstRows = new U64Index(length);
    this.nextRows = new Int32Array(length).fill(-1);
    this.hashes = new BigUint64Array(length);
    this.isProfiled = new Uint8Array(length);
    let row = 0;
    for (const { nameHashes, hashes } of parts) {
      const halves = halvesOf(nameHashes);
      this.hashes.set(hashes, row);
      for (let at = 0; at < halves.length; at += 2) this.link(halves[at], halves[at + 1], row++);
    }
  }

  /** Notes that the profile has a name, and tells whether a record of that name takes its hash. */
  claim(low: number, high: number, hash: bigint, shortHash: bigint): "fits" | "changed" | "gone" {
    const first = this.firstRows.get(low, high);
    if (first < 0) return "gone";
    this.isProfiled[first] = 1;
    for (let row = first; row >= 0; row = this.nextRows[row]) {
      if (this.hashes[row] === hash || this.hashes[row] === shortHash) return "fits";
    }
    return "changed";
  }

  /** The functions whose names were not claimed. */
  unclaimed(): Candidate[] {
    const found: Candidate[] = [];
    let first = 0;
    for (const part of this.parts) {
      for (let row = 0; row < part.hashes.length; row++) {
        if (!this.isProfiled[first + row])
          found.push({ name: decodeName(part.nameAt(row)), checksum: part.hashes[row] });
      }
      first += part.hashes.length;
    }
    return found;
  }

  private link(low: number, high: number, row: number): void {
    const first = this.firstRows.add(low, high, row);
    if (first === row) return;
    this.nextRows[row] = this.nextRows[first];
    this.nextRows[first] = row;
    // The first row stands for the name.
    this.isProfiled[row] = 1;
  }
}

function compare({ functions, flags }: InstrProfile, build: readonly BuildPart[]): Findings {
  const { layout } = functions;
  const index = new BuildIndex(build);
  const nameHalves = halvesOf(layout.nameHashes);
  const isSecondRun = flags.contextSensitive && build.some(({ hashes }) => hashes.some(isContextSensitiveHash));
  checkSameRun({ functions, flags }, build);
  const stale: Stale[] = [];
  let [totalWeight, count] = [0n, 0];
  for (let row = 0; row < layout.length; row++) {
    const hash = layout.hashes[row];
    if (flags.contextSensitive && isContextSensitiveHash(hash) !== isSecondRun) continue;
    // From 22 on clang cuts its front-end hashes, but computes them whole to read an older profile.
    const shortHash = flags.ir ? hash : BigInt.asUintN(SHORT_HASH_BITS, hash);
    const status = index.claim(nameHalves[2 * row], nameHalves[2 * row + 1], hash, shortHash);
    const weight = weightOf(functions, row);
    totalWeight += weight;
    count++;
    if (status !== "fits") stale.push({ name: decodeName(nameAt(layout, row)), status, weight, checksum: shortHash });
  }
  const unprofiled = index.unclaimed();
  const other = isSecondRun ? "plain" : "context-sensitive";
  const unknown = flags.contextSensitive
    ? [`The profile's ${other} records need a build with that instrumentation.`]
    : [];
  const found = { kind: "instrumentation", unit: "counts", totalWeight, functions: count, stale, unknown } as const;
  const comparable = flags.ir ? unprofiled : unprofiled.map(withShortHash);
  return { ...found, unprofiled: comparable, listsAll: true, causes: [] };
}

/** The two runs of context-sensitive PGO share no hash, so a build for one cannot tell whether the other's counts fit. */
function checkSameRun(
  { functions, flags }: Pick<InstrProfile, "functions" | "flags">,
  build: readonly BuildPart[],
): void {
  const { hashes } = functions.layout;
  if (!flags.ir || hashes.length === 0) return;
  const isSecondRun = isContextSensitiveHash(hashes[0]);
  const isOfRun = (hash: bigint): boolean => isContextSensitiveHash(hash) === isSecondRun;
  if (!hashes.every(isOfRun) || build.some((part) => part.hashes.some(isOfRun) || part.isIr() === false)) return;
  const [ours, theirs] = isSecondRun
    ? ["-fcs-profile-generate", "-fprofile-generate"]
    : ["-fprofile-generate", "-fcs-profile-generate"];
  throw new FormatError({
    code: "mismatch",
    message: `the profile was made with ${ours}, so a build with ${theirs} cannot tell whether it fits`,
    remedy: `Give a build with ${ours}.`,
  });
}

function withShortHash({ name, checksum = 0n }: Candidate): Candidate {
  return { name, checksum: BigInt.asUintN(SHORT_HASH_BITS, checksum) };
}

/** The sum of a function's counters. A pseudo count is a mark, and weighs nothing. */
function weightOf({ layout, counters }: FunctionTable, row: number): bigint {
  const [start, length] = [layout.counterStarts[row], layout.counterCounts[row]];
  let sum = 0n;
  for (let at = start; at < start + length; at++) sum += counters[at];
  return sum >> 63n !== 0n && pseudoCountOf(counters.subarray(start, start + length)) ? 0n : sum;
}

/** LLVM 18 and later look a static function up as `file;name`, and then as earlier releases spelled it. */
function withOldSpellingApplied(findings: Findings, { flags }: InstrProfile): Findings {
  if (!flags.ir) return findings;
  const unprofiled = new Map(findings.unprofiled.map((each) => [each.name, each]));
  const stale = findings.stale.flatMap((each): Stale | [] => {
    const found = each.status === "gone" && unprofiled.get(withSeparator(each.name, ";"));
    if (!found) return each;
    unprofiled.delete(found.name);
    return found.checksum === each.checksum ? [] : { ...each, status: "changed" };
  });
  return { ...findings, stale, unprofiled: [...unprofiled.values()] };
}

function kindCause(
  { flags }: InstrProfile,
  build: readonly BuildPart[],
  { stale, functions }: Findings,
): Cause | undefined {
  // Reading a binary's symbols takes time, and the two kinds share hardly a hash.
  if (2 * stale.length <= functions || !build.some((part) => part.isIr() === !flags.ir)) return undefined;
  const [ours, theirs] = flags.ir
    ? ["-fprofile-generate", "-fprofile-instr-generate"]
    : ["-fprofile-instr-generate", "-fprofile-generate"];
  return {
    code: "flags",
    message: `other flags: the profile was made with ${ours}, but the build with ${theirs}`,
    remedy: "Instrument the new build as the old one was.",
  };
}

function unreadableCause(bytes: Uint8Array, build: readonly BuildPart[]): Cause | undefined {
  const needed = profileFormatOf(bytes) === "indexed" ? profileVersionOf(bytes).readers?.oldest : undefined;
  const newest = releasesOfBuild(build)?.newest;
  if (needed === undefined || newest === undefined || newest >= needed) return undefined;
  return {
    code: "release",
    message: `another compiler release: the build is of LLVM ${newest} or older, and only ${needed} and later read this file`,
    remedy: "Convert the profile for that release.",
    remedyCode: "convert-for-release",
  };
}

function changeCause(bytes: Uint8Array, build: readonly BuildPart[]): Cause {
  const [ours, theirs] = [releasesOfProfile(bytes), releasesOfBuild(build)];
  const isBefore = (a: ReleaseRange, b: ReleaseRange): boolean => a.newest !== undefined && a.newest < b.oldest;
  if (ours && theirs && (isBefore(ours, theirs) || isBefore(theirs, ours))) {
    return {
      code: "release",
      message: `another compiler release: the profile is of LLVM ${rangeText(ours)}, and the build of ${rangeText(theirs)}`,
      remedy:
        "Releases differ in the control flow that they instrument. Profile with the one that will use the result.",
    };
  }
  return {
    code: "flags",
    message:
      "many functions changed at once, as they do with other flags, such as -O or -D, or another compiler release",
    remedy: "Build with the compiler and the flags that made the profile, or profile again.",
  };
}

// profkit gives one indexed version to the releases that share a raw version.
function releasesOfProfile(bytes: Uint8Array): ReleaseRange | undefined {
  const { writers } = profileVersionOf(bytes);
  const raw = RELEASE_VERSIONS.find(({ release }) => release === writers?.newest)?.raw;
  const newest = RELEASE_VERSIONS.findLast((each) => each.raw === raw)?.release;
  return writers && { oldest: writers.oldest, newest: newest ?? writers.newest };
}

function releasesOfBuild(build: readonly BuildPart[]): ReleaseRange | undefined {
  return build.map((part) => part.releases()).find(Boolean);
}

function rangeText({ oldest, newest }: ReleaseRange): string {
  return newest === undefined ? `${oldest} or later` : oldest === newest ? `${oldest}` : `${oldest} to ${newest}`;
}
