import type { ElfFile } from "@profkit/elf-sections";
import { compareU64, FormatError } from "@profkit/primitives";
import { EXTERNAL } from "./byte-kinds.js";

const PAGE_BYTES = 4096;
export const MAX_CODE_BYTES = 2 ** 30 - 1;

interface CodeSegment {
  readonly codeOffset: number;
  readonly fileOffset: number;
  readonly fileSize: number;
}

/**
 * Where a binary's code lies. All addresses in the generator are *code offsets*: small integers that count from the
 * page on which the first executable segment begins, as those of llvm-profgen's unsymbolized profiles do.
 */
export class Image {
  /** The link-time address of code offset 0. */
  readonly base: bigint;
  /** The link-time address of the first segment's page. Like llvm-profgen, it passes over a segment at 0. */
  readonly firstPage: bigint;
  readonly byteLength: number;
  readonly segments: readonly CodeSegment[];

  constructor(elf: ElfFile) {
    const segments = elf.segments.filter(({ executable, fileSize }) => executable && fileSize > 0);
    if (segments.length === 0) {
      throw new FormatError({
        code: "missing",
        message: "the file has no code that can be loaded",
        remedy: "Give the program or shared library that was run, not an object file or a separate debug file.",
      });
    }
    const overlong = segments.find(({ fileSize, memorySize }) => fileSize > memorySize);
    if (overlong) {
      throw new FormatError({
        code: "malformed",
        message: `the program header of the code at byte ${overlong.fileOffset} claims ${overlong.fileSize} bytes of the file but only ${overlong.memorySize} of memory`,
        remedy: "ELF does not allow that. Give an undamaged copy of the binary that was run.",
      });
    }
    const [lowest] = segments.map(({ address }) => address).sort(compareU64);
    this.base = pageOf(lowest);
    this.firstPage = elf.segments.map(({ address }) => pageOf(address)).find((page) => page > 0n) ?? 0n;
    this.segments = segments.map(({ address, fileOffset, fileSize }) => ({
      codeOffset: Number(address - this.base),
      fileOffset,
      fileSize,
    }));
    this.byteLength = this.segments.reduce((end, { codeOffset, fileSize }) => Math.max(end, codeOffset + fileSize), 0);
    if (this.byteLength > MAX_CODE_BYTES || this.base > Number.MAX_SAFE_INTEGER) {
      throw new FormatError({ code: "limit", message: "the code spans 1 GiB or more, or lies at kernel addresses" });
    }
  }

  offsetOfAddress(linkAddress: bigint): number {
    const offset = Number(linkAddress - this.base);
    return offset >= 0 && offset < this.byteLength ? offset | 0 : EXTERNAL;
  }
}

function pageOf(address: bigint): bigint {
  return address - (address % BigInt(PAGE_BYTES));
}
