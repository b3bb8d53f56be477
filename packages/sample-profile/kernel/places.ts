// Counts the samples of perf.data. They come with each address as a place: a `u32` for the file and one for the offset.
import { fail } from "@profkit/primitives/kernel/host";
import { EXTERNAL } from "../src/binary/byte-kinds";
import { MAX_BRANCHES, MAX_FRAMES, TOO_MANY_BRANCHES, TOO_MANY_FRAMES } from "../src/recording/layout";
import { countSample, countStray } from "./counter";
import { asFileOffset, NOWHERE, offsetOf } from "./regions";
import { sample } from "./sample";

/** `binaryOfFile` has an `i32` for each file: the number of its binary, or a negative one. */
export function countPlaces(
  binaryOfFile: usize,
  frames: usize,
  frameCount: i32,
  hasStack: bool,
  branches: usize,
  branchCount: i32,
): void {
  if (frameCount > MAX_FRAMES) fail(TOO_MANY_FRAMES, 0, 0, 0);
  if (branchCount > MAX_BRANCHES) fail(TOO_MANY_BRANCHES, 0, 0, 0);
  copyAsAddresses(binaryOfFile, frames, frameCount, sample.frames);
  copyAsAddresses(binaryOfFile, branches, 2 * branchCount, sample.branches);
  sample.frameCount = frameCount;
  sample.hasStack = hasStack;
  sample.branchCount = branchCount;
  const binary = load<i32>(binaryOfFile + 4 * load<u32>(frames));
  if (binary >= 0 && offsetOf(load<u64>(sample.frames)) === EXTERNAL) countStray(binary);
  countSample();
}

function copyAsAddresses(binaryOfFile: usize, places: usize, count: i32, addresses: usize): void {
  for (let at: usize = 0; at < usize(8 * count); at += 8) {
    const binary = load<i32>(binaryOfFile + 4 * load<u32>(places + at));
    store<u64>(addresses + at, binary < 0 ? NOWHERE : asFileOffset(load<u32>(places + at, 4), binary));
  }
}
