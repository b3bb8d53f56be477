import { BRANCH, CODE, PART_BYTES, REGION_BYTES } from "@profkit/coverage-mapping/src/constants";
import { RUN_BYTES } from "../src/constants";
import { FALSE_FOLDED, TRUE_FOLDED } from "../src/flags";
import { countLines, runAt, runs, segmentPart } from "./lines";
import { List } from "./list";
import { segments } from "./segments";
import { sortAddresses } from "./sort";
import { Func, fileAt, functionAt, isBody, isBranch, isExcluded, lineOf, parentOf, partAt, regionAt } from "./store";

const members = changetype<List>(memory.data(offsetof<List>(), 4));
const sums = memory.data(40, 4);
const group = memory.data(40, 4);

/** Lists the functions whose body is in a file, by where they start, each with its figures. */
export function summarizeFunctions(file: usize): usize {
  members.clear();
  for (let part = fileAt(file).firstPart; part !== 0; part = partAt(part).nextInFile) {
    if (!isBody(part)) continue;
    members.pushAddress(partAt(part).owner);
    summarize(partAt(part).owner);
  }
  sortAddresses(members.data, members.end, startsFirst);
  return changetype<usize>(members);
}

function startsFirst(a: usize, b: usize): bool {
  return functionAt(a).start < functionAt(b).start;
}

export function summarize(address: usize): void {
  const func = functionAt(address);
  if (func.isSummarized) return;
  func.isSummarized = 1;
  func.lines = func.linesCovered = func.codeRegions = func.regionsCovered = func.branches = func.branchesCovered = 0;
  segmentPart(func.body);
  countLines(segments.data, segments.end);
  for (let at = runs.data; at < runs.end; at += RUN_BYTES) {
    const length = runAt(at).last - runAt(at).first + 1;
    func.lines += length;
    if (runAt(at).count !== 0) func.linesCovered += length;
  }
  for (let index: u32 = 0; index < func.partCount; index++) tallyPart(func, func.parts + PART_BYTES * index);
}

function tallyPart(func: Func, part: usize): void {
  let root = part;
  while (partAt(root).site !== 0) root = parentOf(root);
  for (let address = partAt(part).regions; address < partAt(part).regionsEnd; address += REGION_BYTES) {
    const region = regionAt(address);
    if (region.kind === CODE && !isExcluded(address)) {
      func.codeRegions++;
      if (region.count !== 0) func.regionsCovered++;
    } else if (root === func.body && isBranch(address)) {
      if ((region.flags & TRUE_FOLDED) === 0) tallyOutcome(func, region.count);
      if ((region.flags & FALSE_FOLDED) === 0) tallyOutcome(func, region.falseCount);
    }
  }
}

function tallyOutcome(func: Func, count: u64): void {
  func.branches++;
  if (count !== 0) func.branchesCovered++;
}

/** Whether any region in a file ran. */
export function isTouched(file: usize): bool {
  for (let part = fileAt(file).firstPart; part !== 0; part = partAt(part).nextInFile) {
    for (let region = partAt(part).regions; region < partAt(part).regionsEnd; region += REGION_BYTES) {
      if (regionAt(region).count !== 0) return true;
    }
  }
  return false;
}

/** Covered and total for lines, regions, branches, instantiations and functions, over members that are in order. */
export function sumGroups(list: usize, count: u32): usize {
  memory.fill(sums, 0, 40);
  const end = list + 4 * count;
  for (let at = list; at < end; ) {
    const first = load<usize>(at);
    memory.fill(group, 0, 40);
    for (; at < end && !startsFirst(first, load<usize>(at)); at += 4) addToGroup(load<usize>(at));
    for (let field: usize = 0; field < 40; field += 4) {
      store<u32>(sums + field, load<u32>(sums + field) + load<u32>(group + field));
    }
  }
  return sums;
}

function addToGroup(func: usize): void {
  for (let field: usize = 0; field < 24; field += 4) {
    store<u32>(group + field, max(load<u32>(group + field), load<u32>(func + offsetof<Func>("linesCovered") + field)));
  }
  const entry = functionAt(func).entry;
  if (isExcluded(entry)) return;
  const ran = u32(regionAt(entry).count !== 0);
  store<u32>(group, load<u32>(group, 24) + ran, 24);
  store<u32>(group, load<u32>(group, 28) + 1, 28);
  store<u32>(group, load<u32>(group, 32) | ran, 32);
  store<u32>(group, 1, 36);
}

/** The last line of a function's body. */
export function lastLineOf(func: usize): u32 {
  const body = partAt(functionAt(func).body);
  let last: u64 = 0;
  for (let region = body.regions; region < body.regionsEnd; region += REGION_BYTES) {
    if (regionAt(region).kind < u8(BRANCH)) last = max(last, regionAt(region).end);
  }
  return lineOf(last);
}
