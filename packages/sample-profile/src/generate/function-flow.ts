import { partitionPoint } from "@profkit/primitives";
import { CALL, CONDITIONAL, INSIDE, INVALID, NO_TARGET, PADDING } from "../binary/byte-kinds.js";
import type { Span } from "../binary/code.js";
import type { FunctionRange } from "../binary/functions.js";
import type { DecodedCode } from "../binary/instructions.js";
import type { BinaryParts } from "../binary/profiled-binary.js";

/** A run of instructions that is entered only at its first and left only at its last, but for calls. */
export interface Block {
  readonly start: number;
  /** The offset of the last instruction. */
  last: number;
  instructions: number;
  readonly calls: [source: number, target: number][];
}

interface Flow {
  readonly blocks: Block[];
  /** Where each direct branch or call goes. */
  readonly targets: Map<number, number>;
}

/** The blocks and direct branches of functions, each decoded once. */
export class FunctionFlows {
  private readonly binary: BinaryParts;
  private readonly flows = new Map<FunctionRange, Flow>();

  constructor(binary: BinaryParts) {
    this.binary = binary;
  }

  blockAt(range: FunctionRange, offset: number): Block | undefined {
    const { blocks } = this.flowOf(range);
    return blocks[partitionPoint(blocks.length, (index) => blocks[index].start <= offset) - 1];
  }

  /**
   * A stack lacks a frame where a tail call was made, or a function had no frame pointer at the time. One call that
   * alone fills a gap is put in. At any other gap the stack is cut, since its outer calls did not lead here.
   */
  repairStack(calls: readonly number[], leaf: FunctionRange): number[] {
    const { functions } = this.binary;
    const repaired: number[] = [];
    let callee = leaf;
    for (const call of calls.toReversed()) {
      const caller = functions.at(call);
      if (!caller) break;
      const called = functions.at(this.flowOf(caller).targets.get(call) ?? NO_TARGET);
      if (called && called.names[0] !== callee.names[0]) {
        const links = [...this.flowOf(called).targets].filter(([, target]) => target === callee.start);
        if (links.length !== 1) break;
        repaired.push(links[0][0]);
      }
      repaired.push(call);
      callee = caller;
    }
    return repaired.reverse();
  }

  private flowOf(range: FunctionRange): Flow {
    let flow = this.flows.get(range);
    if (!flow) {
      flow = { blocks: [], targets: new Map() };
      for (const piece of this.binary.code.decodePieces(range)) addBlocks(flow, piece);
      this.flows.set(range, flow);
    }
    return flow;
  }
}

// Where a jump table leads is not known. Its cases mostly follow a jump or a return, and so begin a block anyway.
function addBlocks(flow: Flow, { start, kinds, targets }: Span & DecodedCode): void {
  const jumpedTo = new Set(targets.filter((_, at) => kinds[at] >= CONDITIONAL && kinds[at] !== CALL));
  let block: Block | undefined;
  kinds.forEach((kind, at) => {
    if (kind === INSIDE) return;
    if (!block || jumpedTo.has(at)) {
      block = { start: start + at, last: 0, instructions: 0, calls: [] };
      flow.blocks.push(block);
    }
    block.last = start + at;
    if (kind !== PADDING) block.instructions++;
    if (targets[at] !== NO_TARGET) flow.targets.set(start + at, start + targets[at]);
    if (targets[at] !== NO_TARGET && kind === CALL) block.calls.push([start + at, start + targets[at]]);
    if (kind === INVALID || (kind >= CONDITIONAL && kind !== CALL)) block = undefined;
  });
}
