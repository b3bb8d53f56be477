import { nameHash } from "@profkit/llvm-support";
import { compareU64, FormatError } from "@profkit/primitives";
import type { DescriptorTable, ProbeReader } from "@profkit/pseudo-probe";
import type { SampleProfile, Samples } from "@profkit/sample-format";
import { compareText } from "@profkit/sample-format";
import { callCountOf, haveSameShape, showsNewNumbering, withNewNumbering } from "./numbering.js";
import { type Descriptor, RenamedStatics } from "./renamed-statics.js";

/** A function that a profile, or an older binary, has in a form that the binary no longer has. */
export interface StaleFunction {
  /** Mangled; a hash in decimal if it is gone and the profile has only hashes. */
  readonly name: string;
  /** `renamed` is a static function whose `.__uniq.N` changed, as it does with the path of its source file. */
  readonly status: "changed" | "gone" | "renamed";
  readonly oldChecksum: bigint;
  readonly newChecksum: bigint | undefined;
  readonly newName: string | undefined;
  /** Set for `renamed` where the profile has only hashes, so that an equal checksum is all the evidence there is. */
  readonly isGuess?: true;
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
  /** The function of that name in the binaries. */
  readonly current: Descriptor | undefined;
  readonly isStale: boolean;
  weight: bigint;
}

/**
 * Finds the functions whose checksum has changed, or that are gone: the test that clang makes, with no compiler. With
 * several binaries, such as a program and its libraries, a function may be in any of them.
 */
export function findStaleFunctions(
  binary: ProbeReader | readonly ProbeReader[],
  reference: SampleProfile | ProbeReader,
): Staleness {
  const binaries = [binary].flat();
  const tables = binaries.map((each) => each.descriptors());
  const versions = new Versions(tables);
  const newInReference = "decode" in reference ? versions.addBinary(reference) : versions.addProfile(reference);
  const all = versions.all();
  const hasHashes = !("decode" in reference) && reference.md5Names;
  const statics = new RenamedStatics(
    tables,
    all.flatMap(({ current }) => current ?? []),
    hasHashes,
  );
  const stale = all
    .filter(({ isStale }) => isStale)
    .map((version) => describe(version, statics, hasHashes))
    .sort((a, b) => compareU64(b.weight, a.weight) || compareText(a.name, b.name));
  const sum = (list: readonly { weight: bigint }[]): bigint => list.reduce((total, { weight }) => total + weight, 0n);
  const renumberedIn = binaries
    .map((each, index) => findRenumbering(each, tables[index], all, newInReference))
    .find(Boolean);
  return { stale, functions: all.length, staleWeight: sum(stale), totalWeight: sum(all), renumberedIn };
}

type NewNumbering = (guids: readonly bigint[]) => ReadonlySet<bigint>;

class Versions {
  private readonly tables: readonly DescriptorTable[];
  private readonly byName = new Map<string, Version[]>();

  constructor(tables: readonly DescriptorTable[]) {
    this.tables = tables;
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
    const guid = guidOf(name);
    const found = this.tables.map((table) => ({ table, row: table.find(guid) })).filter(({ row }) => row >= 0);
    // A checksum of 0 is none at all, as a caller that only lends its place to an inlinee can have.
    const matching = found.find(
      ({ table, row }) =>
        checksum === 0n || table.checksum[row] === checksum || table.otherChecksums.get(row)?.has(checksum),
    );
    const version = { name, guid, checksum, current: matching ?? found.at(0), isStale: !matching, weight: 0n };
    this.byName.set(name, [...namesakes, version]);
    return version;
  }
}

function describe(version: Version, statics: RenamedStatics, hasHashes: boolean): StaleFunction {
  const { name, checksum: oldChecksum, current, weight } = version;
  if (current) {
    const { table, row } = current;
    const newChecksum = table.checksum[row];
    return { name: table.name(row), status: "changed", oldChecksum, newChecksum, newName: undefined, weight };
  }
  const successors = statics.successorsOf(name, oldChecksum);
  if (successors.length === 0) {
    return { name, status: "gone", oldChecksum, newChecksum: undefined, newName: undefined, weight };
  }
  const newName = hasHashes && successors.length > 1 ? undefined : successors[0];
  const renamed = { name, status: "renamed", oldChecksum, newChecksum: oldChecksum, newName, weight } as const;
  return hasHashes ? { ...renamed, isGuess: true } : renamed;
}

// Renumbering keeps the numbers of calls and edges, and changes every function whose new numbering differs from the old.
function findRenumbering(
  binary: ProbeReader,
  table: DescriptorTable,
  versions: readonly Version[],
  newInReference: NewNumbering,
): Staleness["renumberedIn"] {
  const shared = versions.filter(({ current, checksum }) => current?.table === table && callCountOf(checksum) > 0);
  const keptShape = ({ current, checksum, isStale }: Version): boolean =>
    isStale && current !== undefined && haveSameShape(checksum, table.checksum[current.row]);
  if (!shared.some(keptShape)) return undefined;
  const guids = shared.map(({ guid }) => guid);
  const [ours, theirs] = [withNewNumbering(binary, guids), newInReference(guids)];
  if (ours.size > 0 === theirs.size > 0) return undefined;
  if (shared.some(({ guid, isStale }) => !isStale && (ours.has(guid) || theirs.has(guid)))) return undefined;
  return ours.size > 0 ? "binary" : "reference";
}
