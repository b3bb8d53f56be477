// The FN, FNDA, DA and BRDA lines of an lcov tracefile.
import { REGION_BYTES } from "@profkit/coverage-mapping/src/constants";
import { RUN_BYTES, SORTS_BRANCHES_BY_PATH } from "../src/constants";
import { FALSE_FOLDED, TRUE_FOLDED } from "../src/flags";
import { isNegative } from "./counts";
import { countLines, runAt, runs, segmentFile } from "./lines";
import { List } from "./list";
import { commit, put, putBytes, room, writeNumber, writeText } from "./output";
import { segments } from "./segments";
import { sortAddresses } from "./sort";
import {
  collectBranches,
  fileAt,
  follows,
  functionAt,
  isBody,
  isBranch,
  isExcluded,
  isExpansion,
  isFirstPart,
  lineOf,
  listsBranchesInFile,
  parentOf,
  partAt,
  regionAt,
  siblingOf,
} from "./store";

/** A branch as lcov lists it: one inside a macro belongs to the line that uses the macro. */
@unmanaged
class Listed {
  place: u64;
  region: usize;
  /** The expansion that it lies in, or 0. */
  part: usize;
  /** Its number among the file's own branches, or among those of its expansions. */
  position: u32;
}

const LISTED_BYTES: usize = 24;
const COMMA: u8 = 0x2c;
const NEWLINE: u8 = 0x0a;

const listed = changetype<List>(memory.data(offsetof<List>(), 4));
const order = changetype<List>(memory.data(offsetof<List>(), 4));
const expanded = changetype<List>(memory.data(offsetof<List>(), 4));

export function putFunctionLines(file: usize, withCounts: bool): void {
  for (let part = fileAt(file).firstPart; part !== 0; part = partAt(part).nextInFile) {
    if (isFirstPart(part)) putFunctionLine(partAt(part).owner, withCounts);
  }
}

function putFunctionLine(address: usize, withCounts: bool): void {
  const func = functionAt(address);
  if (isExcluded(func.entry)) return;
  const entry = regionAt(func.entry);
  const at = writeText(room(), withCounts ? "FNDA:" : "FN:");
  commit(writeNumber(at, withCounts ? entry.count : u64(lineOf(entry.start)), COMMA));
  putBytes(func.name, func.nameLength);
  put("\n");
}

export function putLineCounts(file: usize): void {
  segmentFile(file);
  countLines(segments.data, segments.end);
  for (let run = runs.data; run < runs.end; run += RUN_BYTES) {
    for (let line = runAt(run).first; line <= runAt(run).last; line++) {
      commit(writeNumber(writeNumber(writeText(room(), "DA:"), line, COMMA), runAt(run).count, NEWLINE));
    }
  }
}

/** With `unify`, branches that are reached through the same places add up. */
export function putBranchCounts(file: usize, unify: bool): void {
  listBranches(file);
  let line: u32 = 0;
  let pair: u32 = 0;
  for (let at = order.data; at < order.end; pair++) {
    const first = listedAt(load<usize>(at));
    let trueCount: u64 = 0;
    let falseCount: u64 = 0;
    do {
      const region = regionAt(listedAt(load<usize>(at)).region);
      trueCount += region.count;
      falseCount += region.falseCount;
      at += 4;
    } while (unify && at < order.end && comparePaths(first, listedAt(load<usize>(at))) === 0);
    if (lineOf(first.place) !== line) pair = 0;
    line = lineOf(first.place);
    putOutcome(line, pair, 2 * pair, trueCount, (trueCount | falseCount) !== 0);
    putOutcome(line, pair, 2 * pair + 1, falseCount, (trueCount | falseCount) !== 0);
  }
}

// A negative count has no right value, so it is written as llvm-cov writes it.
function putOutcome(line: u32, pair: u32, index: u32, count: u64, wasReached: bool): void {
  const at = writeNumber(writeNumber(writeNumber(writeText(room(), "BRDA:"), line, COMMA), pair, COMMA), index, COMMA);
  commit(wasReached ? writeNumber(at, isNegative(count) ? u64(u32(count)) : count, NEWLINE) : writeText(at, "-\n"));
}

function listedAt(address: usize): Listed {
  return changetype<Listed>(address);
}

function listBranches(file: usize): void {
  listed.clear();
  expanded.clear();
  for (let part = fileAt(file).firstPart; part !== 0; part = partAt(part).nextInFile) {
    if (listsBranchesInFile(part)) listOwnBranches(part);
  }
  for (let part = fileAt(file).firstPart; part !== 0; part = partAt(part).nextInFile) {
    if (isBody(part)) listExpandedBranches(part);
  }
  order.clear();
  for (let at = listed.data; at < listed.end; at += LISTED_BYTES) order.pushAddress(at);
  sortAddresses(order.data, order.end, isListedFirst);
}

function listOwnBranches(part: usize): void {
  for (let region = partAt(part).regions; region < partAt(part).regionsEnd; region += REGION_BYTES) {
    if (isBranch(region)) list(region, 0, regionAt(region).start, u32(listed.byteLength / LISTED_BYTES));
  }
}

function listExpandedBranches(body: usize): void {
  for (let site = partAt(body).regions; site < partAt(body).regionsEnd; site += REGION_BYTES) {
    if (!isExpansion(site)) continue;
    const start = regionAt(site).start;
    let done = expanded.byteLength;
    collectBranches(siblingOf(body, regionAt(site).target), expanded);
    for (; done < expanded.byteLength; done += 8) {
      const region = load<usize>(expanded.data + done);
      const place = follows(SORTS_BRANCHES_BY_PATH) ? start : (u64(lineOf(start)) << 32) | u32(regionAt(region).start);
      list(region, load<usize>(expanded.data + done, 4), place, u32(done >> 3));
    }
  }
}

function list(region: usize, part: usize, place: u64, position: u32): void {
  if (regionAt(region).flags === (TRUE_FOLDED | FALSE_FOLDED)) return;
  const entry = listedAt(listed.push(LISTED_BYTES));
  entry.place = place;
  entry.region = region;
  entry.part = part;
  entry.position = position;
}

function isListedFirst(a: usize, b: usize): bool {
  if (!follows(SORTS_BRANCHES_BY_PATH)) return listedAt(a).place < listedAt(b).place;
  const order = comparePaths(listedAt(a), listedAt(b));
  return order !== 0 ? order < 0 : listedAt(a).position < listedAt(b).position;
}

/** Orders by the places of the macro uses that lead to each branch, outermost first. */
function comparePaths(a: Listed, b: Listed): i32 {
  if (a.place !== b.place) return a.place < b.place ? -1 : 1;
  let left = a.part;
  let right = b.part;
  let result = i32(depthOf(left)) - i32(depthOf(right));
  while (depthOf(left) > depthOf(right)) left = parentOf(left);
  while (depthOf(right) > depthOf(left)) right = parentOf(right);
  for (; depthOf(left) > 1; left = parentOf(left), right = parentOf(right)) {
    const leftSite = regionAt(partAt(left).site).start;
    const rightSite = regionAt(partAt(right).site).start;
    if (leftSite !== rightSite) result = leftSite < rightSite ? -1 : 1;
  }
  return result;
}

function depthOf(part: usize): u32 {
  return part === 0 ? 1 : partAt(part).depth;
}
