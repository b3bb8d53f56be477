import { dirname, win32 } from "node:path";
import { counted, formatCount } from "../text/figures.js";
import type { ShardReport } from "./shard-reports.js";

/** A distinct file that was merged. */
export interface MergedFile {
  readonly path: string;
  /** Set where a gate needs proof that the file is a shard's. */
  readonly sha256: string | undefined;
}

/** An earlier merge whose report was among the inputs. */
export interface Shard {
  /** The name that it was given; or else its output's or, if others share that, its report's path. */
  readonly name: string;
  readonly report: string;
  /** The input that is its output, if that was merged. */
  readonly profile?: string;
  readonly outputSha256?: string;
  /** The report of another merged input, a total, that holds this shard already. */
  readonly alsoIn?: string;
  readonly runs: number;
  readonly skippedRuns: number;
  /** Why it failed, if it did. */
  readonly error?: string;
}

const LISTED = 8;

/** Finds each report's output among the merged files: by its digest where both have one, and else by its name. */
export function pairShards(reports: readonly ShardReport[], merged: readonly MergedFile[]): Shard[] {
  const profiles = new Map<ShardReport, MergedFile>();
  const free = new Set(merged);
  // Shards can have equal outputs, or equal names in folders of their own, so the likeliest pairs are made first.
  for (const isLikely of [hasPlaceOf, (report: ShardReport, file: MergedFile) => hasNameOf(report, file), () => true]) {
    for (const report of reports.filter((each) => !profiles.has(each))) {
      const file = [...free].find((each) => isOutputOf(report, each) && isLikely(report, each));
      if (!file) continue;
      profiles.set(report, file);
      free.delete(file);
    }
  }
  const totals = [...profiles.keys()].filter(({ parts }) => parts.length > 0);
  const stems = reports.map(({ output }) => win32.parse(output).name);
  return reports.map((report, index) => {
    const { shard, path, outputSha256, runs, skippedRuns, error } = report;
    const isUnique = stems.indexOf(stems[index]) === stems.lastIndexOf(stems[index]);
    const name = shard ?? (isUnique && report.output !== "-" ? stems[index] : path);
    const alsoIn = totals.find((total) => total !== report && holds(total, report))?.path;
    return { name, report: path, profile: profiles.get(report)?.path, outputSha256, alsoIn, runs, skippedRuns, error };
  });
}

function holds({ parts }: ShardReport, { shard, outputSha256 }: ShardReport): boolean {
  const isNamedAlike = (name: unknown): boolean => shard === undefined || name === shard;
  return (
    outputSha256 !== undefined && parts.some((part) => part.outputSha256 === outputSha256 && isNamedAlike(part.name))
  );
}

function isOutputOf(report: ShardReport, file: MergedFile): boolean {
  return report.outputSha256 && file.sha256 ? report.outputSha256 === file.sha256 : hasNameOf(report, file);
}

// The shard may have run on Windows, whose rules take both kinds of slash.
function hasNameOf({ output }: ShardReport, { path }: MergedFile): boolean {
  return win32.basename(output) === win32.basename(path);
}

function hasPlaceOf(report: ShardReport, file: MergedFile): boolean {
  return hasNameOf(report, file) && dirname(report.path) === dirname(file.path);
}

/** What is wrong with the shards that came, if anything is. */
export function shardFaults(shards: readonly Shard[]): string[] {
  return shards.flatMap(({ name, report, profile, alsoIn, error }, index) => {
    if (error !== undefined) return `shard ${name} failed: ${error}`;
    if (profile === undefined)
      return `shard ${name} has a report, ${report}, but the profile that it describes was not merged`;
    if (alsoIn !== undefined) return `shard ${name} counts twice: the total that ${alsoIn} describes holds it already`;
    const first = shards.findIndex((other) => other.name === name);
    return first < index ? `shard ${name} came twice, in ${shards[first].report} and ${report}` : [];
  });
}

/** Says which of the expected shards did not come, if any. */
export function missingShards(shards: readonly Shard[], expected: number | readonly string[]): string | undefined {
  const names = shards.map(({ name }) => name);
  const isCount = typeof expected === "number";
  const missing = isCount ? missingNumbers(names, expected) : expected.filter((name) => !names.includes(name));
  if (isCount ? names.length >= expected : missing.length === 0) return undefined;
  const got = `expected ${counted(isCount ? expected : expected.length, "shard")}, but got ${names.length > 0 ? listed(names) : "no shard's report"}`;
  if (missing.length === 0) return got;
  return `${missing.length === 1 ? `shard ${missing[0]} is` : `shards ${listed(missing)} are`} missing: ${got}`;
}

/** The shards with the fewest runs, for a message. */
export function runsByShard(shards: readonly Shard[]): string {
  return listed(shards.toSorted((a, b) => a.runs - b.runs).map(({ name, runs }) => `${name} has ${formatCount(runs)}`));
}

/** If the names differ only in one number, which counts from 0 or 1, the names that the other shards would have. */
function missingNumbers(names: readonly string[], count: number): string[] {
  const split = names.map((name) => name.split(/(\d+)/));
  const [parts = []] = split;
  const varying = parts.findIndex((part, at) => split.some((other) => other[at] !== part));
  const at = names.length === 1 && parts.length === 3 ? 1 : varying;
  const nameFor = (number: number): string => {
    const width = Math.min(...split.map((each) => each[at].length));
    const isPadded = split.some((each) => /^0./.test(each[at]));
    return parts.with(at, `${number}`.padStart(isPadded ? width : 0, "0")).join("");
  };
  if (at % 2 !== 1 || split.some((each) => each.length !== parts.length)) return [];
  const first = names.includes(nameFor(0)) ? 0 : 1;
  const all = Array.from({ length: count }, (_, index) => nameFor(first + index));
  return names.every((name) => all.includes(name)) ? all.filter((name) => !names.includes(name)) : [];
}

function listed(items: readonly string[]): string {
  const more = items.length > LISTED ? ` and ${formatCount(items.length - LISTED)} more` : "";
  return items.slice(0, LISTED).join(", ") + more;
}
