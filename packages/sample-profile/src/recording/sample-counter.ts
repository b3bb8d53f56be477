import { FormatError, partitionPoint } from "@profkit/primitives";
import type { Kernel } from "@profkit/primitives/kernel";
import { EXTERNAL, NOT_CODE, RETURN } from "../binary/byte-kinds.js";
import type { ContextLimits } from "../generate/options.js";
import { Traffic } from "../generate/traffic.js";
import { createKernel, type Exports } from "../kernels/recording.wasm.js";
import { AddressSpace, type Region } from "./address-space.js";
import type { BinarySet, Member } from "./binary-set.js";
import { Contexts } from "./contexts.js";
import {
  ADDRESS_TABLE,
  ADDRESSES,
  BRANCH_TABLE,
  COUNTED,
  MAX_BRANCHES,
  MAX_FRAMES,
  RANGE_TABLE,
  SLOT_CELLS,
  TOO_MANY_FRAMES,
} from "./layout.js";

/** What only a script needs of the kernel's host. */
export interface ScriptHost {
  readonly failure: (reason: number) => FormatError;
  /** Whether a process's samples are not to count. */
  readonly isLeftOut: (pid: number) => boolean;
  readonly regionAround: (pid: number, address: number) => Region;
  readonly functions: Record<keyof typeof NO_SCRIPT, (...values: number[]) => unknown>;
}

/** What became of the samples, for one binary. */
export interface BinaryFigures {
  /** Taken while its code ran. */
  readonly running: number;
  readonly used: number;
  readonly unsureStack: number;
  /** How many addresses or branches were checked against its instructions, and how many did not fit. */
  readonly checked: number;
  readonly misfits: number;
}

const FIGURES = 5;
const unreachable = (): never => {
  throw new Error("there is no script");
};
const NO_SCRIPT = {
  readOtherLine: unreachable,
  isProcess: unreachable,
  isMappedAnywhere: unreachable,
  binaryNamed: unreachable,
};

/** Holds the kernel that adds up a recording's samples, and answers its questions about the binaries. */
export class SampleCounter {
  readonly kernel: Kernel<Exports>;
  private readonly binaries: BinarySet;
  private readonly contexts: Contexts;
  private readonly fileLayouts: readonly AddressSpace[];
  private readonly kinds: number;

  constructor(binaries: BinarySet, options: ContextLimits & { readonly ignoreStacks?: boolean }, script?: ScriptHost) {
    this.binaries = binaries;
    this.contexts = new Contexts(binaries, options);
    this.fileLayouts = binaries.members.map(fileLayoutOf);
    this.kernel = createKernel({
      failure: (reason) => script?.failure(reason) ?? sampleTooLarge(reason),
      functions: {
        ...(script?.functions ?? NO_SCRIPT),
        findRegion: (pid: number, binary: number, address: number, result: number): void => {
          const { start, end, origin } =
            script && (binary < 0 || script.isLeftOut(pid))
              ? script.regionAround(pid, address)
              : this.fileLayouts[binary].around(address);
          this.kernel.view(Float64Array, result, 3).set([start, end, origin]);
        },
        decodeAround: (offset: number): void => this.decodeAround(offset),
        isInPrologueOrEpilogue: (offset: number): boolean => this.isInPrologueOrEpilogue(offset),
        contextOfCalls: (calls: number, count: number): number =>
          this.contexts.numberOf(this.kernel.view(Int32Array, calls, count)),
      },
    });
    const { exports } = this.kernel;
    this.kinds = exports.allocateKinds(binaries.byteLength) >>> 0;
    exports.allocateCounter(binaries.members.length, !options.ignoreStacks);
    for (const { index, start, parts } of binaries.members) exports.placeBinary(index, start, parts.image.byteLength);
  }

  figuresOf({ index }: Member): BinaryFigures {
    const { kernel } = this;
    const [running, used, unsureStack, checked, misfits] = kernel.view(
      Float64Array,
      kernel.exports.figuresOf(index),
      FIGURES,
    );
    return { running, used, unsureStack, checked, misfits };
  }

  /** For each binary, what ran under each stack. A bare address is a range of one instruction. */
  traffic(): Traffic[][] {
    this.kernel.exports.settleSteps();
    const byMember = this.binaries.members.map((): Traffic[] => []);
    const tables = this.kernel.exports.recordingKind() === ADDRESSES ? [ADDRESS_TABLE] : [RANGE_TABLE, BRANCH_TABLE];
    for (const contexts of byMember) contexts.length = this.contexts.calls.length;
    for (const table of tables) this.readTable(table, byMember);
    return byMember.map((contexts) => contexts.filter(Boolean));
  }

  private readTable(table: number, byMember: Traffic[][]): void {
    const { kernel } = this;
    const [slots, cellCount] = [kernel.exports.slotsOf(table), kernel.exports.slotCountOf(table) * SLOT_CELLS];
    const [cells, counts] = [
      kernel.view(Int32Array, slots, cellCount),
      kernel.view(Float64Array, slots, cellCount / 2),
    ];
    for (let at = 0; at < cellCount; at += SLOT_CELLS) {
      if (cells[at + 3] !== COUNTED) continue;
      const { index, start } = this.memberAt(cells[at + 2]);
      const context = cells[at];
      byMember[index][context] ??= new Traffic(this.contexts.calls[context].map((call) => localOffset(call, start)));
      const pairs = byMember[index][context][table === BRANCH_TABLE ? "branches" : "ranges"];
      pairs.add(localOffset(cells[at + 1], start), cells[at + 2] - start, counts[at / 2 + 2]);
    }
  }

  private memberAt(offset: number): Member {
    const { members } = this.binaries;
    if (members.length === 1) return members[0];
    return members[partitionPoint(members.length, (index) => members[index].start <= offset) - 1];
  }

  private decodeAround(offset: number): void {
    const { parts, start } = this.memberAt(offset);
    const { bytes } = this.kernel;
    if (offset - start >= parts.image.byteLength) {
      bytes[this.kinds + offset] = NOT_CODE;
      return;
    }
    const span = parts.code.decodeAround(offset - start);
    bytes.set(parts.code.kinds.subarray(span.start, span.end), this.kinds + start + span.start);
  }

  private isInPrologueOrEpilogue(offset: number): boolean {
    const { parts, start } = this.memberAt(offset);
    const { code, functions } = parts;
    const ip = offset - start;
    if (code.at(ip) === RETURN || code.at(code.after(ip)) === RETURN) return true;
    const entry = functions.at(ip)?.start;
    return entry === ip || entry === code.before(ip);
  }
}

/** The error for `TOO_MANY_FRAMES` or `TOO_MANY_BRANCHES`. */
export function sampleTooLarge(reason: number, line?: number): FormatError {
  const limit = reason === TOO_MANY_FRAMES ? `${MAX_FRAMES} frames` : `${MAX_BRANCHES} branch records`;
  return new FormatError({ code: "limit", message: `a sample has more than ${limit}`, line });
}

function localOffset(offset: number, start: number): number {
  return offset < 0 ? EXTERNAL : offset - start;
}

/** A binary's code by file offset. */
function fileLayoutOf({ parts, start }: Member): AddressSpace {
  const layout = new AddressSpace();
  for (const { fileOffset, fileSize, codeOffset } of parts.image.segments) {
    layout.add({ start: fileOffset, end: fileOffset + fileSize, origin: fileOffset - codeOffset - start });
  }
  return layout;
}
