// Samples in columns, with each address as a file and an offset in it.
import { allocate } from "@profkit/primitives/kernel/heap";
import { KERNEL_PID } from "../src/constants";
import { findRegion, Region } from "./address-space";
import { ENTRY_BYTES, Entry } from "./queue";
import { BRANCH_BYTES } from "./sample-record";

/** The address space of a process, or 0. */
declare function spaceOf(pid: i32): usize;

/** Takes the columns, which are filled anew afterwards. */
declare function takeBatch(
  count: u32,
  event: usize,
  pid: usize,
  period: usize,
  ip: usize,
  frameStarts: usize,
  frames: usize,
  branchStarts: usize,
  branches: usize,
): void;

const MAX_SAMPLES: u32 = 4096;
// A record has at most 64 KiB, so any one sample fits.
const MAX_FRAMES: u32 = 1 << 15;
const MAX_BRANCHES: u32 = 1 << 15;
// In a call chain, a key follows this marker in place of the frames.
const DEFERRED_MARKER: u64 = u64(-640);

let eventColumn: usize = 0;
let pidColumn: usize = 0;
let periodColumn: usize = 0;
let ipColumn: usize = 0;
let frameStarts: usize = 0;
let frames: usize = 0;
let branchStarts: usize = 0;
let branches: usize = 0;
let sampleCount: u32 = 0;
let frameCount: u32 = 0;
let branchCount: u32 = 0;

let isEntered = false;
let enteredPid: i32 = 0;
let processSpace: usize = 0;
let kernelSpace: usize = 0;
let recentStart: u64 = 0;
let recentLength: u64 = 0;
let recentBias: u64 = 0;
let recentFile: u64 = 0;

export function allocateColumns(): void {
  eventColumn = allocate(4 * MAX_SAMPLES);
  pidColumn = allocate(4 * MAX_SAMPLES);
  periodColumn = allocate(8 * MAX_SAMPLES);
  ipColumn = allocate(8 * MAX_SAMPLES);
  frameStarts = allocate(4 * MAX_SAMPLES + 4);
  frames = allocate(8 * MAX_FRAMES);
  branchStarts = allocate(4 * MAX_SAMPLES + 4);
  branches = allocate(16 * MAX_BRANCHES);
}

/** To be called when an address space has changed. */
export function leaveProcess(): void {
  isEntered = false;
}

function enterProcess(sample: Entry): void {
  if (isEntered && sample.pid === enteredPid && !sample.isGuest) return;
  // A guest's addresses mean nothing in the host's mappings.
  isEntered = !sample.isGuest;
  enteredPid = sample.pid;
  processSpace = isEntered ? spaceOf(enteredPid) : 0;
  kernelSpace = isEntered ? spaceOf(KERNEL_PID) : 0;
  recentLength = 0;
}

function enterRegion(address: u64): bool {
  let found = findRegion(processSpace, address);
  if (found === 0) found = findRegion(kernelSpace, address);
  if (found === 0) return false;
  const region = changetype<Region>(found);
  recentStart = region.start;
  recentLength = region.end - region.start;
  recentBias = region.bias;
  recentFile = region.file;
  return true;
}

/** The file in the low half, and the offset in the high. */
function placeOf(address: u64): u64 {
  if (address - recentStart >= recentLength && !enterRegion(address)) return 0;
  return recentFile | (min<u64>(address + recentBias, u32.MAX_VALUE) << 32);
}

/** Whether an entry of a call chain only says whose the next frames are: the kernel's, a process's or a guest's. */
function isMarker(entry: i64): bool {
  if (entry >= 0 || entry < -2560) return false;
  return entry === -32 || entry === -128 || entry === -512 || entry === -2048 || entry === -2176 || entry === -2560;
}

function addFrames(start: usize, end: usize): void {
  for (let at = start; at < end; at += 8) {
    const address = load<u64>(at);
    if (address === DEFERRED_MARKER) return;
    if (!isMarker(address)) store<u64>(frames + 8 * frameCount++, inline.always(placeOf(address)));
  }
}

function addBranches(start: usize, count: u32): void {
  let to = branches + 16 * branchCount;
  for (let at = start; at < start + count * BRANCH_BYTES; at += BRANCH_BYTES, to += 16) {
    store<u64>(to, inline.always(placeOf(load<u64>(at))));
    store<u64>(to, inline.always(placeOf(load<u64>(at, 8))), 8);
  }
  branchCount += count;
}

export function addSample(sample: Entry): void {
  const isFull = frameCount + sample.frameCount > MAX_FRAMES || branchCount + sample.branchCount > MAX_BRANCHES;
  if (isFull || sampleCount === MAX_SAMPLES) endBatch();
  enterProcess(sample);
  store<u32>(eventColumn + 4 * sampleCount, sample.event);
  store<i32>(pidColumn + 4 * sampleCount, sample.pid);
  store<u64>(periodColumn + 8 * sampleCount, sample.period);
  store<u64>(ipColumn + 8 * sampleCount, placeOf(sample.ip));
  const chain = changetype<usize>(sample) + ENTRY_BYTES;
  const chainEnd = chain + 8 * usize(sample.frameCount);
  addFrames(chain, chainEnd);
  addBranches(chainEnd, sample.branchCount);
  sampleCount++;
  store<u32>(frameStarts + 4 * sampleCount, frameCount);
  store<u32>(branchStarts + 4 * sampleCount, branchCount);
}

export function endBatch(): void {
  if (sampleCount === 0) return;
  takeBatch(sampleCount, eventColumn, pidColumn, periodColumn, ipColumn, frameStarts, frames, branchStarts, branches);
  sampleCount = 0;
  frameCount = 0;
  branchCount = 0;
}
