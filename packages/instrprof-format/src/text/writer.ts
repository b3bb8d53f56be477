import { ByteWriter, decodeText, encodeText, FormatError } from "@profkit/primitives";
import { convertForText, type TargetOptions } from "../conversion.js";
import type { ProfileFlags } from "../flags.js";
import { bitmapAt, countersAt, type FunctionTable, siteCountAt, sitesAt, type ValueSite } from "../function-table.js";
import { MEMORY_SIZE } from "../kernel-constants.js";
import { nameAt } from "../layout.js";
import type { InstrProfile } from "../profile.js";
import { sortedRows } from "../sorting.js";
import { nameFinder } from "../target-names.js";
import { BITMAP_SIZE, EXTERNAL_SYMBOL } from "./syntax.js";

type NameOf = (hash: bigint) => Uint8Array;

const KIND_NAMES = ["IPVK_IndirectCallTarget", "IPVK_MemOPSize", "IPVK_VTableTarget"];
// Names that would be read back as a comment, a header line, a number, a bitmap's size, another name, or binary data.
const MISREAD_NAME = new RegExp(`^[#:]|^\\s*\\d*$|${BITMAP_SIZE.source}|[\r\n\0]|[ \t]$`);

/** Options of {@link writeTextProfile}. */
export interface TextWriteOptions extends TargetOptions {
  /** Writes the records as they stand, under no header but `:ir`, as `llvm-profdata show --text` does. */
  readonly recordsOnly?: boolean;
}

/** Writes the text form, sorted by name. What text cannot hold is left out with a warning, but binary ids silently. */
export function writeTextProfile(source: InstrProfile, options: TextWriteOptions = {}): Uint8Array {
  const profile = options.recordsOnly ? source : convertForText(source, options);
  const { functions, flags } = profile;
  const out = new ByteWriter();
  const nameless = new Set<bigint>();
  const nameOf = namer(profile, nameless);
  if (options.recordsOnly) {
    if (flags.ir) out.text(":ir\n");
  } else {
    out.text(headerOf(flags));
    if (flags.temporal) writeTraces(out, profile, nameOf);
  }
  for (const row of options.recordsOnly ? functions.layout.hashes.keys() : sortedRows(functions)) {
    writeFunction(out, functions, row, nameOf);
  }
  if (nameless.size > 0) {
    options.onWarning?.({
      code: "data-dropped",
      message: `${nameless.size} call targets or vtables have a hash but no name, so text shows them as external`,
      remedy: "Make the indexed input with the names of vtables, and leave no function out of it.",
      remedyCode: "keep-vtable-names",
    });
  }
  return out.finish();
}

function namer(profile: InstrProfile, nameless: Set<bigint>): NameOf {
  const find = nameFinder(profile);
  return (hash: bigint): Uint8Array => {
    const name = find(hash);
    if (name) return checked(name, MISREAD_NAME);
    if (hash !== 0n) nameless.add(hash);
    return encodeText(EXTERNAL_SYMBOL);
  };
}

function checked(name: Uint8Array, misread: RegExp): Uint8Array {
  if (!misread.test(decodeText(name))) return name;
  throw new FormatError({
    code: "unsupported",
    message: `the text form cannot hold the name ${JSON.stringify(decodeText(name))}`,
    remedy: "Write the indexed form, or rename the function.",
  });
}

// The comments are part of the format in practice: scripts match on them.
function headerOf(flags: ProfileFlags): string {
  return [
    flags.contextSensitive && "# CSIR level Instrumentation Flag\n:csir\n",
    flags.ir && !flags.contextSensitive && "# IR level Instrumentation Flag\n:ir\n",
    flags.entryFirst && "# Always instrument the function entry block\n:entry_first\n",
    flags.loopEntries && "# Always instrument the loop entry blocks\n:instrument_loop_entries\n",
    flags.byteCoverage && "# Instrument block coverage\n:single_byte_coverage\n",
  ]
    .filter(Boolean)
    .join("");
}

function writeTraces(out: ByteWriter, { traces, traceStreamSize }: InstrProfile, nameOf: NameOf): void {
  out.text(`:temporal_prof_traces\n# Num Temporal Profile Traces:\n${traces.length}\n`);
  out.text(`# Temporal Profile Trace Stream Size:\n${traceStreamSize}\n`);
  for (const { weight, nameHashes } of traces) {
    out.text(`# Weight:\n${weight}\n`);
    for (const hash of nameHashes) {
      out.bytes(checked(nameOf(hash), /,|^[ \t]/));
      out.text(",");
    }
    // Readers skip a blank line.
    out.text(nameHashes.length > 0 ? "\n" : ",\n");
  }
  out.text("\n");
}

function writeFunction(out: ByteWriter, table: FunctionTable, row: number, nameOf: NameOf): void {
  const { layout } = table;
  const counters = countersAt(table, row);
  out.bytes(checked(nameAt(layout, row), MISREAD_NAME));
  out.text(`\n# Func Hash:\n${layout.hashes[row]}\n# Num Counters:\n${counters.length}\n`);
  out.text(`# Counter Values:\n${counters.join("\n")}\n`);
  if (layout.bitmapLengths[row] > 0) {
    out.text(`# Num Bitmap Bytes:\n$${layout.bitmapLengths[row]}\n# Bitmap Byte Values:\n`);
    for (const byte of bitmapAt(table, row)) out.text(`0x${byte.toString(16)}\n`);
    out.text("\n");
  }
  const kinds = [...KIND_NAMES.keys()].filter((kind) => siteCountAt(layout, row, kind) > 0);
  if (kinds.length > 0) out.text(`# Num Value Kinds:\n${kinds.length}\n`);
  for (const kind of kinds) writeSites(out, kind, sitesAt(table, row, kind), nameOf);
  out.text("\n");
}

function writeSites(out: ByteWriter, kind: number, sites: readonly ValueSite[], nameOf: NameOf): void {
  out.text(`# ValueKind = ${KIND_NAMES[kind]}:\n${kind}\n# NumValueSites:\n${sites.length}\n`);
  for (const site of sites) {
    out.text(`${site.length}\n`);
    for (const { value, count } of site) {
      if (kind === MEMORY_SIZE) out.text(`${value}`);
      else out.bytes(nameOf(value));
      out.text(`:${count}\n`);
    }
  }
}
