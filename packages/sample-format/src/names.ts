import { nameHash } from "@profkit/llvm-support";
import { NO_CALLERS, type SampleProfile, type Samples, sharedDepth, visitSamples } from "./model.js";
import { normalizeFunctions } from "./normalize.js";

const UNIQUE_SUFFIX = ".__uniq.";

/** Every name in a profile's contexts, functions, inlinees and call targets. */
export function distinctNames({ functions }: SampleProfile): Set<string> {
  const names = new Set<string>();
  const collect = ({ name, body, vtables }: Samples): void => {
    names.add(name);
    for (const { targets } of body) for (const target of targets) names.add(target.name);
    if (vtables) for (const vtable of vtables) names.add(vtable.name);
  };
  let previous = NO_CALLERS;
  for (const samples of functions) {
    const { callers } = samples;
    for (let depth = sharedDepth(callers, previous); depth < callers.length; depth++) names.add(callers[depth].name);
    previous = callers;
    visitSamples(samples, collect);
  }
  return names;
}

/** Whether some name has the suffix of `-funique-internal-linkage-names`. */
export function hasUniqueSuffix(names: Iterable<string>): boolean {
  for (const name of names) if (name.includes(UNIQUE_SUFFIX)) return true;
  return false;
}

/** A copy of a profile with each name replaced by its hash. */
export function withHashedNames(profile: SampleProfile): SampleProfile {
  if (profile.md5Names) return profile;
  const names = distinctNames(profile);
  const hashed = renamed(profile, new Map(Array.from(names, (name) => [name, hashText(name)])));
  return { ...hashed, md5Names: true, uniqueSuffixes: hasUniqueSuffix(names) };
}

/** A copy of a profile with functions, inlinees, callers and call targets renamed. Those that then coincide add up. */
export function renameSamples(profile: SampleProfile, newNames: ReadonlyMap<string, string>): SampleProfile {
  const stored = profile.md5Names
    ? new Map(Array.from(newNames, ([from, to]) => [hashText(from), hashText(to)]))
    : newNames;
  return {
    ...renamed(profile, stored),
    symbols: profile.symbols.map((name) => newNames.get(name) ?? name),
    ...(profile.symbolHashes && { symbolHashes: renamedHashes(profile.symbolHashes, newNames) }),
  };
}

function renamedHashes(hashes: readonly bigint[], newNames: ReadonlyMap<string, string>): bigint[] {
  const newHashes = new Map(Array.from(newNames, ([from, to]) => [nameHash(from), nameHash(to)]));
  return hashes.map((hash) => newHashes.get(hash) ?? hash);
}

export function hashText(name: string): string {
  return `${nameHash(name)}`;
}

function renamed(profile: SampleProfile, newNames: ReadonlyMap<string, string>): SampleProfile {
  const rename = <T extends { name: string }>(item: T): T => ({ ...item, name: newNames.get(item.name) ?? item.name });
  const renameAll = <T extends Samples>(samples: T): T => ({
    ...rename(samples),
    body: samples.body.map((sample) => ({ ...sample, targets: sample.targets.map(rename) })),
    inlinees: samples.inlinees.map(renameAll),
    ...(samples.vtables && { vtables: samples.vtables.map(rename) }),
  });
  const functions = profile.functions.map((entry) => ({ ...renameAll(entry), callers: entry.callers.map(rename) }));
  return { ...profile, functions: normalizeFunctions(functions) };
}
