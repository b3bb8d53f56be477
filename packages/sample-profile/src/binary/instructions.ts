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

/** Decodes x86 code from its first byte to its last. `@profkit/sample-profile/node` exports one. */
export type X86Decoder = (code: Uint8Array, bitness: 32 | 64) => Instruction[];

const AARCH64_BYTES = 4;

/** The first row whose bits match decides. A direct target is a signed count of words: its lowest bit and its width. */
const AARCH64_FLOWS: readonly [mask: number, bits: number, flow: InstructionFlow, lowBit?: number, width?: number][] = [
  [0xfc000000, 0x14000000, "jump", 0, 26], // B
  [0xfc000000, 0x94000000, "call", 0, 26], // BL
  [0xff000000, 0x54000000, "conditional", 5, 19], // B.cond
  [0x7e000000, 0x34000000, "conditional", 5, 19], // CBZ, CBNZ
  [0x7e000000, 0x36000000, "conditional", 5, 14], // TBZ, TBNZ
  [0xfeff0000, 0xd61f0000, "indirectJump"], // BR, BRAA and the like
  [0xfeff0000, 0xd63f0000, "call"], // BLR, BLRAA and the like
  [0xffff0000, 0xd65f0000, "return"], // RET, RETAA, RETAB
  [0xffffffff, 0xd503201f, "padding"], // NOP
];

export function decodeAarch64(code: Uint8Array): Instruction[] {
  const view = new DataView(code.buffer, code.byteOffset, code.byteLength);
  return Array.from({ length: Math.floor(code.length / AARCH64_BYTES) }, (_, index) => {
    const word = view.getUint32(index * AARCH64_BYTES, true);
    const [, , flow = "next", lowBit = 0, width] =
      AARCH64_FLOWS.find(([mask, bits]) => (word & mask) >>> 0 === bits) ?? [];
    const target = width && (index + ((word << (32 - lowBit - width)) >> (32 - width))) * AARCH64_BYTES;
    return { byteLength: AARCH64_BYTES, flow, target };
  });
}
