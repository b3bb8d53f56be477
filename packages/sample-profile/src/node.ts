import iced from "iced-x86";
import type { Instruction, InstructionFlow } from "./binary/instructions.js";

const { Decoder, DecoderOptions, FlowControl, Mnemonic } = iced;

/** The `X86Decoder` for Node. Importing this module loads 1.7 MB of iced-x86, so import it only for x86 binaries. */
export function decodeX86(code: Uint8Array, bitness: 32 | 64): Instruction[] {
  const decoder = new Decoder(bitness, code, DecoderOptions.None);
  const decoded = new iced.Instruction();
  const instructions: Instruction[] = [];
  try {
    while (decoder.canDecode) {
      decoder.decodeOut(decoded);
      const flow = flowOf(decoded);
      const isDirect = flow === "jump" || flow === "conditional" || (flow === "call" && decoded.isCallNear);
      instructions.push({ byteLength: decoded.length, flow, target: isDirect ? decoded.nearBranch32 | 0 : undefined });
    }
    return instructions;
  } finally {
    decoded.free();
    decoder.free();
  }
}

function flowOf({ flowControl, mnemonic }: iced.Instruction): InstructionFlow {
  // iced counts `syscall` and its kin as calls, but they leave no frame.
  if (mnemonic === Mnemonic.Call) return "call";
  if (mnemonic === Mnemonic.Nop || mnemonic === Mnemonic.Int3) return "padding";
  if (mnemonic === Mnemonic.INVALID) return "invalid";
  if (flowControl === FlowControl.Return) return "return";
  if (flowControl === FlowControl.ConditionalBranch) return "conditional";
  if (flowControl === FlowControl.UnconditionalBranch) return "jump";
  return flowControl === FlowControl.IndirectBranch ? "indirectJump" : "next";
}
