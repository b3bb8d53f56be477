import type { Code } from "../binary/code.js";
import type { Instruction } from "../binary/instructions.js";
import type { BinaryParts } from "../binary/profiled-binary.js";
import { Traffic } from "./traffic.js";

/** A run of instructions that is entered only at its first and left only at its last, but for calls. */
interface Block {
  readonly start: number;
  /** The offset of the last instruction. */
  last: number;
  instructions: number;
  samples: number;
  readonly calls: [source: number, target: number][];
}

/** Counts are whole numbers, so one sample in a block of this many instructions counts as 1. */
const COUNT_SCALE = 100;

/**
 * Estimates from plain samples how often each block ran. Time is taken to pass evenly over instructions, so a block's
 * samples are divided by its length. A direct call is taken to be made as often as its block runs.
 */
export function estimateTraffic(binary: BinaryParts, samplesByOffset: ReadonlyMap<number, number>): Traffic {
  const traffic = new Traffic();
  for (const { start, end } of binary.functionsAt(samplesByOffset.keys())) {
    for (const block of blocksBetween(binary.code, start, end, samplesByOffset)) {
      if (block.samples === 0) continue;
      const count = Math.ceil((block.samples * COUNT_SCALE) / Math.max(block.instructions, 1));
      traffic.ranges.add(block.start, block.last, count);
      for (const [source, target] of block.calls) traffic.branches.add(source, target, count);
    }
  }
  return traffic;
}

function* blocksBetween(
  code: Code,
  start: number,
  end: number,
  samples: ReadonlyMap<number, number>,
): Generator<Block> {
  for (
    let piece = code.instructionsAround(start);
    piece;
    piece = piece.end < end ? code.instructionsAround(piece.end) : undefined
  ) {
    yield* splitIntoBlocks(piece.instructions, piece.start, samples);
  }
}

// Where a jump table leads is not known. Its cases mostly follow a jump or a return, and so begin a block anyway.
function splitIntoBlocks(
  instructions: readonly Instruction[],
  start: number,
  samples: ReadonlyMap<number, number>,
): Block[] {
  const targets = new Set(instructions.map(({ flow, target }) => (flow === "call" ? undefined : target)));
  const blocks: Block[] = [];
  let block: Block | undefined;
  let offset = start;
  for (const { byteLength, flow, target } of instructions) {
    if (!block || targets.has(offset - start)) {
      block = { start: offset, last: offset, instructions: 0, samples: 0, calls: [] };
      blocks.push(block);
    }
    block.last = offset;
    block.samples += samples.get(offset) ?? 0;
    if (flow !== "padding") block.instructions++;
    if (flow === "call" && target !== undefined) block.calls.push([offset, start + target]);
    if (flow !== "next" && flow !== "padding" && flow !== "call") block = undefined;
    offset += byteLength;
  }
  return blocks;
}
