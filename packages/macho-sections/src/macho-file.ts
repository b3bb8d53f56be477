import {
  type ByteSource,
  Cursor,
  FormatError,
  type ObjectFile,
  type ObjectSymbols,
  toByteSource,
} from "@profkit/primitives";
import { type MachOSection, readLoadCommands } from "./load-commands.js";
import { readSymbols } from "./symbols.js";
import { isUniversal, type Slice, slicesOf } from "./universal.js";

/** What a Mach-O file is for. `shared` covers dynamic libraries and bundles, and `debug` is the file in a dSYM. */
export type MachOType = "relocatable" | "executable" | "shared" | "debug" | "other";

/** One architecture of a Mach-O file. Only its header and load commands have been read. */
export interface MachOFile extends ObjectFile {
  readonly format: "macho";
  readonly type: MachOType;
  /** As `lipo` spells it, such as `arm64`; for an unknown processor, its type and subtype. */
  readonly architecture: string;
  readonly sections: readonly MachOSection[];
  section(name: string): MachOSection | undefined;
}

/** A {@link MachOFile} as {@link openMachO} gives it. */
export interface MachOImage extends MachOFile {
  /** Reads the symbol table, with names as stored: a C name has a leading underscore. Nothing is cached. */
  symbols(): ObjectSymbols;
}

type Layout = Pick<ObjectFile, "littleEndian" | "pointerSize">;

// By the first four bytes, read as big-endian.
const LAYOUTS = new Map<number, Layout>([
  [0xfeed_face, { littleEndian: false, pointerSize: 4 }],
  [0xfeed_facf, { littleEndian: false, pointerSize: 8 }],
  [0xcefa_edfe, { littleEndian: true, pointerSize: 4 }],
  [0xcffa_edfe, { littleEndian: true, pointerSize: 8 }],
]);

const TYPES: Readonly<Record<number, MachOType>> = {
  1: "relocatable",
  2: "executable",
  6: "shared",
  8: "shared",
  10: "debug",
};

// The first row that fits counts.
const ARCHITECTURES: readonly (readonly [name: string, cpuType: number, subtype?: number])[] = [
  ["i386", 7],
  ["x86_64h", 0x0100_0007, 8],
  ["x86_64", 0x0100_0007],
  ["armv7", 12, 9],
  ["armv7s", 12, 11],
  ["armv7k", 12, 12],
  ["arm64e", 0x0100_000c, 2],
  ["arm64", 0x0100_000c],
  ["arm64_32", 0x0200_000c],
  ["ppc", 18],
  ["ppc64", 0x0100_0012],
];
// A subtype's top byte holds capability bits.
const SUBTYPE_MASK = 0x00ff_ffff;

/** Whether bytes start as a thin or universal Mach-O file does. The first 8 are enough. */
export function isMachO(bytes: Uint8Array): boolean {
  return layoutOf(bytes) !== undefined || isUniversal(bytes);
}

/**
 * Opens a Mach-O file: one result for a thin file, and one an architecture for a universal file. A source must stay
 * open while they are in use.
 */
export function openMachO(input: Uint8Array | ByteSource): MachOImage[] {
  return slicesOf(toByteSource(input)).map(openSlice);
}

function openSlice(slice: Slice): MachOImage {
  const layout = layoutOf(slice.read(0, Math.min(4, slice.byteLength)));
  if (!layout) {
    throw new FormatError({ code: "unrecognized", byteOffset: slice.byteOffset, message: "not a Mach-O image" });
  }
  const cursorAt = (byteOffset: number, byteLength: number): Cursor =>
    new Cursor(slice.read(byteOffset, byteLength), {
      littleEndian: layout.littleEndian,
      baseOffset: slice.byteOffset + byteOffset,
    });
  const header = cursorAt(0, layout.pointerSize === 8 ? 32 : 28).seek(4);
  const architecture = architectureOf(header.u32(), header.u32() & SUBTYPE_MASK);
  const type = TYPES[header.u32()] ?? "other";
  const commandCount = header.u32();
  const commands = readLoadCommands(slice, cursorAt(header.data.length, header.u32()), commandCount);
  const { sections, segments, buildId } = commands;
  return {
    format: "macho",
    type,
    architecture,
    ...layout,
    sections,
    segments,
    buildId,
    section: (name: string): MachOSection | undefined => sections.find((each) => each.name === name),
    symbols: (): ObjectSymbols => readSymbols(commands, layout.pointerSize, cursorAt),
  };
}

function layoutOf(bytes: Uint8Array): Layout | undefined {
  return bytes.length < 4 ? undefined : LAYOUTS.get(new Cursor(bytes, { littleEndian: false }).u32());
}

function architectureOf(cpuType: number, cpuSubtype: number): string {
  const known = ARCHITECTURES.find(([, type, subtype = cpuSubtype]) => type === cpuType && subtype === cpuSubtype);
  return known?.[0] ?? `cpu ${cpuType}.${cpuSubtype}`;
}
