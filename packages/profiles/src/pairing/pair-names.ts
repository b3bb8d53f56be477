import { changeBetween, foldersOf, isChangeable, lastingName, lastingNameInC, type NameChange } from "./name-parts.js";

/** A function whose name only one of two builds has. */
export interface Candidate {
  readonly name: string;
  /** The hash of its control flow, where there is one. */
  readonly checksum?: bigint;
}

/** One function under two names. */
export interface NamePair<Old extends Candidate = Candidate> {
  readonly older: Old;
  readonly newer: Candidate;
  readonly change: NameChange;
}

/** The functions that were found again under other names. */
export interface Pairing<Old extends Candidate = Candidate> {
  readonly pairs: readonly NamePair<Old>[];
  /** The old functions that more than one new function, or that another old one, fits as well. */
  readonly ambiguous: readonly Old[];
}

interface Group<Old> {
  readonly older: Old[];
  readonly newer: Candidate[];
}

const MAX_FOLDERS = 64;

/**
 * Pairs functions across crate hashes, path prefixes, the separator after a path, `.llvm.N` and `.__uniq.N`. Namesakes
 * are told apart by their folders and then by their checksums, or else stay unpaired. Each side is walked twice.
 */
export function pairNames<Old extends Candidate>(older: Iterable<Old>, newer: Iterable<Candidate>): Pairing<Old> {
  const pairs: NamePair<Old>[] = [];
  const ambiguous: Old[] = [];
  const settle = (group: Group<Old>): void => {
    if (group.older.length === 1 && group.newer.length === 1) {
      const [[before], [after]] = [group.older, group.newer];
      pairs.push({ older: before, newer: after, change: changeBetween(before.name, after.name) });
    } else if (group.newer.length > 0) {
      for (const each of group.older) ambiguous.push(each);
    }
  };
  for (const namesakes of byLastingName(older, newer)) {
    for (const neighbours of byFolders(namesakes, 0)) {
      if (isDecided(neighbours)) settle(neighbours);
      else settleByChecksum(neighbours, settle, ambiguous);
    }
  }
  return { pairs, ambiguous };
}

// A name with nothing changeable can only join a group that another has begun, so most are never kept.
function byLastingName<Old extends Candidate>(older: Iterable<Old>, newer: Iterable<Candidate>): Iterable<Group<Old>> {
  const groups = new Map<string, Group<Old>>();
  for (const each of older) if (isChangeable(each.name)) groupAt(groups, lastingName(each.name)).older.push(each);
  for (const each of newer) if (isChangeable(each.name)) groupAt(groups, lastingName(each.name)).newer.push(each);
  if (groups.size === 0) return [];
  const inC = [...groups.values()].flatMap((mangled) => {
    const key = isOneSided(mangled) ? lastingNameInC((mangled.older[0] ?? mangled.newer[0]).name) : undefined;
    return key === undefined ? [] : { mangled, plain: groupAt(groups, key) };
  });
  for (const each of older) if (!isChangeable(each.name)) groups.get(each.name)?.older.push(each);
  for (const each of newer) if (!isChangeable(each.name)) groups.get(each.name)?.newer.push(each);
  for (const { mangled, plain } of inC.filter(
    (each) => isOneSided(each.mangled) && sizeOf(each.plain) > 0 && isOneSided(each.plain),
  )) {
    for (const each of mangled.older.splice(0)) plain.older.push(each);
    for (const each of mangled.newer.splice(0)) plain.newer.push(each);
  }
  return groups.values();
}

/** Splits a group for as long as more of its members' paths tells them apart. */
function byFolders<Old extends Candidate>(group: Group<Old>, depth: number): Group<Old>[] {
  const folderOf = ({ name }: Candidate): string | undefined => foldersOf(name)[depth];
  if (isDecided(group) || depth === MAX_FOLDERS || ![...group.older, ...group.newer].some(folderOf)) return [group];
  const parts = split(group, folderOf);
  const rest = joined(parts.filter(isOneSided));
  const shared = parts.filter((part) => !isOneSided(part)).flatMap((part) => byFolders(part, depth + 1));
  // The rest differs in this folder on both sides. One that is left over on each may be two functions.
  return shared.length === 0 ? [rest] : [...shared, ...(isDecided(rest) ? parts.filter(isOneSided) : [rest])];
}

function settleByChecksum<Old extends Candidate>(
  group: Group<Old>,
  settle: (group: Group<Old>) => void,
  ambiguous: Old[],
): void {
  for (const part of split(group, ({ checksum }) => checksum)) {
    if (part.newer.length > 0) settle(part);
    else for (const each of part.older) ambiguous.push(each);
  }
}

function isOneSided({ older, newer }: Group<unknown>): boolean {
  return older.length === 0 || newer.length === 0;
}

function isDecided(group: Group<unknown>): boolean {
  return isOneSided(group) || sizeOf(group) === 2;
}

function sizeOf({ older, newer }: Group<unknown>): number {
  return older.length + newer.length;
}

function split<Old extends Candidate>(group: Group<Old>, keyOf: (member: Candidate) => unknown): Group<Old>[] {
  const parts = new Map<unknown, Group<Old>>();
  for (const each of group.older) groupAt(parts, keyOf(each)).older.push(each);
  for (const each of group.newer) groupAt(parts, keyOf(each)).newer.push(each);
  return [...parts.values()];
}

function joined<Old>(groups: readonly Group<Old>[]): Group<Old> {
  return { older: groups.flatMap(({ older }) => older), newer: groups.flatMap(({ newer }) => newer) };
}

function groupAt<Key, Old>(groups: Map<Key, Group<Old>>, key: Key): Group<Old> {
  const group = groups.get(key) ?? { older: [], newer: [] };
  groups.set(key, group);
  return group;
}

/** From each old name to its new one. */
export function renamingOf(pairs: readonly NamePair[]): Map<string, string> {
  return new Map(pairs.map(({ older, newer }) => [older.name, newer.name]));
}
