import type { ElfFile, ElfSymbols } from "@profkit/elf-sections";
import { type ByteSource, FormatError, partitionPoint, U64Index } from "@profkit/primitives";
import { EXTERNAL, type Image } from "./image.js";
import { decodeAarch64, type Instruction, type InstructionFlow, type X86Decoder } from "./instructions.js";

/** What is at one byte of the code. From `next` up, an instruction begins there; from `jump` up, none can follow it. */
export const Byte = {
  undecoded: 0,
  notCode: 1,
  /** Inside an instruction, where no sample of this binary can be. */
  invalid: 2,
  next: 3,
  padding: 3,
  conditional: 4,
  indirectJump: 5,
  jump: 6,
  call: 7,
  return: 8,
} as const satisfies Record<InstructionFlow | "undecoded" | "notCode", number>;

const MACHINES = { i386: 3, x86_64: 62, aarch64: 183 } as const;
const MAX_INSTRUCTION_BYTES = 15;

/** The code from one symbol to the next, which is decoded as a whole. */
interface Piece {
  readonly start: number;
  readonly end: number;
  readonly sectionStart: number;
  readonly section: ByteSource;
}

/** Whether generating a profile for this binary takes an `x86Decoder`. */
export function needsX86Decoder({ machine }: ElfFile): boolean {
  return machine === MACHINES.i386 || machine === MACHINES.x86_64;
}

/** A binary's instructions, by code offset. A function is decoded when it is first asked about. */
export class Code {
  private readonly bytes: Uint8Array;
  private readonly pieces: readonly Piece[];
  private readonly decoder: (code: Uint8Array) => Instruction[];
  private readonly checkedRanges = new U64Index();

  constructor(elf: ElfFile, symbols: ElfSymbols, image: Image, x86Decoder: X86Decoder | undefined) {
    this.decoder = decoderFor(elf, x86Decoder);
    this.bytes = new Uint8Array(image.byteLength);
    this.pieces = findPieces(elf, symbols, image);
  }

  /** A {@link Byte} other than `undecoded`. */
  at(offset: number): number {
    if (offset < 0 || offset >= this.bytes.length) return Byte.notCode;
    return this.bytes[offset] || this.decodeAround(offset);
  }

  isInstruction(offset: number): boolean {
    return this.at(offset) >= Byte.next;
  }

  /** The instruction that ends at `offset`, or `EXTERNAL`. */
  before(offset: number): number {
    for (let at = offset - 1; at >= offset - MAX_INSTRUCTION_BYTES; at--) if (this.isInstruction(at)) return at;
    return EXTERNAL;
  }

  /** The instruction that follows the one at `offset`, or `EXTERNAL`. */
  after(offset: number): number {
    for (let at = offset + 1; at <= offset + MAX_INSTRUCTION_BYTES; at++) if (this.isInstruction(at)) return at;
    return EXTERNAL;
  }

  /** The call that returns to `offset`, or `EXTERNAL`. */
  callBefore(offset: number): number {
    const previous = this.before(offset);
    return this.at(previous) === Byte.call ? previous : EXTERNAL;
  }

  /** Whether control can run from the instruction at `start` to the one at `end` without a taken branch. */
  fallsThrough(start: number, end: number): boolean {
    const known = this.checkedRanges.get(start, end);
    if (known >= 0) return known === 1;
    let at = start;
    while (at < end && this.at(at) < Byte.jump) at++;
    return this.checkedRanges.add(start, end, at === end ? 1 : 0) === 1;
  }

  /** The instructions from the symbol at or before `offset` up to the next symbol. Targets count from `start`. */
  instructionsAround(offset: number): { start: number; end: number; instructions: Instruction[] } | undefined {
    const { pieces } = this;
    const piece = pieces[partitionPoint(pieces.length, (index) => pieces[index].end <= offset)];
    if (!piece || piece.start > offset) return undefined;
    const { start, end, section, sectionStart } = piece;
    return { start, end, instructions: this.decoder(section.read(start - sectionStart, end - start)) };
  }

  private decodeAround(offset: number): number {
    const piece = this.instructionsAround(offset);
    if (piece) {
      this.bytes.fill(Byte.invalid, piece.start, piece.end);
      let at = piece.start;
      for (const { byteLength, flow } of piece.instructions) {
        this.bytes[at] = Byte[flow];
        at += byteLength;
      }
    } else {
      this.bytes[offset] = Byte.notCode;
    }
    return this.bytes[offset];
  }
}

function decoderFor(elf: ElfFile, x86Decoder: X86Decoder | undefined): (code: Uint8Array) => Instruction[] {
  if (elf.machine === MACHINES.aarch64) return decodeAarch64;
  if (!needsX86Decoder(elf)) {
    throw new FormatError({
      code: "unsupported",
      message: `profiles can be made for x86 and AArch64 binaries, but this one is for ELF machine ${elf.machine}`,
    });
  }
  if (!x86Decoder) throw new RangeError("an x86 binary needs the option x86Decoder");
  return (code): Instruction[] => x86Decoder(code, elf.machine === MACHINES.i386 ? 32 : 64);
}

function findPieces(elf: ElfFile, symbols: ElfSymbols, image: Image): Piece[] {
  // The stubs of .plt count as the library that they lead to, as in llvm-profgen.
  const sections = elf.sections.filter(({ executable, hasBytes, name }) => executable && hasBytes && name !== ".plt");
  const startsBySection = new Map(sections.map(({ index }): [number, number[]] => [index, []]));
  for (let row = 0; row < symbols.length; row++) {
    startsBySection.get(symbols.section[row])?.push(image.offsetOfAddress(symbols.address[row]));
  }
  const pieces = sections.flatMap((header): Piece[] => {
    const sectionStart = image.offsetOfAddress(header.address);
    if (sectionStart === EXTERNAL || header.byteLength === 0) return [];
    const end = Math.min(sectionStart + header.byteLength, image.byteLength);
    const inside = startsBySection.get(header.index)?.filter((start) => start > sectionStart && start < end) ?? [];
    const starts = [sectionStart, ...Int32Array.from(new Set(inside)).sort()];
    const section = header.open();
    return starts.map((start, index) => ({ start, end: starts[index + 1] ?? end, sectionStart, section }));
  });
  return pieces.sort((a, b) => a.start - b.start);
}
