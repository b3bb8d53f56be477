import { BRANCH, EXPANSION, REGION_BYTES } from "@profkit/coverage-mapping/src/constants";
import { EXCLUDED, LINE_EXCLUDED, SEGMENT_BYTES } from "../src/constants";
import { IS_REGION_ENTRY } from "../src/flags";
import { List } from "./list";
import { pushSegment, segmentAt, segments } from "./segments";
import { fileAt, functionAt, lineOf, partAt, regionAt, siblingOf } from "./store";

const before = changetype<List>(memory.data(offsetof<List>(), 4));

/** Takes a file's table of exclusions, and marks the regions that start on its lines, with all they expand to. */
export function exclude(file: usize, table: usize, length: u32): void {
  fileAt(file).exclusions = table;
  fileAt(file).exclusionsLength = length;
  for (let part = fileAt(file).firstPart; part !== 0; part = partAt(part).nextInFile) {
    functionAt(partAt(part).owner).isSummarized = 0;
    for (let region = partAt(part).regions; region < partAt(part).regionsEnd; region += REGION_BYTES) {
      const exclusion = exclusionAt(file, lineOf(regionAt(region).start));
      if (exclusion !== 0) mark(part, region, exclusion);
    }
  }
}

function exclusionAt(file: usize, line: u32): u32 {
  return load<u8>(fileAt(file).exclusions + min(line, fileAt(file).exclusionsLength - 1));
}

function mark(part: usize, address: usize, exclusion: u32): void {
  const region = regionAt(address);
  if (region.flags & EXCLUDED) return;
  if (exclusion & LINE_EXCLUDED || region.kind >= u8(BRANCH)) region.flags |= u8(EXCLUDED);
  if (region.kind !== EXPANSION) return;
  const inner = siblingOf(part, region.target);
  for (let at = partAt(inner).regions; at < partAt(inner).regionsEnd; at += REGION_BYTES) mark(inner, at, exclusion);
}

/** Rewrites `segments` as if the file's excluded lines had been skipped by the preprocessor. */
export function skipExcludedLines(file: usize): void {
  if (fileAt(file).exclusions === 0 || segments.end === segments.data) return;
  before.clear();
  memory.copy(before.push(segments.byteLength), segments.data, segments.byteLength);
  segments.clear();
  let next = before.data;
  for (let line = lineOf(segmentAt(next).place); next < before.end; line++) {
    const isSkipped = isLineExcluded(file, line);
    if (isSkipped && (next === before.data || !isLineExcluded(file, line - 1))) {
      pushSegment(segments, (u64(line) << 32) | 1, 0, IS_REGION_ENTRY);
    }
    for (; next < before.end && lineOf(segmentAt(next).place) === line; next += SEGMENT_BYTES) {
      if (!isSkipped) memory.copy(segments.push(SEGMENT_BYTES), next, SEGMENT_BYTES);
    }
    if (isSkipped && (next === before.end || !isLineExcluded(file, line + 1))) {
      const resumed = segmentAt(next - SEGMENT_BYTES);
      pushSegment(segments, (u64(line) << 32) | u32.MAX_VALUE, resumed.count, resumed.flags & ~IS_REGION_ENTRY);
    }
  }
}

function isLineExcluded(file: usize, line: u32): bool {
  return (exclusionAt(file, line) & LINE_EXCLUDED) !== 0;
}
