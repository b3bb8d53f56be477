// What the kernel holds: files, and functions with their parts and regions.
import { Part, Region } from "@profkit/coverage-mapping/kernel/regions";
import { BRANCH, CONDITION, EXPANSION, PART_BYTES, REGION_BYTES } from "@profkit/coverage-mapping/src/constants";
import { allocate } from "@profkit/primitives/kernel/heap";
import { EXCLUDED, LISTS_MACRO_BRANCHES } from "../src/constants";
import { List } from "./list";

/** A part's `file` is the address of one of these. src/store.ts knows the layouts of both classes. */
@unmanaged
export class File {
  /** Its parts, function by function, are linked by `nextInFile`. */
  firstPart: usize;
  lastPart: usize;
  /** Its place in path order. */
  index: u32;
  path: usize;
  pathLength: u32;
  /** Its path as a JSON string. */
  json: usize;
  jsonLength: u32;
  /** A byte for each line from 0, or none. The last one holds for all later lines. */
  exclusions: usize;
  exclusionsLength: u32;
}

@unmanaged
export class Func {
  nameHash: u64;
  hash: u64;
  name: usize;
  nameLength: u32;
  parts: usize;
  partCount: u32;
  regions: usize;
  regionsEnd: usize;
  /** The first part that is no expansion. */
  body: usize;
  /** The first region, whose count is the function's. */
  entry: usize;
  /** Where the body starts. Instantiations are grouped by it. */
  start: u64;
  isSummarized: u32;
  linesCovered: u32;
  lines: u32;
  regionsCovered: u32;
  codeRegions: u32;
  branchesCovered: u32;
  branches: u32;
  /** Whether it is shown as never run because the profile's function has another hash. */
  isUnmatched: bool;
  /** Whether a later binary gave the function that the profile has. */
  isReplaced: bool;
}

export const functions = changetype<List>(memory.data(offsetof<List>(), 4));

let rules: u32 = 0;

export function setRules(value: u32): void {
  rules = value;
}

export function follows(rule: u32): bool {
  return (rules & rule) !== 0;
}

export function addFile(path: usize, pathLength: u32): usize {
  const file = fileAt(allocate(offsetof<File>()));
  file.path = path;
  file.pathLength = pathLength;
  return changetype<usize>(file);
}

export function functionList(): usize {
  return changetype<usize>(functions);
}

export function fileAt(address: usize): File {
  return changetype<File>(address);
}

export function functionAt(address: usize): Func {
  return changetype<Func>(address);
}

export function partAt(address: usize): Part {
  return changetype<Part>(address);
}

export function regionAt(address: usize): Region {
  return changetype<Region>(address);
}

export function lineOf(place: u64): u32 {
  return u32(place >> 32);
}

/** The part of the same function that has the given file id. */
export function siblingOf(part: usize, fileId: u32): usize {
  return functionAt(partAt(part).owner).parts + PART_BYTES * fileId;
}

/** The part that holds the site of an expansion. */
export function parentOf(part: usize): usize {
  return siblingOf(part, regionAt(partAt(part).site).part);
}

export function isFirstPart(part: usize): bool {
  return functionAt(partAt(part).owner).parts === part;
}

export function isBody(part: usize): bool {
  return functionAt(partAt(part).owner).body === part;
}

export function isExcluded(region: usize): bool {
  return (regionAt(region).flags & EXCLUDED) !== 0;
}

/** Whether a region is a branch, with or without MC/DC, that is not excluded. */
export function isBranch(region: usize): bool {
  const kind = regionAt(region).kind;
  return (kind === BRANCH || kind === CONDITION) && !isExcluded(region);
}

export function isExpansion(region: usize): bool {
  return regionAt(region).kind === EXPANSION && !isExcluded(region);
}

/** Whether a file's own branches include those of this part. */
export function listsBranchesInFile(part: usize): bool {
  return follows(LISTS_MACRO_BRANCHES) || isFirstPart(part);
}

/** Appends two addresses, its own and its part's, for each branch in an expansion: those of inner ones first. */
export function collectBranches(part: usize, into: List): void {
  const start = partAt(part).regions;
  const end = partAt(part).regionsEnd;
  for (let region = start; region < end; region += REGION_BYTES) {
    if (isExpansion(region)) collectBranches(siblingOf(part, regionAt(region).target), into);
  }
  for (let region = start; region < end; region += REGION_BYTES) {
    if (!isBranch(region)) continue;
    into.pushAddress(region);
    into.pushAddress(part);
  }
}
