// Adds the functions of one mapping to the store.
import { KeyIndex } from "@profkit/coverage-mapping/kernel/key-index";
import { decoded, decodeRecord, firstCountedRegion } from "@profkit/coverage-mapping/kernel/regions";
import { DECISION, NO_REGIONS, PART_BYTES, REGION_BYTES, ZERO } from "@profkit/coverage-mapping/src/constants";
import { hashName } from "@profkit/llvm-support/kernel/md5";
import { allocate, allocateDirty, heapTop, release } from "@profkit/primitives/kernel/heap";
import {
  HAS_NAMESAKE,
  HIDDEN_BY_EARLIER,
  KEEPS_UNMATCHED,
  NEGATIVE_COUNT,
  OTHER_HASH,
  SHARED_RECORD,
  UNUSED_HERE,
} from "../src/constants";
import {
  claimCounts,
  countRegions,
  expectFunctions,
  findCounters,
  hasCounts,
  hasNegativeCount,
  hasRun,
  hasUnclaimedCounts,
} from "./counts";
import { List } from "./list";
import { Func, fileAt, follows, functionAt, functions, partAt, regionAt } from "./store";
import { summarize } from "./summary";

declare function onProblem(row: u32, problem: u32): void;
/** Returns false if the function is to be left out. It may allocate, but must release all again. */
declare function acceptDecisions(row: u32, func: usize): bool;

/** The addresses of one mapping's columns. src/join.ts fills it in this order. */
@unmanaged
class Mapping {
  nameHashes: usize;
  hashes: usize;
  units: usize;
  dataStarts: usize;
  dataLengths: usize;
  nameStarts: usize;
  nameLengths: usize;
  data: usize;
  /** The addresses of all units' files, and where each unit's begin. */
  unitFiles: usize;
  unitStarts: usize;
  names: usize;
  /** Whether `names` stays, or the next mapping overwrites it. */
  keepsNames: u32;
}

const input = changetype<List>(memory.data(offsetof<List>(), 4));
/** For each function, a hash of its name and its files. */
const identities = changetype<List>(memory.data(offsetof<List>(), 4));
let byIdentity = changetype<KeyIndex>(0);
/** One mapping has each name once, so the index waits for a second mapping or for a name that is shortened. */
let mayRepeat: bool = false;
let indexedCount: u32 = 0;
let hasReplaced: bool = false;

/** Room for one mapping, which the next call takes back. */
export function roomForMapping(byteLength: u32, rowCount: u32): usize {
  const held = u32(functions.byteLength >> 2);
  functions.end = functions.push(4 * rowCount);
  identities.end = identities.push(8 * rowCount);
  if (changetype<usize>(byIdentity) === 0 || held + rowCount > byIdentity.mask >> 1) {
    byIdentity = KeyIndex.create(identities.data, held + rowCount);
    indexedCount = 0;
  }
  mayRepeat = held > 0;
  byIdentity.keys = identities.data;
  input.clear();
  return input.push(byteLength);
}

export function joinRows(mapping: usize, first: u32, end: u32): void {
  const scratch = allocateDirty(4 * (end - first));
  expectFunctions(changetype<Mapping>(mapping).nameHashes + 8 * first, end - first, scratch);
  release(scratch);
  for (let row = first; row < end; row++) {
    const mark = heapTop();
    if (!joinRow(changetype<Mapping>(mapping), row)) release(mark);
  }
}

/** Returns whether the function was kept. */
function joinRow(mapping: Mapping, row: u32): bool {
  const func = functionAt(allocate(offsetof<Func>()));
  func.nameHash = load<u64>(mapping.nameHashes + 8 * row);
  func.hash = load<u64>(mapping.hashes + 8 * row);
  func.name = mapping.names + load<u32>(mapping.nameStarts + 4 * row);
  func.nameLength = load<u32>(mapping.nameLengths + 4 * row);
  if (func.nameLength === 0 || !passes(row, decodeRow(mapping, row)) || !passes(row, takeDecoded(func))) return false;
  const mismatch = findCounters(func.nameHash, func.hash);
  if (mismatch !== 0) onProblem(row, isUnused(func) ? UNUSED_HERE : mismatch);
  if (mismatch === OTHER_HASH || (isPlaceholder(func) && hasRun()) || !passes(row, countRegions())) return false;
  release(decoded.expressions);
  const identity = identityOf(func);
  const known = knownAs(func, identity);
  if (known !== 0 && !mayReplace(functionAt(known), func, row)) return false;
  if (hasDecisions(func) && !acceptDecisions(row, changetype<usize>(func))) return false;
  if (known !== 0) functionAt(known).isReplaced = hasReplaced = true;
  func.isUnmatched = mismatch !== 0;
  if (claimCounts(func.nameHash, func.hash)) onProblem(row, SHARED_RECORD);
  if (mismatch === 0 && hasUnclaimedCounts(func.nameHash)) onProblem(row, HAS_NAMESAKE);
  if (hasNegativeCount()) onProblem(row, NEGATIVE_COUNT);
  if (!mapping.keepsNames) keepName(func);
  keep(func, identity);
  // Its regions are in the cache now.
  summarize(changetype<usize>(func));
  return true;
}

/** Of two builds of a function the first counts, unless only the later one matches the profile. */
function mayReplace(known: Func, func: Func, row: u32): bool {
  if (known.hash === func.hash || !hasCounts()) return false;
  if (known.isUnmatched && !follows(KEEPS_UNMATCHED)) return true;
  if (!claimCounts(func.nameHash, func.hash)) onProblem(row, HIDDEN_BY_EARLIER);
  return false;
}

/** Takes the functions that were replaced out of all lists. No mapping may follow. */
export function dropReplaced(): void {
  if (!hasReplaced) return;
  const end = functions.end;
  for (let at = functions.data; at < end; at += 4) {
    const func = functionAt(load<usize>(at));
    for (let part = func.parts; part < func.parts + PART_BYTES * func.partCount; part += PART_BYTES) {
      partAt(part).nextInFile = 0;
      fileAt(partAt(part).file).lastPart = 0;
    }
  }
  functions.clear();
  for (let at = functions.data; at < end; at += 4) {
    const func = functionAt(load<usize>(at));
    if (!func.isReplaced) link(func);
  }
}

function passes(row: u32, problem: u32): bool {
  if (problem !== 0) onProblem(row, problem);
  return problem === 0;
}

function decodeRow(mapping: Mapping, row: u32): u32 {
  const unit = mapping.unitStarts + 4 * load<u32>(mapping.units + 4 * row);
  return decodeRecord(
    mapping.data + load<u32>(mapping.dataStarts + 4 * row),
    load<u32>(mapping.dataLengths + 4 * row),
    mapping.unitFiles + 4 * load<u32>(unit),
    load<u32>(unit, 4) - load<u32>(unit),
  );
}

function takeDecoded(func: Func): u32 {
  func.parts = decoded.parts;
  func.partCount = decoded.partCount;
  func.regions = decoded.regions;
  func.regionsEnd = decoded.regionsEnd;
  func.entry = firstCountedRegion(func.regions, func.regionsEnd);
  func.body = func.parts;
  while (partAt(func.body).site !== 0) func.body += PART_BYTES;
  const first = firstCountedRegion(partAt(func.body).regions, partAt(func.body).regionsEnd);
  if (first === 0) return NO_REGIONS;
  func.start = regionAt(first).start;
  return 0;
}

/** A unit that does not use an inline function still maps it, as one region that never runs. */
function isPlaceholder(func: Func): bool {
  return func.regionsEnd - func.regions === REGION_BYTES && regionAt(func.regions).count === ZERO;
}

/** clang and rustc give a function that they made no code for a hash of 0 and no counter. */
function isUnused(func: Func): bool {
  return func.hash === 0 && regionAt(func.entry).count === ZERO;
}

function hasDecisions(func: Func): bool {
  for (let region = func.regions; region < func.regionsEnd; region += REGION_BYTES) {
    if (regionAt(region).kind === DECISION) return true;
  }
  return false;
}

function identityOf(func: Func): u64 {
  let identity = dropPathPrefix(func) ? hashName(func.name, func.nameLength) : func.nameHash;
  for (let part: u32 = 0; part < func.partCount; part++) {
    identity = rotl<u64>(identity, 7) * 0x9e3779b1 + partAt(func.parts + PART_BYTES * part).file;
  }
  return identity;
}

/** A local function's name begins with its unit's file and a separator. llvm-cov drops a whole path. */
function dropPathPrefix(func: Func): bool {
  const file = fileAt(partAt(func.parts).file);
  const length = file.pathLength;
  if (length === 0 || length + 1 >= func.nameLength || load<u8>(func.name) !== load<u8>(file.path)) return false;
  if (memory.compare(func.name, file.path, length) !== 0) return false;
  mayRepeat = true;
  func.name += length + 1;
  func.nameLength -= length + 1;
  return true;
}

/** The function of that name in the same files that an earlier binary gave, or 0. */
function knownAs(func: Func, identity: u64): usize {
  if (!mayRepeat) return 0;
  while (indexedCount < u32(functions.byteLength >> 2)) byIdentity.add(indexedCount++);
  for (let slot = byIdentity.first(identity); load<u32>(slot) !== 0; slot = byIdentity.next(identity, slot)) {
    const known = functionAt(load<usize>(functions.data + 4 * (load<u32>(slot) - 1)));
    let isSame = !known.isReplaced && known.partCount === func.partCount;
    for (let at: usize = 0; isSame && at < func.partCount * PART_BYTES; at += PART_BYTES) {
      isSame = partAt(known.parts + at).file === partAt(func.parts + at).file;
    }
    if (isSame) return changetype<usize>(known);
  }
  return 0;
}

function keepName(func: Func): void {
  const name = allocateDirty(func.nameLength);
  memory.copy(name, func.name, func.nameLength);
  func.name = name;
}

function keep(func: Func, identity: u64): void {
  store<u64>(identities.push(8), identity);
  link(func);
}

function link(func: Func): void {
  functions.pushAddress(changetype<usize>(func));
  for (let part = func.parts; part < func.parts + PART_BYTES * func.partCount; part += PART_BYTES) {
    partAt(part).owner = changetype<usize>(func);
    const file = fileAt(partAt(part).file);
    if (file.lastPart === 0) file.firstPart = part;
    else partAt(file.lastPart).nextInFile = part;
    file.lastPart = part;
  }
}
