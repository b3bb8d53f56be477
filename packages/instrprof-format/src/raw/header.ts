import { Cursor, FormatError, startsWithBytes } from "@profkit/primitives";
import { readBinaryIds } from "../binary-ids.js";
import { decodeFlags, type ProfileFlags } from "../flags.js";
import { RAW_VERSIONS } from "../versions.js";
import { recordFormat, vtableRecordSize } from "./record-format.js";

/** The header of one module's profile. A raw file has one for the executable and one for each shared library. */
export interface RawHeader {
  readonly version: number;
  /** The version with its flag bits, as the file has it. */
  readonly versionWord: bigint;
  readonly flags: ProfileFlags;
  readonly pointerSize: 4 | 8;
  readonly littleEndian: boolean;
  readonly binaryIds: readonly Uint8Array[];
  /** Whether the records and names stayed in the binary, so that reading needs a {@link Correlator}. */
  readonly counterOnly: boolean;
  readonly counterByteLength: number;
  readonly bitmapByteLength: number;
  /** Given to a {@link Correlator} if only some objects were built for correlation: what the others' records cover. */
  readonly claimedCounterBytes?: number;
}

/** A module's sections, all but the value data, whose size only the records tell. */
export interface RawModule {
  readonly header: RawHeader;
  readonly records: Cursor;
  readonly counters: Cursor;
  readonly bitmaps: Cursor;
  readonly names: Cursor;
  readonly vtables: Cursor;
  readonly vtableNames: Cursor;
  /** The low halves of CountersDelta and BitmapDelta. 64-bit Windows writes no more, and sections are smaller. */
  readonly countersDelta: number;
  readonly bitmapDelta: number;
  readonly hasUniformCounters: boolean;
}

const MAGICS = ([8, 4] as const).flatMap((pointerSize) => {
  const bigEndian = [0xff, 0x6c, 0x70, 0x72, 0x6f, 0x66, pointerSize === 8 ? 0x72 : 0x52, 0x81];
  return [
    { pointerSize, littleEndian: true, bytes: bigEndian.toReversed() },
    { pointerSize, littleEndian: false, bytes: bigEndian },
  ];
});

const WORDS = [
  { name: "BinaryIdsSize", since: 7 },
  { name: "NumData", since: 4 },
  { name: "PaddingBeforeCounters", since: 5 },
  { name: "NumCounters", since: 4 },
  { name: "PaddingAfterCounters", since: 5 },
  { name: "NumBitmapBytes", since: 9 },
  { name: "PaddingAfterBitmap", since: 9 },
  { name: "NumUniformCounters", since: 11 },
  { name: "PaddingAfterUniform", since: 11 },
  { name: "UniformCountersDelta", since: 11, isAddress: true },
  { name: "NamesSize", since: 4 },
  { name: "CountersDelta", since: 4, isAddress: true },
  { name: "BitmapDelta", since: 9, isAddress: true },
  { name: "NamesDelta", since: 4, isAddress: true },
  { name: "NumVTables", since: 10 },
  { name: "VNamesSize", since: 10 },
  { name: "ValueKindLast", since: 4 },
  { name: "BinaryIdsSize", since: 6, until: 6 },
] as const;

type HeaderWords = Record<(typeof WORDS)[number]["name"], number>;

const NO_WORDS = Object.fromEntries(WORDS.map(({ name }) => [name, 0])) as HeaderWords;
const VERSION_END = 16;
const wordsOfVersion: (typeof WORDS)[number][][] = [];

/** In the file's order, with what a message calls each. */
const SECTIONS = {
  binaryIds: "binary ids",
  records: "function records",
  counters: "counters",
  bitmaps: "MC/DC bitmaps",
  uniformCounters: "uniform counters",
  names: "names",
  vtables: "vtable records",
  vtableNames: "vtable names",
} as const;

type SectionName = keyof typeof SECTIONS;

const SECTION_NAMES = Object.keys(SECTIONS) as SectionName[];

const TRUNCATION_REMEDY = "The program may have died while writing it, or the disk was full. Run it again.";

/** Whether the bytes begin as a raw profile does, of any version, width and byte order. */
export function isRawProfile(bytes: Uint8Array): boolean {
  return MAGICS.some((magic) => startsWithBytes(bytes, magic.bytes));
}

/** The version that the module at `byteOffset` states, if one begins there. */
export function statedRawVersion(file: Uint8Array, byteOffset: number): number | undefined {
  const magic = magicAt(file, byteOffset);
  if (!magic || file.length - byteOffset < VERSION_END) return undefined;
  return lowHalf(new Cursor(file, { littleEndian: magic.littleEndian }).seek(byteOffset + 8));
}

/**
 * Reads the header at `byteOffset` and finds its sections. `rest` stands where the value data begins. With `asVersion`,
 * the module is taken to have that layout, whatever it states.
 */
export function readRawModule(
  file: Uint8Array,
  byteOffset: number,
  asVersion?: number,
): { module: RawModule; rest: Cursor } {
  const magic = magicAt(file, byteOffset);
  const cursor = new Cursor(file, { littleEndian: magic?.littleEndian }).seek(byteOffset);
  if (!magic) {
    throw byteOffset === 0
      ? cursor.error("unrecognized", "not a raw profile")
      : cursor.error("malformed", "a profile is followed by bytes that are not another profile");
  }
  const { version: stated, versionWord, flags } = readVersion(cursor);
  const version = asVersion ?? stated;
  const words = readWords(cursor, version);
  const sizes = sectionSizes(words, version, flags, magic.pointerSize);
  checkSectionsFit(cursor, sizes);
  const section = (name: SectionName): Cursor => {
    const child = cursor.child(sizes[name][0]);
    cursor.skip(sizes[name][1]);
    return child;
  };
  const header: RawHeader = {
    version,
    versionWord,
    flags,
    pointerSize: magic.pointerSize,
    littleEndian: magic.littleEndian,
    binaryIds: readBinaryIds(section("binaryIds")),
    counterOnly: words.NumData === 0 && words.NumCounters > 0,
    counterByteLength: sizes.counters[0],
    bitmapByteLength: sizes.bitmaps[0],
  };
  const module: RawModule = {
    header,
    records: section("records"),
    counters: section("counters"),
    bitmaps: section("bitmaps"),
    hasUniformCounters: !section("uniformCounters").atEnd,
    names: section("names"),
    vtables: section("vtables"),
    vtableNames: section("vtableNames"),
    countersDelta: words.CountersDelta,
    // Junk when there is no bitmap.
    bitmapDelta: words.NumBitmapBytes > 0 ? words.BitmapDelta : 0,
  };
  return { module, rest: cursor };
}

function magicAt(file: Uint8Array, byteOffset: number): (typeof MAGICS)[number] | undefined {
  const start = file.subarray(byteOffset, byteOffset + 8);
  return MAGICS.find(({ bytes }) => startsWithBytes(bytes, start));
}

function readVersion(cursor: Cursor): Pick<RawHeader, "version" | "versionWord" | "flags"> {
  needHeader(cursor, VERSION_END);
  cursor.skip(8);
  const byteOffset = cursor.position;
  const word = cursor.u64();
  const version = Number(word & 0xffff_ffffn);
  if (version < RAW_VERSIONS.oldest || version > RAW_VERSIONS.newest) {
    throw new FormatError({
      code: "unsupported-version",
      byteOffset,
      message: `raw profile version ${version} is not known; ${RAW_VERSIONS.oldest} to ${RAW_VERSIONS.newest} are`,
      remedy: "Update profkit, or convert the file with `llvm-profdata merge --text` of the release that wrote it.",
    });
  }
  return { version, versionWord: word, flags: decodeFlags(Number(word >> 32n), byteOffset) };
}

function readWords(cursor: Cursor, version: number): HeaderWords {
  wordsOfVersion[version] ??= WORDS.filter(
    (word) => version >= word.since && !("until" in word && version > word.until),
  );
  const present = wordsOfVersion[version];
  needHeader(cursor, 8 * present.length);
  const words = { ...NO_WORDS };
  for (const word of present) {
    words[word.name] = "isAddress" in word ? lowHalf(cursor) : cursor.u64AsNumber(word.name);
  }
  return words;
}

/** Each section's size and the padding after it. */
function sectionSizes(
  words: HeaderWords,
  version: number,
  flags: ProfileFlags,
  pointerSize: 4 | 8,
): Record<SectionName, [number, number]> {
  return {
    binaryIds: [words.BinaryIdsSize, 0],
    records: [words.NumData * recordFormat(version, pointerSize).size, words.PaddingBeforeCounters],
    counters: [words.NumCounters * (flags.byteCoverage ? 1 : 8), words.PaddingAfterCounters],
    bitmaps: [words.NumBitmapBytes, words.PaddingAfterBitmap],
    uniformCounters: [words.NumUniformCounters * 8, words.PaddingAfterUniform],
    names: [words.NamesSize, -words.NamesSize & 7],
    vtables: [words.NumVTables * vtableRecordSize(pointerSize), 0],
    vtableNames: [words.VNamesSize, -words.VNamesSize & 7],
  };
}

function lowHalf(cursor: Cursor): number {
  const [first, second] = [cursor.u32(), cursor.u32()];
  return cursor.littleEndian ? first : second;
}

function needHeader(cursor: Cursor, byteLength: number): void {
  if (byteLength > cursor.remaining) throw truncation(cursor, cursor.position + byteLength, "header");
}

function checkSectionsFit(cursor: Cursor, sizes: Record<SectionName, [number, number]>): void {
  let needed = cursor.position;
  let cut: SectionName | undefined;
  for (const name of SECTION_NAMES) {
    needed += sizes[name][0] + sizes[name][1];
    if (needed > cursor.data.length) cut ??= name;
  }
  if (cut) throw truncation(cursor, needed, SECTIONS[cut]);
}

function truncation(cursor: Cursor, needed: number, part: string): FormatError {
  const sizes = `the header calls for at least ${needed} bytes but the file has ${cursor.data.length}`;
  return cursor.error("truncated", `truncated: ${sizes}, and ends in the ${part}`, TRUNCATION_REMEDY);
}
