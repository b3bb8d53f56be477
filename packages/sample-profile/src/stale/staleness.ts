import { nameHash } from "@profkit/llvm-support";
import { compareU64, FormatError } from "@profkit/primitives";
import type { DescriptorTable, ProbeReader } from "@profkit/pseudo-probe";
import type { SampleProfile, Samples } from "@profkit/sample-format";
import { compareText } from "@profkit/sample-format";
import { callCountOf, haveSameShape, showsNewNumbering, withNewNumbering } from "./numbering.js";

/** A function that a profile, or an older binary, has in a form that the binary no longer has. */
export interface StaleFunction {
  /** Mangled; a hash in decimal if it is gone and the profile has only hashes. */
  readonly name: string;
  /** `renamed` is a static function whose `.__uniq.N` changed, as it does with the path of its source file. */
  readonly status: "changed" | "gone" | "renamed";
  readonly oldChecksum: bigint;
  readonly newChecksum: bigint | undefined;
  readonly newName: string | undefined;
  /** Its counts and those of the inlinees inside it that are not stale themselves. For an older binary, 1. */
  readonly weight: bigint;
}

/** How well a profile, or an older binary, fits a binary. */
export interface Staleness {
  /** By falling weight. */
  readonly stale: readonly StaleFunction[];
  /** How many functions were compared. */
  readonly functions: number;
  readonly staleWeight: bigint;
  readonly totalWeight: bigint;
  /** Set if the two lie on either side of LLVM 19, which renumbered probes: the side that is from 19 or later. */
  readonly renumberedIn: "binary" | "reference" | undefined;
}

/** One version of a function in the profile or the older binary. */
interface Version {
  readonly name: string;
  readonly guid: bigint;
  readonly checksum: bigint;
  /** The row of the binary's descriptor, or -1. */
  readonly row: number;
  readonly isStale: boolean;
  weight: bigint;
}

const UNIQUE_NUMBER = /\.__uniq\.\d+/;

/** Finds the functions whose checksum has changed, or that are gone: the test that clang makes, with no compiler. */
export function findStaleFunctions(binary: ProbeReader, reference: SampleProfile | ProbeReader): Staleness {
  const descriptors = binary.descriptors();
  const versions = new Versions(descriptors);
  const newInReference = "decode" in reference ? versions.addBinary(reference) : versions.addProfile(reference);
  const all = versions.all();
  const successors = renamedStatics(descriptors, all);
  const stale = all
    .filter(({ isStale }) => isStale)
    .map((version) => describe(version, descriptors, successors))
    .sort((a, b) => compareU64(b.weight, a.weight) || compareText(a.name, b.name));
  const sum = (list: readonly { weight: bigint }[]): bigint => list.reduce((total, { weight }) => total + weight, 0n);
  const renumberedIn = findRenumbering(binary, all, newInReference);
  return { stale, functions: all.length, staleWeight: sum(stale), totalWeight: sum(all), renumberedIn };
}

type NewNumbering = (guids: readonly bigint[]) => ReadonlySet<bigint>;

class Versions {
  private readonly descriptors: DescriptorTable;
  private readonly byName = new Map<string, Version[]>();

  constructor(descriptors: DescriptorTable) {
    this.descriptors = descriptors;
  }

  all(): Version[] {
    return [...this.byName.values()].flat();
  }

  addBinary(older: ProbeReader): NewNumbering {
    const table = older.descriptors();
    for (let row = 0; row < table.length; row++)
      this.versionOf(table.name(row), table.checksum[row], () => table.guid[row]).weight = 1n;
    return (guids) => withNewNumbering(older, guids);
  }

  addProfile({ functions, probeBased, md5Names }: SampleProfile): NewNumbering {
    if (functions.length === 0) throw new FormatError({ code: "missing", message: "the profile is empty" });
    if (!probeBased)
      throw new FormatError({
        code: "unsupported",
        message: "the profile is line-based, so it has no checksums to compare",
      });
    const newlyNumbered = new Set<bigint>();
    const add = (samples: Samples, staleParent: Version | undefined): void => {
      const version = this.versionOf(samples.name, samples.checksum, md5Names ? BigInt : nameHash);
      const owner = version.isStale ? version : staleParent;
      for (const { count } of samples.body) (owner ?? version).weight += count;
      if (showsNewNumbering(samples)) newlyNumbered.add(version.guid);
      for (const inlinee of samples.inlinees) add(inlinee, owner);
    };
    for (const samples of functions) add(samples, undefined);
    return () => newlyNumbered;
  }

  private versionOf(name: string, checksum: bigint, guidOf: (name: string) => bigint): Version {
    const namesakes = this.byName.get(name) ?? [];
    const known = namesakes.find((version) => version.checksum === checksum);
    if (known) return known;
    const { descriptors } = this;
    const guid = guidOf(name);
    const row = descriptors.find(guid);
    // A checksum of 0 is none at all, as a caller that only lends its place to an inlinee can have.
    const matches =
      checksum === 0n || descriptors.checksum[row] === checksum || descriptors.otherChecksums.get(row)?.has(checksum);
    const version = { name, guid, checksum, row, isStale: row < 0 || !matches, weight: 0n };
    this.byName.set(name, [...namesakes, version]);
    return version;
  }
}

/** By name without its number: the rows of the binary's static functions that the reference does not have. */
function renamedStatics(descriptors: DescriptorTable, versions: readonly Version[]): Map<string, number[]> {
  const successors = new Map<string, number[]>();
  for (const { name, row } of versions) if (row < 0 && UNIQUE_NUMBER.test(name)) successors.set(stemOf(name), []);
  if (successors.size === 0) return successors;
  const known = new Set(versions.map(({ row }) => row));
  for (let row = 0; row < descriptors.length; row++) {
    if (!known.has(row)) successors.get(stemOf(descriptors.name(row)))?.push(row);
  }
  return successors;
}

function stemOf(name: string): string {
  return name.replace(UNIQUE_NUMBER, ".__uniq.");
}

function describe(
  version: Version,
  descriptors: DescriptorTable,
  successors: ReadonlyMap<string, number[]>,
): StaleFunction {
  const { name, checksum: oldChecksum, row, weight } = version;
  if (row >= 0) {
    return {
      name: descriptors.name(row),
      status: "changed",
      oldChecksum,
      newChecksum: descriptors.checksum[row],
      newName: undefined,
      weight,
    };
  }
  // Only an equal checksum tells a renamed function from another file's static of the same name.
  const successor = successors.get(stemOf(name))?.find((candidate) => descriptors.checksum[candidate] === oldChecksum);
  return successor === undefined
    ? { name, status: "gone", oldChecksum, newChecksum: undefined, newName: undefined, weight }
    : { name, status: "renamed", oldChecksum, newChecksum: oldChecksum, newName: descriptors.name(successor), weight };
}

// Renumbering keeps the numbers of calls and edges, and changes every function whose new numbering differs from the old.
function findRenumbering(
  binary: ProbeReader,
  versions: readonly Version[],
  newInReference: NewNumbering,
): Staleness["renumberedIn"] {
  const { checksum } = binary.descriptors();
  const shared = versions.filter((version) => version.row >= 0 && callCountOf(version.checksum) > 0);
  if (!shared.some((version) => version.isStale && haveSameShape(version.checksum, checksum[version.row])))
    return undefined;
  const guids = shared.map(({ guid }) => guid);
  const [ours, theirs] = [withNewNumbering(binary, guids), newInReference(guids)];
  if (ours.size > 0 === theirs.size > 0) return undefined;
  if (shared.some(({ guid, isStale }) => !isStale && (ours.has(guid) || theirs.has(guid)))) return undefined;
  return ours.size > 0 ? "binary" : "reference";
}
