import type { Binary } from "@profkit/binary";
import { nameHash } from "@profkit/llvm-support";
import { withInput } from "@profkit/primitives";
import { openProbes } from "@profkit/pseudo-probe";
import { distinctNames, SAMPLE_ATTRIBUTES, type SampleProfile, type Samples } from "@profkit/sample-format";
import { findStaleFunctions } from "@profkit/sample-profile";
import { openEach } from "../job/binaries.js";
import { type BuildOptions, type Cause, type Findings, type Fit, fitOf } from "../job/fit.js";
import { type LabelledInput, progressOf } from "../job/job.js";
import { placedFunctions, placeKey } from "../job/source-places.js";
import type { Candidate } from "../pairing/pair-names.js";
import { loadSamples } from "./load.js";

/** What is found by probes or by lines. `functionsOfBuild` need not leave out those that the profile has. */
type Compared = Pick<Findings, "totalWeight" | "functions" | "stale" | "causes" | "unknown"> & {
  readonly functionsOfBuild: readonly Candidate[];
};

const RENUMBERED: Cause = {
  code: "release",
  message: "another compiler release: LLVM 19 renumbered the probes, and only one side is of 19 or later",
  remedy: "Record a profile with the compiler that will use it.",
};
const MANY_CHANGES: Cause = {
  code: "flags",
  message: "many functions changed at once, as they do with other flags, such as -O or -D, or another compiler release",
  remedy: "Build with the compiler and the flags that made the profile, or profile again.",
};
const NO_CHECKSUMS =
  "A profile of lines has no checksums. A function counts as changed where a sampled line has no code now; samples that now fall on another line's code go unseen.";
const NO_SYMBOL_LIST = "The profile has no symbol list, so a new function cannot be told from one that had no samples.";
const HASHED_NAMES = "The profile has only hashes of names, so a function that was renamed may be listed as gone.";
// Line 0, and a line before the function's first, wrap around. They say nothing of an edit.
const FIRST_NEGATIVE_OFFSET = 0x8000;

export function checkSamples(input: LabelledInput, options: BuildOptions): Fit {
  const { profile } = loadSamples(input, options);
  return withInput(input.label, () => sampleFit(profile, options));
}

/** How a profile in memory fits a build. */
export function sampleFit(profile: SampleProfile, options: BuildOptions): Fit {
  const binaries = openEach(options.binary, options);
  const { functionsOfBuild, unknown, ...found } = (profile.probeBased ? byProbes : byLines)(profile, binaries, options);
  const known = new Set([...distinctNames(profile), ...profile.symbols]);
  const isKnown = ({ name }: Candidate): boolean =>
    known.has(name) || (profile.md5Names && known.has(`${nameHash(name)}`));
  const listsAll = profile.symbols.length > 0;
  return fitOf({
    ...found,
    kind: "sample",
    unit: "samples",
    unprofiled: functionsOfBuild.filter((each) => !isKnown(each)),
    listsAll,
    unknown: [...unknown, ...(listsAll ? [] : [NO_SYMBOL_LIST]), ...(profile.md5Names ? [HASHED_NAMES] : [])],
    explainChanges: () => MANY_CHANGES,
  });
}

function byProbes(profile: SampleProfile, binaries: readonly Binary[], options: BuildOptions): Compared {
  const onProgress = progressOf(options, "probes");
  const functionsOfBuild = new Map<string, Candidate>();
  const readers = binaries.map(({ path, object }) =>
    withInput(path, () => {
      const reader = openProbes(object, { onProgress });
      const table = reader.descriptors();
      for (const [row, checksum] of table.checksum.entries())
        functionsOfBuild.set(table.name(row), { name: table.name(row), checksum });
      return reader;
    }),
  );
  const { stale, functions, totalWeight, renumberedIn } = findStaleFunctions(readers, profile);
  return {
    totalWeight,
    functions,
    // Names are paired one way for all kinds, so a rename that was found here is found again.
    stale: stale.map(({ name, status, weight, oldChecksum: checksum }) => ({
      name,
      weight,
      checksum,
      status: status === "changed" ? status : "gone",
    })),
    functionsOfBuild: [...functionsOfBuild.values()],
    causes: renumberedIn ? [RENUMBERED] : [],
    unknown: [],
  };
}

function byLines(profile: SampleProfile, binaries: readonly Binary[], options: BuildOptions): Compared {
  const rename = profile.uniqueSuffixes ? undefined : (name: string): string => name.replace(/\.__uniq\.\d+/, "");
  const build = placedFunctions(binaries, { withColumns: false, rename }, options);
  const placesByName = new Map<string, Set<number> | undefined>();
  const lost = new Map<string, bigint>();
  let totalWeight = 0n;
  // What lies below a place that is lost goes with it, and is charged to the same function.
  const visit = ({ name, body, inlinees }: Samples, lostIn: string | undefined): void => {
    if (!placesByName.has(name))
      placesByName.set(name, build.get(profile.md5Names ? BigInt(name) : nameHash(name))?.places);
    const places = placesByName.get(name);
    const ownerAt = (line: number): string | undefined =>
      places && (line >= FIRST_NEGATIVE_OFFSET || places.has(placeKey(line, 0))) ? lostIn : (lostIn ?? name);
    if (!places) lost.set(name, lost.get(name) ?? 0n);
    for (const { line, count } of body) {
      const owner = count > 0n ? ownerAt(line) : undefined;
      totalWeight += count;
      if (owner !== undefined) lost.set(owner, (lost.get(owner) ?? 0n) + count);
    }
    for (const inlinee of inlinees) {
      if (!(inlinee.attributes & SAMPLE_ATTRIBUTES.duplicatedIntoBase)) visit(inlinee, ownerAt(inlinee.line));
    }
  };
  for (const samples of profile.functions) visit(samples, undefined);
  return {
    totalWeight,
    functions: placesByName.size,
    stale: Array.from(lost, ([name, weight]) => ({
      name,
      weight,
      status: placesByName.get(name) ? "changed" : "gone",
    })),
    functionsOfBuild: Array.from(build.values(), ({ name }) => ({ name })),
    causes: [],
    unknown: [NO_CHECKSUMS],
  };
}
