import type { Kernel } from "@profkit/primitives/kernel";
import { createKernel, type Exports } from "../kernels/instructions.wasm.js";
import { INSIDE, INVALID, NO_TARGET, X86_32, X86_64 } from "./byte-kinds.js";

/**
 * What an instruction does to the flow of control. `jump` is direct and unconditional; `padding` is a no-op or a
 * filler; `invalid` is a byte that does not decode.
 */
export type InstructionFlow =
  "next" | "padding" | "conditional" | "jump" | "indirectJump" | "call" | "return" | "invalid";

/** One decoded instruction. */
export interface Instruction {
  readonly byteLength: number;
  readonly flow: InstructionFlow;
  /** Where a direct branch or call goes, counted from the first byte that was given to the decoder. */
  readonly target?: number;
}

/** Decodes x86 code from its first byte to its last. */
export type X86Decoder = (code: Uint8Array, bitness: 32 | 64) => Instruction[];

/** A kind and a branch target for each byte of some code. They are views, which the next decoding overwrites. */
export interface DecodedCode {
  readonly kinds: Uint8Array;
  readonly targets: Int32Array;
}

/** By byte kind, from `INVALID` on. */
const FLOWS = [
  "invalid",
  "invalid",
  "next",
  "padding",
  "conditional",
  "indirectJump",
  "jump",
  "call",
  "return",
] as const;

let sharedKernel: Kernel<Exports> | undefined;

export function decodeCode(machine: number, code: Uint8Array): DecodedCode {
  sharedKernel ??= createKernel();
  const kernel = sharedKernel;
  const { length } = code;
  return kernel.scoped(() => {
    const [input, kinds, targets] = [kernel.put(code), kernel.allocate(length), kernel.allocate(4 * length)];
    kernel.exports.decodeInstructions(machine, input, length, kinds, targets);
    return { kinds: kernel.view(Uint8Array, kinds, length), targets: kernel.view(Int32Array, targets, length) };
  });
}

/**
 * The length and the flow of each instruction.
 * @deprecated Profiles are made without it.
 */
export function decodeX86(code: Uint8Array, bitness: 32 | 64): Instruction[] {
  const { kinds, targets } = decodeCode(bitness === 32 ? X86_32 : X86_64, code);
  const starts = [...kinds.keys()].filter((at) => kinds[at] !== INSIDE);
  return starts.map((at, index) => ({
    byteLength: (starts[index + 1] ?? code.length) - at,
    flow: FLOWS[kinds[at] - INVALID],
    target: targets[at] === NO_TARGET ? undefined : targets[at],
  }));
}
