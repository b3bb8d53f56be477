import type { ElfFile, ElfSymbols } from "@profkit/elf-sections";
import { type ByteSource, FormatError, partitionPoint } from "@profkit/primitives";
import { AARCH64, EXTERNAL, INSIDE, MAX_INSTRUCTION_BYTES, NOT_CODE, PLAIN, X86_32, X86_64 } from "./byte-kinds.js";
import type { Image } from "./image.js";
import { type DecodedCode, decodeCode } from "./instructions.js";

/** By ELF's `e_machine`. */
const MACHINES: Readonly<Record<number, number | undefined>> = { 3: X86_32, 62: X86_64, 183: AARCH64 };
const GAP_STEP_BYTES = 4096;

/** Some code offsets, from `start` up to but without `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The code from one symbol to the next, which is decoded as a whole. */
interface Piece extends Span {
  readonly sectionStart: number;
  readonly section: ByteSource;
}

/**
 * Whether a binary is for x86.
 * @deprecated No decoder needs to be passed.
 */
export function needsX86Decoder({ machine }: ElfFile): boolean {
  return MACHINES[machine] === X86_32 || MACHINES[machine] === X86_64;
}

/** A binary's instructions, by code offset. A function is decoded when it is first asked about. */
export class Code {
  /** The kind of each byte, as byte-kinds.ts lists them. */
  readonly kinds: Uint8Array;
  private readonly pieces: readonly Piece[];
  private readonly machine: number;

  constructor(elf: ElfFile, symbols: ElfSymbols, image: Image) {
    const machine = MACHINES[elf.machine];
    if (machine === undefined) {
      throw new FormatError({
        code: "unsupported",
        message: `profiles can be made for x86 and AArch64 binaries, but this one is for ELF machine ${elf.machine}`,
      });
    }
    this.machine = machine;
    this.kinds = new Uint8Array(image.byteLength);
    this.pieces = findPieces(elf, symbols, image);
  }

  /** The kind of a byte, which is never `UNDECODED`. */
  at(offset: number): number {
    if (offset < 0 || offset >= this.kinds.length) return NOT_CODE;
    if (!this.kinds[offset]) this.decodeAround(offset);
    return this.kinds[offset];
  }

  isInstruction(offset: number): boolean {
    return this.at(offset) >= PLAIN;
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

  /** The length of the instruction at `offset`. */
  lengthAt(offset: number): number {
    let end = offset + 1;
    while (this.kinds[end] === INSIDE) end++;
    return end - offset;
  }

  /** Fills in `kinds` for the piece, or the part of a gap between pieces, that holds an offset. */
  decodeAround(offset: number): Span {
    const row = this.pieceRowAt(offset);
    const piece = this.pieces[row];
    if (piece?.start <= offset) {
      if (!this.kinds[offset]) this.kinds.set(this.decode(piece).kinds, piece.start);
      return piece;
    }
    const start = Math.max(this.pieces[row - 1]?.end ?? 0, offset - GAP_STEP_BYTES);
    const end = Math.min(piece?.start ?? this.kinds.length, offset + GAP_STEP_BYTES);
    this.kinds.fill(NOT_CODE, start, end);
    return { start, end };
  }

  /** Decodes each piece that overlaps a span. A piece's targets count from its `start`. */
  *decodePieces({ start, end }: Span): Generator<Span & DecodedCode> {
    for (let row = this.pieceRowAt(start); this.pieces[row]?.start < end; row++) {
      yield { ...this.pieces[row], ...this.decode(this.pieces[row]) };
    }
  }

  private pieceRowAt(offset: number): number {
    const { pieces } = this;
    return partitionPoint(pieces.length, (index) => pieces[index].end <= offset);
  }

  private decode({ start, end, section, sectionStart }: Piece): DecodedCode {
    return decodeCode(this.machine, section.read(start - sectionStart, end - start));
  }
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
