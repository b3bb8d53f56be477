import { isIndexedProfile } from "@profkit/llvm-support";
import { type ByteSource, FormatError, toByteSource, withoutBom } from "@profkit/primitives";
import { joinFlags, profileKindOf } from "./flags.js";
import { readIndexedProfile } from "./indexed/reader.js";
import { joinOrigins } from "./origin.js";
import type { InstrProfile } from "./profile.js";
import type { Correlator } from "./raw/correlation.js";
import { isRawProfile, type RawHeader } from "./raw/header.js";
import { RawReader } from "./raw/reader.js";
import { TableJoiner } from "./table-joiner.js";
import { withKernel } from "./table-kernel.js";
import { isTextProfile, readTextProfile } from "./text/reader.js";
import type { WarningOptions } from "./warnings.js";

/** Options of {@link readProfile}. */
export interface ReadOptions extends WarningOptions {
  /** Supplies the functions of counter-only raw profiles. */
  readonly correlate?: Correlator;
}

/** The three forms of an instrumentation profile. */
export type ProfileFormat = "raw" | "indexed" | "text";

const MAGIC_BYTES = 8;
const MAGIC_FIRST_BYTES = [0x81, 0xff];

/** The form that the bytes begin as, or undefined if it is none. */
export function profileFormatOf(bytes: Uint8Array): ProfileFormat | undefined {
  if (isRawProfile(bytes)) return "raw";
  if (isIndexedProfile(bytes)) return "indexed";
  return isTextProfile(bytes) ? "text" : undefined;
}

/**
 * Reads a raw, indexed or text profile of any version. Records keep the file's order and are not merged. The result
 * may hold views into the bytes. From a `ByteSource`, an indexed file is read a piece at a time.
 */
export function readProfile(input: Uint8Array | ByteSource, options: ReadOptions = {}): InstrProfile {
  const file = toByteSource(input);
  const head = file.read(0, Math.min(MAGIC_BYTES, file.byteLength));
  if (isIndexedProfile(head)) return readIndexedProfile(file, options);
  const isRaw = isRawProfile(head);
  const bytes = file.read(0, file.byteLength);
  if (isRaw) return readRawProfile(bytes, options);
  if (bytes.length < MAGIC_BYTES && MAGIC_FIRST_BYTES.includes(bytes[0])) {
    throw new FormatError({
      code: "truncated",
      byteOffset: 0,
      message: `truncated: a header begins with ${MAGIC_BYTES} bytes but the file has ${bytes.length}`,
    });
  }
  if (withoutBom(bytes).subarray(0, 1024).includes(0)) {
    throw new FormatError({ code: "unrecognized", byteOffset: 0, message: "not an instrumentation profile" });
  }
  return readTextProfile(bytes, options);
}

/** The header of each module in a raw file. It checks the whole file, and needs no binary for a counter-only one. */
export function readRawHeaders(bytes: Uint8Array): RawHeader[] {
  return withKernel((kernel, arena) =>
    new RawReader(kernel, arena, () => []).read(bytes, {}).map(({ header }) => header),
  );
}

function readRawProfile(bytes: Uint8Array, options: ReadOptions): InstrProfile {
  const joiner = new TableJoiner();
  const kinds = new Set<string>();
  const modules = withKernel((kernel, arena) => {
    const runs = new RawReader(kernel, arena, options.correlate).read(bytes, options);
    const sharesNames = runs.every(({ layout }) => layout !== undefined);
    return runs.map(({ table, facts }) => {
      const functions = kernel.viewTable(table);
      if (functions.layout.length > 0) kinds.add(profileKindOf(facts.flags));
      joiner.append(functions, { sharesNames });
      return facts;
    });
  });
  if (kinds.size > 1) {
    const message = `the file holds modules of unlike kinds (${[...kinds].join("; ")}), whose counters mean different things`;
    options.onWarning?.({ code: "compatibility", message });
  }
  return {
    ...modules[0],
    flags: modules.map(({ flags }) => flags).reduce(joinFlags),
    functions: joiner.finish(),
    binaryIds: modules.flatMap(({ binaryIds }) => binaryIds),
    vtableNames: modules.flatMap(({ vtableNames }) => vtableNames),
    origin: modules.map(({ origin }) => origin).reduce(joinOrigins),
  };
}
