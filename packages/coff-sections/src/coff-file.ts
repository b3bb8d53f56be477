import {
  type AnyObjectFile,
  type ByteSource,
  type ObjectSegment,
  type ObjectSymbols,
  toByteSource,
} from "@profkit/primitives";
import { findBuildId } from "./build-id.js";
import { type CoffType, readHeader } from "./header.js";
import { Names } from "./names.js";
import { type CoffSection, readSections } from "./sections.js";
import { readSymbols } from "./symbols.js";

/** An open COFF object or PE image. Only its headers have been read. */
export interface CoffFile extends AnyObjectFile {
  readonly format: "coff";
  readonly type: CoffType;
  /** Such as `x86_64` or `arm64`. */
  readonly architecture: string;
  /** Where an image asks to be loaded. Addresses of sections and symbols include it. 0 in an object. */
  readonly imageBase: bigint;
  readonly sections: readonly CoffSection[];
  section(name: string): CoffSection | undefined;
  /** Reads the symbol table, which most images lack. Nothing is cached. */
  symbols(): ObjectSymbols;
}

/** Opens an object, a big object, a program or a DLL. A source must stay open while the result is in use. */
export function openCoff(input: Uint8Array | ByteSource): CoffFile {
  const source = toByteSource(input);
  const header = readHeader(source);
  const { type, architecture, pointerSize, imageBase } = header;
  const names = new Names(source, header);
  const sections = readSections(source, header, names);
  return {
    format: "coff",
    type,
    architecture,
    littleEndian: true,
    pointerSize,
    imageBase,
    sections,
    segments: type === "relocatable" ? [] : sections.filter(({ loaded }) => loaded).map(segmentOf),
    buildId: findBuildId(source, header, sections),
    section: (name: string): CoffSection | undefined => sections.find((each) => each.name === name),
    symbols: (): ObjectSymbols => readSymbols(source, header, names, sections),
  };
}

function segmentOf({ address, byteLength, fileOffset, fileSize, executable }: CoffSection): ObjectSegment {
  return { address, memorySize: BigInt(byteLength), fileOffset, fileSize, executable };
}
