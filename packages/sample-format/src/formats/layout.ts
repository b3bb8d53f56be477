import { Cursor, FormatError, startsWithBytes } from "@profkit/primitives";
import { COPY_REMEDY } from "../rows/faults.js";

// The magic is "SPROF42" and a byte for the form, as one LEB128: the form's byte comes first.
const MAGIC_STEM = 0x5350524f46343200n;
const MAGIC_TAIL = [0xd0, 0xb1, 0xf4, 0xc9, 0x94, 0xa8, 0x53];
export const MAGIC = { extbinary: MAGIC_STEM | 0x04n, binary: MAGIC_STEM | 0xffn } as const;
export const VERSION = 103;
/** It has the same sections. */
const NEWEST_VERSION = 104;
const GCC_MAGIC = Array.from("adcg*704", (character) => character.charCodeAt(0));
export const SECTION_ENTRY_BYTES = 32;

export type OnProgress = (done: number, total: number) => void;

/** Section types by LLVM's names, in the order that a reader needs them. */
export const SECTIONS = {
  ProfileSummarySection: 1,
  NameTableSection: 2,
  CSNameTableSection: 6,
  FuncOffsetTableSection: 4,
  LBRProfileSection: 32,
  ProfileSymbolListSection: 3,
  FunctionMetadata: 5,
} as const;
export type SectionName = keyof typeof SECTIONS;

const COMMON_FLAGS = { compressed: 0, flat: 1 } as const;

/** The bit of each flag. Those from 32 up belong to one type of section. */
const OWN_FLAGS = {
  ProfileSummarySection: { partial: 32, context: 33, "fs-discriminator": 34, preInlined: 36, vtables: 37 },
  NameTableSection: { md5: 32, fixlenmd5: 33, uniq: 34, eytzinger: 35 },
  CSNameTableSection: {},
  FuncOffsetTableSection: { ordered: 32, eytzinger: 33 },
  LBRProfileSection: {},
  ProfileSymbolListSection: { md5: 32 },
  FunctionMetadata: { probe: 32, attr: 33 },
} as const;

type KeysOfEach<T> = T extends unknown ? keyof T : never;
export type SectionFlag = KeysOfEach<typeof COMMON_FLAGS | (typeof OWN_FLAGS)[SectionName]>;

/** One section of an extbinary file, with the names that `llvm-profdata show` gives it and its flags. */
export interface SampleSection {
  readonly name: SectionName;
  readonly flags: readonly SectionFlag[];
  readonly byteOffset: number;
  readonly byteLength: number;
}

/** The forms that begin with a magic number. The last two are only recognised. */
export function binaryFormOf(bytes: Uint8Array): "extbinary" | "binary" | "compact binary" | "GCC" | undefined {
  if (startsWithBytes(bytes, GCC_MAGIC)) return "GCC";
  if (!startsWithBytes(bytes.subarray(2), MAGIC_TAIL)) return undefined;
  return ({ 132: "extbinary", 255: "binary", 130: "compact binary" } as const)[bytes[0]];
}

export function checkNotCutInMagic(bytes: Uint8Array): void {
  const magics = [Uint8Array.of(0x84, 0xe4, ...MAGIC_TAIL), Uint8Array.of(0xff, 0xe5, ...MAGIC_TAIL)];
  if (bytes.length === 0 || !magics.some((magic) => startsWithBytes(magic, bytes))) return;
  throw new FormatError({
    code: "truncated",
    message: `truncated: the magic number takes ${magics[0].length} bytes but the file has ${bytes.length}`,
    remedy: COPY_REMEDY,
  });
}

/** A cursor past the magic and the version. */
export function afterVersion(bytes: Uint8Array): Cursor {
  const cursor = new Cursor(bytes);
  cursor.uleb64();
  const version = cursor.uleb64();
  if (version < VERSION || version > NEWEST_VERSION) {
    throw cursor.error(
      "unsupported-version",
      `sample profile version ${version} is not supported, only ${VERSION} and ${NEWEST_VERSION}`,
    );
  }
  return cursor;
}

export function versionOf(bytes: Uint8Array): number {
  const cursor = new Cursor(bytes);
  cursor.uleb64();
  return cursor.uleb();
}

/** The section table of an extbinary profile, in the file's order. */
export function readSampleSections(bytes: Uint8Array): SampleSection[] {
  if (binaryFormOf(bytes) !== "extbinary") {
    throw new FormatError({
      code: "unrecognized",
      message: "only a sample profile in the extbinary form has sections",
    });
  }
  const cursor = afterVersion(bytes);
  const count = cursor.u64AsNumber("the number of sections");
  cursor.need(count * SECTION_ENTRY_BYTES, "the section table");
  return Array.from({ length: count }, () => readSectionEntry(cursor));
}

/** From LLVM 14 on, every file that is not split has a table of contexts, and 13 refuses any file that has one. */
export function isOfRelease13(sections: readonly SampleSection[]): boolean {
  return !sections.some(({ name, flags }) => name === "CSNameTableSection" || flags.includes("flat"));
}

function readSectionEntry(cursor: Cursor): SampleSection {
  const type = cursor.u64AsNumber("a section's type");
  const name = (Object.keys(SECTIONS) as SectionName[]).find((known) => SECTIONS[known] === type);
  if (!name) throw cursor.error("unsupported", `section type ${type} is not known`);
  const bits = cursor.u64();
  const flags = flagsOf(name).flatMap(([flag, bit]) => ((bits >> BigInt(bit)) & 1n ? [flag] : []));
  if (flagBits(name, flags) !== bits) {
    throw cursor.error("unsupported", `${name} has flags that are not known: 0x${bits.toString(16)}`);
  }
  const byteOffset = cursor.u64AsNumber();
  const byteLength = cursor.u64AsNumber();
  if (byteOffset + byteLength > cursor.data.length) {
    throw cursor.error(
      "truncated",
      `truncated: ${name} ends at byte ${byteOffset + byteLength} but the file has ${cursor.data.length}`,
      COPY_REMEDY,
    );
  }
  return { name, flags, byteOffset, byteLength };
}

export function flagBits(name: SectionName, flags: readonly SectionFlag[]): bigint {
  return flagsOf(name).reduce((bits, [flag, bit]) => (flags.includes(flag) ? bits | (1n << BigInt(bit)) : bits), 0n);
}

function flagsOf(name: SectionName): [SectionFlag, number][] {
  return Object.entries({ ...COMMON_FLAGS, ...OWN_FLAGS[name] }) as [SectionFlag, number][];
}
