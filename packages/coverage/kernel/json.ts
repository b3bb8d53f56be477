// The long arrays of llvm-cov's JSON. src/json.ts writes what lies between them.
import { BRANCH, EXPANSION, PART_BYTES, REGION_BYTES } from "@profkit/coverage-mapping/src/constants";
import { HAS_BRANCHES, HAS_GAP_FLAG, SEGMENT_BYTES } from "../src/constants";
import { FALSE_FOLDED, HAS_COUNT, IS_GAP, IS_REGION_ENTRY, TRUE_FOLDED } from "../src/flags";
import { isNegative } from "./counts";
import { segmentFile } from "./lines";
import { List } from "./list";
import { commit, put, putBytes, ROW_BYTES, room, writeNumber, writeText } from "./output";
import { segmentAt, segments } from "./segments";
import {
  collectBranches,
  Func,
  fileAt,
  follows,
  functionAt,
  isBody,
  isBranch,
  isExcluded,
  isExpansion,
  lineOf,
  listsBranchesInFile,
  partAt,
  regionAt,
  siblingOf,
} from "./store";

/** Writes a name that needs escapes. */
declare function putQuoted(name: usize, byteLength: u32): void;

const COMMA: u8 = 0x2c;
const OPEN: u8 = 0x5b;
const CLOSE: u8 = 0x5d;

const branches = changetype<List>(memory.data(offsetof<List>(), 4));
/** Each expansion repeats its function's file names and regions, so these are made once. */
const filenamesText = changetype<List>(memory.data(offsetof<List>(), 4));
const regionsText = changetype<List>(memory.data(offsetof<List>(), 4));

let isListEmpty: bool = true;

export function putFileBranches(file: usize): void {
  isListEmpty = true;
  for (let part = fileAt(file).firstPart; part !== 0; part = partAt(part).nextInFile) {
    if (listsBranchesInFile(part)) putBranches(partAt(part).regions, partAt(part).regionsEnd, true);
  }
}

export function putFileExpansions(file: usize): void {
  let isFirst = true;
  for (let part = fileAt(file).firstPart; part !== 0; part = partAt(part).nextInFile) {
    if (isBody(part) && putExpansionsOf(part, isFirst)) isFirst = false;
  }
}

export function putFileSegments(file: usize): void {
  segmentFile(file);
  for (let segment = segments.data; segment < segments.end; segment += SEGMENT_BYTES) putSegment(segment);
}

/** A function up to its file names. Returns false, and writes nothing, if it is excluded. */
export function putFunctionStart(address: usize, isFirst: bool): bool {
  const func = functionAt(address);
  if (isExcluded(func.entry)) return false;
  put(isFirst ? "{" : ",{");
  if (follows(HAS_BRANCHES)) {
    put('"branches":[');
    isListEmpty = true;
    putBranches(func.regions, func.regionsEnd, false);
    put("],");
  }
  commit(writeText(writeCount(writeText(room(), '"count":'), regionAt(func.entry).count), '"filenames":['));
  makeFilenames(func);
  putBytes(filenamesText.data, filenamesText.byteLength);
  return true;
}

export function putFunctionEnd(address: usize, withEmptyDecisions: bool): void {
  const func = functionAt(address);
  put(withEmptyDecisions ? '],"mcdc_records":[],"name":' : '],"name":');
  if (isPlainText(func.name, func.nameLength)) {
    put('"');
    putBytes(func.name, func.nameLength);
    put('"');
  } else {
    putQuoted(func.name, func.nameLength);
  }
  put(',"regions":[');
  makeRegions(func);
  putBytes(regionsText.data, regionsText.byteLength);
  put("]}");
}

function isPlainText(text: usize, byteLength: u32): bool {
  for (let at: u32 = 0; at < byteLength; at += 16) {
    const bytes = v128.load(text + at);
    const quoting = v128.or(i8x16.eq(bytes, i8x16.splat(0x22)), i8x16.eq(bytes, i8x16.splat(0x5c)));
    const found = i8x16.bitmask(v128.or(quoting, i8x16.lt_s(bytes, i8x16.splat(0x20))));
    if (found !== 0) return at + ctz(found) >= byteLength;
  }
  return true;
}

/** Returns whether it wrote any. */
function putExpansionsOf(body: usize, isFirst: bool): bool {
  let hasWritten = false;
  for (let region = partAt(body).regions; region < partAt(body).regionsEnd; region += REGION_BYTES) {
    if (!isExpansion(region)) continue;
    if (!hasWritten) {
      makeFilenames(functionAt(partAt(body).owner));
      makeRegions(functionAt(partAt(body).owner));
    }
    put(isFirst && !hasWritten ? "{" : ",{");
    hasWritten = true;
    if (follows(HAS_BRANCHES)) putExpandedBranches(siblingOf(body, regionAt(region).target));
    put('"filenames":[');
    putBytes(filenamesText.data, filenamesText.byteLength);
    commit(writeText(writeRegion(writeText(room(), '],"source_region":'), region), ',"target_regions":['));
    putBytes(regionsText.data, regionsText.byteLength);
    put("]}");
  }
  return hasWritten;
}

function putExpandedBranches(part: usize): void {
  branches.clear();
  collectBranches(part, branches);
  put('"branches":[');
  isListEmpty = true;
  for (let at = branches.data; at < branches.end; at += 8)
    putBranches(load<usize>(at), load<usize>(at) + REGION_BYTES, false);
  put("],");
}

function putBranches(start: usize, end: usize, withFolded: bool): void {
  for (let region = start; region < end; region += REGION_BYTES) {
    if (!isBranch(region) || (!withFolded && regionAt(region).flags === (TRUE_FOLDED | FALSE_FOLDED))) continue;
    const at = room();
    store<u8>(at, COMMA);
    commit(writeRegion(isListEmpty ? at : at + 1, region));
    isListEmpty = false;
  }
}

function makeFilenames(func: Func): void {
  filenamesText.clear();
  for (let index: u32 = 0; index < func.partCount; index++) {
    const file = fileAt(partAt(func.parts + PART_BYTES * index).file);
    if (index > 0) store<u8>(filenamesText.push(1), COMMA);
    memory.copy(filenamesText.push(file.jsonLength), file.json, file.jsonLength);
  }
}

function makeRegions(func: Func): void {
  regionsText.clear();
  for (let region = func.regions; region < func.regionsEnd; region += REGION_BYTES) {
    if (regionAt(region).kind >= u8(BRANCH) || isExcluded(region)) continue;
    const at = regionsText.push(ROW_BYTES);
    store<u8>(at, COMMA);
    regionsText.end = writeRegion(at === regionsText.data ? at : at + 1, region);
  }
}

function writeRegion(start: usize, address: usize): usize {
  const region = regionAt(address);
  store<u8>(start, OPEN);
  let at = writeCount(writePlace(writePlace(start + 1, region.start), region.end), region.count);
  if (region.kind >= u8(BRANCH)) at = writeCount(at, region.falseCount);
  at = writeNumber(at, region.part, COMMA);
  at = writeNumber(at, region.kind === EXPANSION ? region.target : 0, COMMA);
  return writeNumber(at, region.kind, CLOSE);
}

function putSegment(address: usize): void {
  const segment = segmentAt(address);
  let at = writeText(room(), address === segments.data ? "[" : ",[");
  at = writeCount(writePlace(at, segment.place), segment.count);
  at = writeText(at, segment.flags & HAS_COUNT ? "true," : "false,");
  at = writeText(at, segment.flags & IS_REGION_ENTRY ? "true" : "false");
  commit(writeText(at, !follows(HAS_GAP_FLAG) ? "]" : segment.flags & IS_GAP ? ",true]" : ",false]"));
}

function writePlace(at: usize, place: u64): usize {
  return writeNumber(writeNumber(at, lineOf(place), COMMA), u32(place), COMMA);
}

// A negative count has no right value, so it is written as llvm-cov writes it.
function writeCount(at: usize, count: u64): usize {
  return writeNumber(at, isNegative(count) ? u64(i64.MAX_VALUE) : count, COMMA);
}
