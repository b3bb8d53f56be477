// Collects rows for the columns of src/views.ts. Each `append` returns how many rows its table has now.
import { REGION_BYTES } from "@profkit/coverage-mapping/src/constants";
import { RUN_BYTES, SEGMENT_BYTES } from "../src/constants";
import { countLines, runAt, runs, segmentFile, segmentPart } from "./lines";
import { List } from "./list";
import { segments } from "./segments";
import { fileAt, isBody, isBranch, isExpansion, listsBranchesInFile, partAt, regionAt, siblingOf } from "./store";

const rows = changetype<List>(memory.data(offsetof<List>(), 4));
const keptSegments = changetype<List>(memory.data(offsetof<List>(), 4));
const column = changetype<List>(memory.data(offsetof<List>(), 4));

export function clearRows(): void {
  rows.clear();
}

export function appendSegments(subject: usize, isFile: bool): u32 {
  if (isFile) segmentFile(subject);
  else segmentPart(subject);
  memory.copy(rows.push(segments.byteLength), segments.data, segments.byteLength);
  return u32(rows.byteLength) / SEGMENT_BYTES;
}

/** Sets the rows aside, which are segments, for `appendLines`. */
export function keepSegments(): void {
  keptSegments.clear();
  memory.copy(keptSegments.push(rows.byteLength), rows.data, rows.byteLength);
}

export function appendLines(firstSegment: u32, endSegment: u32): u32 {
  countLines(keptSegments.data + firstSegment * SEGMENT_BYTES, keptSegments.data + endSegment * SEGMENT_BYTES);
  for (let at = runs.data; at < runs.end; at += RUN_BYTES) {
    for (let line = runAt(at).first; line <= runAt(at).last; line++) {
      const row = runAt(rows.push(RUN_BYTES));
      row.first = line;
      row.count = runAt(at).count;
      row.flags = runAt(at).flags;
    }
  }
  return u32(rows.byteLength) / RUN_BYTES;
}

export function appendBranches(subject: usize, isFile: bool): u32 {
  if (isFile) {
    for (let part = fileAt(subject).firstPart; part !== 0; part = partAt(part).nextInFile) {
      if (listsBranchesInFile(part)) appendBranches(part, false);
    }
  } else {
    for (let region = partAt(subject).regions; region < partAt(subject).regionsEnd; region += REGION_BYTES) {
      if (isBranch(region)) appendRegion(region);
    }
  }
  return u32(rows.byteLength) / REGION_BYTES;
}

/** In these rows, `target` is the address of the part. */
export function appendExpansions(subject: usize, isFile: bool): u32 {
  if (isFile) {
    for (let part = fileAt(subject).firstPart; part !== 0; part = partAt(part).nextInFile) {
      if (isBody(part)) appendExpansions(part, false);
    }
  } else {
    for (let region = partAt(subject).regions; region < partAt(subject).regionsEnd; region += REGION_BYTES) {
      if (isExpansion(region)) regionAt(appendRegion(region)).target = u32(siblingOf(subject, regionAt(region).target));
    }
  }
  return u32(rows.byteLength) / REGION_BYTES;
}

function appendRegion(region: usize): usize {
  const row = rows.push(REGION_BYTES);
  for (let at: usize = 0; at < usize(REGION_BYTES); at += 16) v128.store(row + at, v128.load(region + at));
  return row;
}

/** One field of every row, packed. The next call overwrites it. */
export function gather(rowBytes: u32, fieldAt: u32, fieldBytes: u32): usize {
  column.clear();
  // Eight bytes are copied each time, and the next field overwrites what was too much.
  let out = column.push((rows.byteLength / rowBytes) * fieldBytes + 8);
  for (let at = rows.data + fieldAt; at < rows.end; at += rowBytes, out += fieldBytes) store<u64>(out, load<u64>(at));
  return column.data;
}
