// Finds a function's counters in the profiles, and gives its regions their counts.
import { KeyIndex, touch } from "@profkit/coverage-mapping/kernel/key-index";
import { decoded, Expression } from "@profkit/coverage-mapping/kernel/regions";
import {
  ADD,
  BRANCH,
  CIRCULAR_EXPRESSION,
  CONDITION,
  COUNTER,
  EXPRESSION_BYTES,
  REGION_BYTES,
  SUBTRACT,
  ZERO,
} from "@profkit/coverage-mapping/src/constants";
import { allocate, allocateDirty } from "@profkit/primitives/kernel/heap";
import {
  FOLDS_ONE_OUTCOME,
  HAS_SMALL_COUNTERS,
  IGNORES_OTHER_CS_BIT,
  OTHER_HASH,
  OTHER_HASH_KEPT,
  TOO_FEW_COUNTERS,
} from "../src/constants";
import { FALSE_FOLDED, TRUE_FOLDED } from "../src/flags";
import { follows, regionAt } from "./store";

@unmanaged
class Profile {
  byName: KeyIndex;
  hashes: usize;
  counterStarts: usize;
  counterCounts: usize;
  counters: usize;
  /** A byte for each row, set once a function has taken its counts. */
  claims: usize;
  earlier: usize;
}

const CS_BIT: u64 = 60;
const UNSEEN: u32 = 0;
const WAITING: u32 = 1;
const KNOWN: u32 = 2;

let lastProfile: usize = 0;
/** The function's counters. With none, it has no record and all are zero. */
let counters: usize = 0;
let counterCount: u32 = 0;
let mismatch: u32 = 0;
let problem: u32 = 0;
let stack: usize = 0;
let sawNegative: bool = false;

export function addProfile(
  length: u32,
  nameHashes: usize,
  hashes: usize,
  counterStarts: usize,
  counterCounts: usize,
  values: usize,
): usize {
  const profile = changetype<Profile>(allocate(offsetof<Profile>()));
  profile.byName = KeyIndex.create(nameHashes, length);
  for (let row: u32 = 0; row < length; row++) profile.byName.add(row);
  profile.hashes = hashes;
  profile.counterStarts = counterStarts;
  profile.counterCounts = counterCounts;
  profile.counters = values;
  profile.claims = allocate(length);
  profile.earlier = lastProfile;
  lastProfile = changetype<usize>(profile);
  return lastProfile;
}

/** The bits that are set in any of these counters. */
export function bitsOf(values: usize, count: u32): u64 {
  let bits: u64 = 0;
  for (let index: u32 = 0; index < count; index++) bits |= load<u64>(values + 8 * index);
  return bits;
}

/** Brings the records of some functions into the cache. It overwrites four bytes for each at `rows`. */
export function expectFunctions(nameHashes: usize, count: u32, rows: usize): void {
  for (let address = lastProfile; address !== 0; address = changetype<Profile>(address).earlier) {
    const profile = changetype<Profile>(address);
    profile.byName.guessRows(nameHashes, count, rows);
    touch(profile.hashes, 8, rows, count);
    touch(profile.counterCounts, 4, rows, count);
    for (let at = rows; at < rows + 4 * count; at += 4)
      store<u32>(at, load<u32>(profile.counterStarts + 4 * load<u32>(at)));
    touch(profile.counters, 8, rows, count);
  }
}

/** A profile's row for a function, or -1. */
export function findRow(address: usize, nameHash: u64, hash: u64): i32 {
  const profile = changetype<Profile>(address);
  for (let slot = profile.byName.first(nameHash); load<u32>(slot) !== 0; slot = profile.byName.next(nameHash, slot)) {
    const row = load<u32>(slot) - 1;
    const difference = load<u64>(profile.hashes + 8 * row) ^ hash;
    if (difference === 0) return row;
    // llvm-cov takes bit 60 of a hash for the mark of a context-sensitive record, and passes over those.
    if (((difference >> CS_BIT) & 1) === 0 || !follows(IGNORES_OTHER_CS_BIT)) mismatch = OTHER_HASH;
    else if (mismatch === 0) mismatch = OTHER_HASH_KEPT;
  }
  return -1;
}

/** Returns 0, or how the profiles' records of that name differ. It may allocate. */
export function findCounters(nameHash: u64, hash: u64): u32 {
  counters = 0;
  mismatch = 0;
  for (let address = lastProfile; address !== 0; address = changetype<Profile>(address).earlier) {
    const profile = changetype<Profile>(address);
    const row = findRow(address, nameHash, hash);
    if (row < 0) continue;
    addCounters(
      profile.counters + 8 * load<u32>(profile.counterStarts + 4 * row),
      load<u32>(profile.counterCounts + 4 * row),
    );
  }
  return counters === 0 ? mismatch : 0;
}

function addCounters(values: usize, count: u32): void {
  if (counters === 0) {
    counters = values;
    counterCount = count;
    return;
  }
  counterCount = min(counterCount, count);
  const sums = allocateDirty(8 * u64(counterCount));
  for (let at: usize = 0; at < 8 * counterCount; at += 8) {
    const sum = load<u64>(counters + at) + load<u64>(values + at);
    store<u64>(sums + at, sum < load<u64>(values + at) ? u64.MAX_VALUE : sum);
  }
  counters = sums;
}

/** Marks a function's records as shown or warned of. Returns whether another had claimed one that ran. */
export function claimCounts(nameHash: u64, hash: u64): bool {
  let isShared = false;
  for (let address = lastProfile; address !== 0; address = changetype<Profile>(address).earlier) {
    const profile = changetype<Profile>(address);
    const row = findRow(address, nameHash, hash);
    if (row < 0) continue;
    if (load<u8>(profile.claims + row) !== 0 && hasRowRun(profile, row)) isShared = true;
    store<u8>(profile.claims + row, 1);
  }
  return isShared;
}

/** Whether a record of that name ran, and no function has claimed it. */
export function hasUnclaimedCounts(nameHash: u64): bool {
  for (let address = lastProfile; address !== 0; address = changetype<Profile>(address).earlier) {
    const profile = changetype<Profile>(address);
    for (let slot = profile.byName.first(nameHash); load<u32>(slot) !== 0; slot = profile.byName.next(nameHash, slot)) {
      const row = load<u32>(slot) - 1;
      if (load<u8>(profile.claims + row) === 0 && hasRowRun(profile, row)) return true;
    }
  }
  return false;
}

function hasRowRun(profile: Profile, row: u32): bool {
  const values = profile.counters + 8 * load<u32>(profile.counterStarts + 4 * row);
  return bitsOf(values, load<u32>(profile.counterCounts + 4 * row)) !== 0;
}

/** Whether the function has a record in which some counter is above zero. */
export function hasCounts(): bool {
  return counters !== 0 && bitsOf(counters, counterCount) !== 0;
}

export function hasRun(): bool {
  return counters !== 0 && counterCount > 0 && load<u64>(counters) > 0;
}

export function hasNegativeCount(): bool {
  return sawNegative;
}

/** Replaces the counters of the decoded regions with counts. Returns 0 or the problem. It allocates. */
export function countRegions(): u32 {
  problem = 0;
  sawNegative = false;
  stack = allocateDirty(4 * u64(decoded.expressionCount));
  for (let address = decoded.regions; address < decoded.regionsEnd; address += REGION_BYTES) {
    const region = regionAt(address);
    if (region.kind === BRANCH || region.kind === CONDITION) {
      const folded = (region.count === ZERO ? TRUE_FOLDED : 0) | (region.falseCount === ZERO ? FALSE_FOLDED : 0);
      if (folded === (TRUE_FOLDED | FALSE_FOLDED) || follows(FOLDS_ONE_OUTCOME)) region.flags = u8(folded);
      region.falseCount = countOf(u32(region.falseCount));
    }
    region.count = countOf(u32(region.count));
  }
  return problem;
}

function countOf(counter: u32): u64 {
  if (counters === 0) return 0;
  if (inline.always(isUnseen(counter))) evaluate(counter);
  const count = inline.always(knownValue(counter));
  if (isNegative(count)) sawNegative = true;
  return count;
}

/** Whether a count is a difference below zero, as lost updates or a `longjmp` cause. */
export function isNegative(count: u64): bool {
  return i64(count) < 0 && follows(HAS_SMALL_COUNTERS);
}

function expressionOf(counter: u32): Expression {
  return changetype<Expression>(decoded.expressions + EXPRESSION_BYTES * (counter >> 2));
}

function isUnseen(counter: u32): bool {
  return (counter & 3) >= u32(SUBTRACT) && expressionOf(counter).state === UNSEEN;
}

// Expressions can nest thousands deep, and each is computed once.
function evaluate(root: u32): void {
  let top = stack;
  store<u32>(top, root);
  while (top >= stack) {
    const counter = load<u32>(top);
    const expression = expressionOf(counter);
    expression.state = WAITING;
    const operand = isUnseen(expression.left) ? expression.left : expression.right;
    if (isUnseen(operand)) {
      top += 4;
      store<u32>(top, operand);
      continue;
    }
    const left = knownValue(expression.left);
    const right = knownValue(expression.right);
    expression.value = (counter & 3) === ADD ? left + right : left - right;
    expression.state = KNOWN;
    top -= 4;
  }
}

function knownValue(counter: u32): u64 {
  const tag = counter & 3;
  if (tag === ZERO) return 0;
  if (tag === COUNTER) {
    if (counter >> 2 < counterCount) return load<u64>(counters + 8 * (counter >> 2));
    problem = TOO_FEW_COUNTERS;
    return 0;
  }
  if (expressionOf(counter).state !== KNOWN) problem = CIRCULAR_EXPRESSION;
  return expressionOf(counter).value;
}
