import { isIndexedProfile } from "@profkit/llvm-support";
import { FormatError, withoutBom } from "@profkit/primitives";
import { joinFlags, profileKindOf } from "./flags.js";
import { readIndexedProfile } from "./indexed/reader.js";
import { NameTable } from "./name-table.js";
import { joinOrigins } from "./origin.js";
import type { InstrProfile } from "./profile.js";
import type { Correlator } from "./raw/correlation.js";
import { isRawProfile, type RawHeader } from "./raw/header.js";
import { RawReader } from "./raw/reader.js";
import { TableBuilder } from "./table-builder.js";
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
 * may hold views into `bytes`.
 */
export function readProfile(bytes: Uint8Array, options: ReadOptions = {}): InstrProfile {
  const modules = new ProfileReader(options.correlate).read(bytes, options);
  if (modules.length === 1) return modules[0];
  const kinds = new Set(
    modules.filter(({ functions }) => functions.layout.length > 0).map(({ flags }) => profileKindOf(flags)),
  );
  if (kinds.size > 1) {
    const message = `the file holds modules of unlike kinds (${[...kinds].join("; ")}), whose counters mean different things`;
    options.onWarning?.({ code: "compatibility", message });
  }
  const builder = new TableBuilder();
  for (const { functions } of modules) builder.copyRows(functions, functions.layout.names.keys());
  return {
    ...modules[0],
    flags: modules.map(({ flags }) => flags).reduce(joinFlags),
    functions: builder.finish(),
    binaryIds: modules.flatMap(({ binaryIds }) => binaryIds),
    vtableNames: modules.flatMap(({ vtableNames }) => vtableNames),
    origin: modules.map(({ origin }) => origin).reduce(joinOrigins),
  };
}

/** The header of each module in a raw file. It checks the whole file, and needs no binary for a counter-only one. */
export function readRawHeaders(bytes: Uint8Array): RawHeader[] {
  return new RawReader(new NameTable(), () => []).read(bytes, {}).map(({ header }) => header);
}

/** Reads many files, sharing their names and layouts. */
export class ProfileReader {
  readonly names = new NameTable();
  private readonly raw: RawReader;

  constructor(correlate: Correlator | undefined) {
    this.raw = new RawReader(this.names, correlate);
  }

  /** One profile for each module of a raw file; otherwise one. */
  read(bytes: Uint8Array, options: WarningOptions): InstrProfile[] {
    if (isRawProfile(bytes)) return this.raw.read(bytes, options).map(({ profile }) => profile);
    if (isIndexedProfile(bytes)) return [readIndexedProfile(bytes, this.names, options)];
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
    return [readTextProfile(bytes, options)];
  }
}
