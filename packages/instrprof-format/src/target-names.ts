import { nameHashes } from "@profkit/llvm-support";
import { decodeName, halvesOf, U64Index } from "@profkit/primitives";
import { nameAt } from "./layout.js";
import type { InstrProfile } from "./profile.js";

type NameFinder = (hash: bigint) => Uint8Array | undefined;

/** Makes a function that names the hashes in a profile's value sites and traces. */
export function targetNamer(profile: InstrProfile): (hash: bigint) => string | undefined {
  const find = nameFinder(profile);
  return (hash: bigint): string | undefined => {
    const name = find(hash);
    return name && decodeName(name);
  };
}

/** The names are indexed when the first is asked for. */
export function nameFinder(profile: InstrProfile): NameFinder {
  let find: NameFinder | undefined;
  return (hash: bigint): Uint8Array | undefined => {
    find ??= indexNames(profile);
    return find(hash);
  };
}

function indexNames({ functions: { layout }, vtableNames, targetNames }: InstrProfile): NameFinder {
  const others = [...vtableNames, ...targetNames];
  const rows = indexHashes(layout.nameHashes);
  const otherRows = indexHashes(nameHashes(others));
  return (hash: bigint): Uint8Array | undefined => {
    const row = rows.find(hash);
    return row >= 0 ? nameAt(layout, row) : others[otherRows.find(hash)];
  };
}

/** From each hash to the first row that has it. */
export function indexHashes(hashes: BigUint64Array): U64Index {
  const halves = halvesOf(hashes);
  const rows = new U64Index(hashes.length);
  for (let row = 0; row < hashes.length; row++) rows.add(halves[2 * row], halves[2 * row + 1], row);
  return rows;
}
