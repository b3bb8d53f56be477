import { compareU64, FormatError, type ObjectSegment, partitionPoint, toHex } from "@profkit/primitives";
import { MAX_BUILD_ID_BYTES, OLDEST_WITH_BUILD_IDS, type RawDump, type RawSegment } from "../raw/reader.js";
import type { Gap } from "./attribution.js";
import type { BinaryFrames, HeapBinary } from "./binary-frames.js";

/** One executable mapping of a process. */
export interface Mapping {
  readonly start: bigint;
  readonly end: bigint;
  /** What to subtract to get link-time addresses. */
  readonly bias: bigint;
  /** Why an address in it would have no frames. */
  readonly gap: Gap;
  /** The binary that was mapped, if it was given. */
  readonly frames: BinaryFrames | undefined;
}

const UNMAPPED: Gap = { reason: "unmapped", binary: undefined };
const PAGE_BYTES = 4096n;

/** Pairs a dump's segments with binaries: by build id or, where there is none, by the size and place of the code. */
export function mapBinaries(
  dump: RawDump,
  binaries: readonly BinaryFrames[],
  find: (buildId: Uint8Array) => BinaryFrames | undefined,
): Mapping[] {
  const loaded = new Map<RawSegment, Pick<Mapping, "frames" | "bias">>();
  const unmatched: HeapBinary[] = [];
  for (const frames of binaries) {
    const places = placesOf(frames.binary, dump);
    if (places.length === 0) unmatched.push(frames.binary);
    for (const { segment, bias } of places) loaded.set(segment, loaded.get(segment) ?? { frames, bias });
  }
  const findUnpaired = (segment: RawSegment): void => {
    const frames = segment.buildId && !loaded.has(segment) && find(segment.buildId);
    if (frames) loaded.set(segment, { frames, bias: segment.offset });
  };
  dump.segments.slice(0, 1).forEach(findUnpaired);
  // A library alone is a fair request. A stray binary where the program is lacking is taken for the wrong program.
  if (!loaded.has(dump.segments[0]) && (unmatched.length > 0 || loaded.size === 0)) throw mismatch(dump, unmatched);
  dump.segments.forEach(findUnpaired);
  const mappings = dump.segments.map((segment): Mapping => {
    const { start, end, offset } = segment;
    const { frames, bias } = loaded.get(segment) ?? {
      bias: dump.version < OLDEST_WITH_BUILD_IDS ? start - offset : offset,
    };
    return { start, end, bias, frames, gap: gapIn(segment, frames?.binary) };
  });
  return mappings.sort((a, b) => compareU64(a.start, b.start));
}

export function gapAt(mappings: readonly Mapping[], address: bigint): Gap {
  return mappingAt(mappings, address)?.gap ?? UNMAPPED;
}

/** The mapping that holds an address, among those that {@link mapBinaries} gave. */
export function mappingAt(mappings: readonly Mapping[], address: bigint): Mapping | undefined {
  const mapping = mappings[partitionPoint(mappings.length, (index) => mappings[index].start <= address) - 1];
  return mapping && address <= mapping.end ? mapping : undefined;
}

function gapIn({ buildId }: RawSegment, binary: HeapBinary | undefined): Gap {
  return binary
    ? { reason: "no-debug-info", binary: binary.name }
    : { reason: "no-binary", binary: buildId && toHex(buildId) };
}

function placesOf({ object }: HeapBinary, dump: RawDump): { segment: RawSegment; bias: bigint }[] {
  const code = object.segments.filter(({ executable }) => executable);
  if (dump.version < OLDEST_WITH_BUILD_IDS) return code.flatMap((part) => placeByPages(part, dump.segments));
  const buildId = object.buildId && toHex(object.buildId.subarray(0, MAX_BUILD_ID_BYTES));
  const isOfBinary = (segment: RawSegment): boolean => {
    if (segment.buildId) return toHex(segment.buildId) === buildId;
    const [address, size] = [segment.start - segment.offset, segment.end - segment.start];
    return code.some((part) => part.address === address && part.memorySize === size);
  };
  return dump.segments.filter(isOfBinary).map((segment) => ({ segment, bias: segment.offset }));
}

// Versions 1 and 2 copy /proc/self/maps, which gives whole pages and their offset in the file.
function placeByPages(code: ObjectSegment, segments: readonly RawSegment[]): { segment: RawSegment; bias: bigint }[] {
  const pageStart = (address: bigint): bigint => address - (address % PAGE_BYTES);
  const address = pageStart(code.address);
  const size = pageStart(code.address + code.memorySize + PAGE_BYTES - 1n) - address;
  const ofSize = segments.filter(({ start, end }) => end - start === size);
  const unmoved = ofSize.filter(({ start }) => start === address);
  const found =
    unmoved.length > 0 ? unmoved : ofSize.filter(({ offset }) => offset === pageStart(BigInt(code.fileOffset)));
  return found.length === 1 ? [{ segment: found[0], bias: found[0].start - address }] : [];
}

function mismatch({ segments }: RawDump, unmatched: readonly HeapBinary[]): FormatError {
  const describe = (buildId: Uint8Array | undefined): string =>
    buildId ? `build id ${toHex(buildId)}` : "no build id";
  const wanted = segments[0]?.buildId;
  const program = `the profile is of a program with ${describe(wanted)}`;
  if (unmatched.length === 0) {
    return new FormatError({
      code: "missing",
      message: `a raw heap profile holds only addresses, and no binary was given; ${program}`,
      remedy: "Give the program that wrote it.",
      remedyCode: "name-profiled-binary",
    });
  }
  const given = unmatched.map(
    ({ name, object }) => `${name} has ${wanted ? describe(object.buildId) : "code of another size or place"}`,
  );
  return new FormatError({
    code: "mismatch",
    message: `${program}, but ${given.join(", and ")}`,
    remedy: "Give the very build that wrote the profile, or its debug file.",
  });
}
