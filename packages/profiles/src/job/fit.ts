import { compareU64, type Diagnostic } from "@profkit/primitives";
import type { NameChange } from "../pairing/name-parts.js";
import { type Candidate, type NamePair, pairNames } from "../pairing/pair-names.js";
import { counted } from "../text/figures.js";
import type { BinaryInput, FinderOption } from "./binaries.js";
import type { JobOptions, OnDiagnostic, ProfileKind } from "./job.js";

/** The options of `check` that every kind of profile takes. */
export interface BuildOptions extends JobOptions, FinderOption {
  /** The new build: a program and its libraries. For counters they are instrumented, or are raw profiles of such. */
  readonly binary: readonly BinaryInput[];
}

/** The option of a merge that carries a profile over to a new build. */
export interface MatchOptions extends JobOptions, FinderOption {
  /** Gives the functions that are unchanged but for their names the names that they have in this build. */
  readonly match?: BuildOptions["binary"];
}

/** How much of a profile still applies to a build, and why the rest does not. */
export interface Fit {
  readonly kind: ProfileKind;
  readonly unit: "counts" | "samples" | "bytes";
  readonly totalWeight: bigint;
  /** The weight that the compiler would not use. */
  readonly staleWeight: bigint;
  /** How many functions the profile has. */
  readonly functions: number;
  /** By falling weight. */
  readonly stale: readonly StaleFunction[];
  /** The build's functions that the profile lacks, by their stored names. Undefined if there is no telling. */
  readonly added: readonly string[] | undefined;
  /** What explains many functions at once, the weightiest first. */
  readonly causes: readonly Cause[];
  /** What these inputs cannot tell, in whole sentences. */
  readonly unknown: readonly string[];
}

/** A function of the profile that the build does not have in that form. */
export interface StaleFunction {
  /** As the profile stores it. */
  readonly name: string;
  /** A `renamed` function is unchanged but for its name. */
  readonly status: "changed" | "gone" | "renamed";
  readonly weight: bigint;
  /** Its name in the build, if that is another. */
  readonly newName?: string;
}

/** A systematic cause of stale functions. */
export interface Cause extends Diagnostic<"source-path" | "crate-hash" | "release" | "flags" | "other-program"> {}

/** What a kind's check found, before names are paired. */
export interface Findings extends Pick<Fit, "kind" | "unit" | "totalWeight" | "functions" | "causes" | "unknown"> {
  readonly stale: readonly (StaleFunction & Candidate)[];
  /** The build's functions that the profile lacks. */
  readonly unprofiled: readonly Candidate[];
  /** Whether the profile would have had them, had they been in its own build. */
  readonly listsAll: boolean;
  /** The cause to name if many functions changed under their own names. */
  explainChanges?(): Cause;
}

const CARRY_OVER = { remedy: "A merge can carry the profile over to the new names.", remedyCode: "match-binary" };
const LINKAGE_NAMES = " A build with -gmlt also needs -fdebug-info-for-profiling.";

const NAME_CAUSES: Readonly<Record<NameChange, Pick<Cause, "code" | "message">>> = {
  "crate-hash": { code: "crate-hash", message: "a new crate hash, as after a change of version, features or rustc" },
  "source-path": { code: "source-path", message: "another source path, which is part of a static function's name" },
  separator: { code: "release", message: "another compiler release: LLVM 18 put `;` for `:` in the names of statics" },
  "unique-names": { code: "flags", message: "other flags: only one build has -funique-internal-linkage-names" },
  "link-suffix": { code: "flags", message: "another suffix from link-time optimization" },
};

// An edit seldom changes the control flow of so many of a program's functions.
const WIDESPREAD_SHARE = 0.25;
const WIDESPREAD_FUNCTIONS = 4;
const UNRELATED_SHARE = 0.9;

/** Finds the functions that are gone under new names, and the causes. */
export function fitOf(findings: Findings): Fit {
  const { kind, unit, totalWeight, functions, unprofiled, unknown } = findings;
  const { pairs, ambiguous } = pairNames(findings.stale.filter(isGone), unprofiled);
  const pairOf = new Map(pairs.map((pair) => [pair.older, pair]));
  const stale = findings.stale.map((each): StaleFunction => {
    const { name, status, weight, newName } = each;
    const pair = pairOf.get(each);
    if (!pair) return { name, status, weight, newName };
    return { name, status: isUnchanged(pair) ? "renamed" : "changed", weight, newName: pair.newer.name };
  });
  stale.sort((a, b) => compareU64(b.weight, a.weight) || (a.name < b.name ? -1 : 1));
  const taken = new Set(stale.flatMap(({ newName }) => newName ?? []));
  const added = findings.listsAll ? unprofiled.flatMap(({ name }) => (taken.has(name) ? [] : name)).sort() : undefined;
  const gone = stale.filter(isGone).length - ambiguous.length;
  const causes = [...findings.causes, ...nameCauses(pairs, kind), ...widespreadCause(findings, stale, gone)];
  const unsure = `${counted(ambiguous.length, "function")} that ${ambiguous.length === 1 ? "is" : "are"} listed as gone may have new names, but several names fit.`;
  const staleWeight = weightOf(stale);
  return {
    kind,
    unit,
    totalWeight,
    staleWeight,
    functions,
    stale,
    added,
    causes,
    unknown: ambiguous.length > 0 ? [...unknown, unsure] : unknown,
  };
}

/** From the old to the new name of each function that is unchanged but for its name. Says what that achieves. */
export function carriedOver(fit: Fit, onDiagnostic: OnDiagnostic): Map<string, string> {
  const renamed = fit.stale.filter(({ status, newName }) => status === "renamed" && newName !== undefined);
  const rest = fit.stale.length - renamed.length;
  const message = `${counted(renamed.length, "function")} got the new build's name`;
  const details = [
    ...(rest > 0 ? [`${counted(rest, "function")} of the profile still ${rest === 1 ? "does" : "do"} not fit.`] : []),
    ...fit.unknown,
  ];
  onDiagnostic({ code: "carried-over", level: "note", message, details });
  return new Map(renamed.map(({ name, newName }) => [name, newName ?? name]));
}

function isGone({ status }: StaleFunction): boolean {
  return status === "gone";
}

function isUnchanged({ older, newer }: NamePair): boolean {
  return older.checksum === undefined || older.checksum === newer.checksum;
}

function weightOf(functions: readonly Pick<StaleFunction, "weight">[]): bigint {
  return functions.reduce((sum, { weight }) => sum + weight, 0n);
}

function nameCauses(pairs: readonly NamePair<StaleFunction>[], kind: ProfileKind): Cause[] {
  const groups = Object.entries(NAME_CAUSES).map(([change, cause]) => {
    const members = pairs
      .filter((pair) => pair.change === change)
      .sort((a, b) => compareU64(b.older.weight, a.older.weight));
    return { cause, members, weight: weightOf(members.map(({ older }) => older)) };
  });
  return groups
    .filter(({ members }) => members.length > 0)
    .sort((a, b) => compareU64(b.weight, a.weight))
    .map(({ cause: { code, message }, members }) => ({
      code,
      message: `${counted(members.length, "function")} got a new name from ${message}`,
      details: [`was ${members[0].older.name}`, `now ${members[0].newer.name}`],
      ...(kind !== "heap" && members.some(isUnchanged) && CARRY_OVER),
    }));
}

function widespreadCause(findings: Findings, stale: readonly StaleFunction[], gone: number): Cause[] {
  const { functions, explainChanges } = findings;
  const changed = stale.filter(({ status }) => status === "changed").length;
  if (gone >= WIDESPREAD_FUNCTIONS && gone >= UNRELATED_SHARE * functions) {
    const message = `the build lacks ${gone === functions ? "all" : "nearly all"} of the profile's functions`;
    return [
      {
        code: "other-program",
        message,
        remedy: `Check that it is the same program, and give its shared libraries too.${findings.kind === "instrumentation" ? "" : LINKAGE_NAMES}`,
      },
    ];
  }
  const isWidespread =
    changed >= WIDESPREAD_SHARE * (functions - gone) &&
    changed >= Math.min(WIDESPREAD_FUNCTIONS, Math.max(functions - gone, 2));
  return explainChanges && isWidespread && findings.causes.length === 0 ? [explainChanges()] : [];
}
