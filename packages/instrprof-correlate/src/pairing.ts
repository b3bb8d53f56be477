import type { RawHeader } from "@profkit/instrprof-format";
import { type AnyObjectFile, FormatError, toHex } from "@profkit/primitives";
import { hasCounterBytes, spanOf } from "./profile-sections.js";

/** A shared library that a binary loads. */
export interface LoadedLibrary {
  /** Its path if it was found, and else the name that the binary gives. */
  readonly name: string;
  readonly buildId?: Uint8Array;
}

interface Labelled {
  readonly object: AnyObjectFile;
  readonly label?: string;
  libraries?(): readonly LoadedLibrary[];
}

const MAX_LISTED = 5;
const USE_THE_WRITER = "Use the very binary that wrote the profile, and each instrumented library that it loaded.";

export function labelOf({ label }: Labelled): string {
  return label ?? "the binary";
}

export function hasBuildIdOf(header: RawHeader, { object }: Labelled): boolean {
  return header.binaryIds.some((id) => toHex(id) === idOf(object));
}

/** Throws unless a binary's counter section is the one that the profile copied. */
export function checkCounters(header: RawHeader, binary: Labelled): void {
  if (!fits(header, binary)) throw wrongBinaries(header, [binary]);
}

/**
 * The one binary that can have written a header, going by sizes, where one side or the other has no build id.
 * `paired` are those that earlier headers were paired with.
 */
export function pairBySize<Binary extends Labelled>(
  header: RawHeader,
  binaries: readonly Binary[],
  paired: readonly Binary[],
): Binary {
  const unrefuted = binaries.filter(({ object }) => header.binaryIds.length === 0 || !object.buildId);
  const fitting = unrefuted.filter((binary) => fits(header, binary));
  if (fitting.length === 0) throw libraryLeftOff(header, binaries, paired) ?? wrongBinaries(header, binaries);
  // A binary and its debug file are one build.
  if (new Set(fitting.map(({ object }) => idOf(object) ?? object)).size === 1) return fitting[0];
  throw new FormatError({
    code: "mismatch",
    message: `with no build id to go by, the profile fits each of ${listed(fitting.map(labelOf), ", ")}`,
    remedy: "Link with -Wl,--build-id, or merge each binary's profiles apart.",
  });
}

function fits(header: RawHeader, { object }: Labelled): boolean {
  return (
    hasCounterBytes(object, header.counterByteLength) &&
    object.pointerSize === header.pointerSize &&
    object.littleEndian === header.littleEndian
  );
}

/** A program and each of its instrumented libraries add a header to one file. */
function libraryLeftOff(
  header: RawHeader,
  binaries: readonly Labelled[],
  paired: readonly Labelled[],
): FormatError | undefined {
  const ids = header.binaryIds.map(toHex);
  const given = new Set(binaries.map(({ object }) => idOf(object)));
  const libraries = binaries
    .flatMap((binary) => binary.libraries?.() ?? [])
    .filter((library) => !library.buildId || !given.has(idOf(library)));
  const writer = libraries.find((library) => ids.includes(idOf(library) ?? ""));
  const suspects = [...new Set(libraries.flatMap(({ name, buildId }) => (buildId && ids.length > 0 ? [] : [name])))];
  if (!writer && suspects.length === 0 && paired.length === 0) return undefined;
  const id = ids.length > 0 ? `build id ${ids.join(" or ")}` : "no build id";
  const guess = suspects.length > 0 ? `a shared library, such as ${listed(suspects, " or ")}` : "a shared library";
  const others = binaries.map((binary) => `${labelOf(binary)} has ${idOf(binary.object) ?? "none"}`);
  return new FormatError({
    code: "mismatch",
    message: writer
      ? `the profile holds counters of the shared library ${writer.name}, with ${id}, which was not given`
      : `the profile holds counters of a binary with ${id}, which was not given (${listed(others, "; ")}): ${guess}, or another build`,
    remedy: USE_THE_WRITER,
    remedyCode: "correlate-with-library",
  });
}

function wrongBinaries(header: RawHeader, binaries: readonly Labelled[]): FormatError {
  const ids = header.binaryIds.map(toHex).join(" or ");
  if (binaries.length === 0) {
    return new FormatError({
      code: "missing",
      message: `the profile holds only counters, and ${ids ? `no binary with build id ${ids} was found` : "no build id to find its binary by"}`,
      remedy: "Give the binary that wrote it.",
      remedyCode: "correlate-with-writer",
    });
  }
  const writer = `${ids ? `build id ${ids}` : "no build id"} and ${describeCounters(header.counterByteLength, header)}`;
  const given = binaries.map((binary) => {
    const id = idOf(binary.object);
    const counters = describeCounters(spanOf(binary.object, "counters")?.byteLength ?? 0, binary.object);
    return `${labelOf(binary)} has ${id ? `build id ${id}` : "no build id"} and ${counters}`;
  });
  return new FormatError({
    code: "mismatch",
    message: `wrong binary: the profile has ${writer}, but ${listed(given, "; ")}`,
    remedy: USE_THE_WRITER,
  });
}

function describeCounters(byteLength: number, target: Pick<AnyObjectFile, "pointerSize" | "littleEndian">): string {
  const traits = [target.pointerSize === 4 && "32-bit", !target.littleEndian && "big-endian"].filter(Boolean);
  return `${byteLength} bytes of counters${traits.length > 0 ? ` (${traits.join(", ")})` : ""}`;
}

function idOf({ buildId }: { readonly buildId?: Uint8Array }): string | undefined {
  return buildId && toHex(buildId);
}

function listed(items: readonly string[], separator: string): string {
  const more = items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more`] : [];
  return [...items.slice(0, MAX_LISTED), ...more].join(separator);
}
