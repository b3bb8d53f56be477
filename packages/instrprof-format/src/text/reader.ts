import { nameHash } from "@profkit/llvm-support";
import { decodeText, FormatError } from "@profkit/primitives";
import { NO_FLAGS, type ProfileFlags } from "../flags.js";
import { MEMORY_SIZE, VALUE_KINDS, VTABLE } from "../kernel-constants.js";
import { evidenceOf, originOf } from "../origin.js";
import type { InstrProfile, TemporalTrace } from "../profile.js";
import { TableBuilder } from "../table-builder.js";
import type { WarningOptions } from "../warnings.js";
import { Fields, parseNumber, trimmed } from "./fields.js";
import { BITMAP_SIZE, EXTERNAL_SYMBOL, HEADER_LINES } from "./syntax.js";

/** The names that value sites and traces mention, by hash. */
interface Mentions {
  readonly targets: Map<bigint, Uint8Array>;
  readonly vtables: Map<bigint, Uint8Array>;
}

const [COMMA, COLON] = [0x2c, 0x3a];
const SNIFFED_BYTES = 2 ** 16;

/** Whether the bytes begin as a text profile does: with a header line, or with a name, a hash and a count. */
export function isTextProfile(bytes: Uint8Array): boolean {
  try {
    const fields = new Fields(bytes.subarray(0, SNIFFED_BYTES));
    if (fields.startsWith(":")) return takeHeaderLine(fields) !== undefined;
    fields.take("a name", (name) => name);
    takeHash(fields);
    return fields.atNumber;
  } catch (error) {
    if (error instanceof FormatError) return false;
    throw error;
  }
}

/** The names of call targets and vtables are views into `text`. */
export function readTextProfile(text: Uint8Array, options: WarningOptions): InstrProfile {
  const fields = new Fields(text);
  const mentions: Mentions = { targets: new Map(), vtables: new Map() };
  let flags = NO_FLAGS;
  let traces: Pick<InstrProfile, "traces" | "traceStreamSize"> = { traces: [], traceStreamSize: 0 };
  while (fields.startsWith(":")) {
    const set = takeHeaderLine(fields);
    flags = { ...flags, ...set };
    if (set.temporal) traces = takeTraces(fields, mentions);
  }
  const builder = new TableBuilder();
  while (!fields.atEnd) takeFunction(fields, builder, mentions);
  const functions = builder.finish();
  // Text has no sizes, so a cut inside a number still parses.
  if (/\d$/.test(decodeText(text.subarray(-1)))) {
    options.onWarning?.({
      code: "open-end",
      message: "a text profile does not end with a newline, so it may be truncated",
      remedy: "Check that the file was written and copied whole.",
    });
  }
  for (const hash of mentions.targets.size > 0 ? functions.layout.nameHashes : []) mentions.targets.delete(hash);
  return {
    flags,
    functions,
    binaryIds: [],
    ...traces,
    vtableNames: [...mentions.vtables.values()],
    targetNames: [...mentions.targets.values()],
    origin: originOf(evidenceOf(functions.layout), flags),
  };
}

function takeHeaderLine(fields: Fields): Partial<ProfileFlags> {
  return fields.take("a header line such as :ir", (line) => HEADER_LINES.get(decodeText(line).slice(1).toLowerCase()));
}

function takeHash(fields: Fields): bigint {
  return fields.u64("a function's hash", 0);
}

function takeTraces(fields: Fields, mentions: Mentions): Pick<InstrProfile, "traces" | "traceStreamSize"> {
  const count = fields.size("the number of traces", { radix: 0 });
  const traceStreamSize = fields.size("the number of traces seen", { radix: 0 });
  const traces: TemporalTrace[] = [];
  while (traces.length < count) {
    const weight = fields.u64("a trace's weight", 0);
    const names = fields.take("a trace's functions", splitAtCommas);
    traces.push({ weight, nameHashes: BigUint64Array.from(names, (name) => mention(name, mentions.targets)) });
  }
  return { traces, traceStreamSize };
}

function splitAtCommas(line: Uint8Array): Uint8Array[] {
  const names: Uint8Array[] = [];
  for (let start = 0, end = 0; start < line.length; start = ++end) {
    while (end < line.length && line[end] !== COMMA) end++;
    const name = trimmed(line.subarray(start, end));
    if (name.length > 0) names.push(name);
  }
  return names;
}

function takeFunction(fields: Fields, into: TableBuilder, mentions: Mentions): void {
  const name = fields.take("a function's name", (line) => line);
  const hash = takeHash(fields);
  for (let left = fields.size("the number of counters, 1 or more", { least: 1 }); left > 0; left--) {
    into.counters.u64(fields.u64("a counter"));
  }
  if (fields.startsWith("$") && fields.matches(BITMAP_SIZE)) takeBitmap(fields, into);
  if (fields.atNumber) takeValueSites(fields, into, mentions);
  into.endRow(name, hash);
}

function takeBitmap(fields: Fields, into: TableBuilder): void {
  for (let left = fields.take("a bitmap's size", (line) => parseNumber(line.subarray(1), 0)); left > 0n; left--) {
    into.bitmaps.u8(fields.size("a bitmap byte", { limit: 0x100, radix: 0 }));
  }
}

function takeValueSites(fields: Fields, into: TableBuilder, mentions: Mentions): void {
  let kind = -1;
  for (
    let kindsLeft = fields.size("the number of value kinds, 1 to 3", { least: 1, limit: VALUE_KINDS + 1 });
    kindsLeft > 0;
    kindsLeft--
  ) {
    kind = fields.size("a value kind, 0 to 2 in rising order", { least: kind + 1, limit: VALUE_KINDS });
    const siteCount = fields.size("the number of value sites");
    for (let site = 0; site < siteCount; site++) {
      for (let left = fields.size("the number of values at a site"); left > 0; left--) {
        const [value, count] = fields.take("a line of value:count", (line) => parseEntry(line, kind, mentions));
        into.entries.u64(value);
        into.entries.u64(count);
      }
      into.endSite();
    }
    into.siteCounts[kind] = siteCount;
  }
}

function parseEntry(line: Uint8Array, kind: number, mentions: Mentions): [bigint, bigint] | undefined {
  const colon = line.lastIndexOf(COLON);
  if (colon < 1) return undefined;
  const target = line.subarray(0, colon);
  const count = parseNumber(line.subarray(colon + 1), 10);
  const value =
    kind === MEMORY_SIZE
      ? parseNumber(target, 10)
      : mention(target, kind === VTABLE ? mentions.vtables : mentions.targets);
  return value === undefined || count === undefined ? undefined : [value, count];
}

function mention(name: Uint8Array, names: Map<bigint, Uint8Array>): bigint {
  if (name.length === EXTERNAL_SYMBOL.length && decodeText(name) === EXTERNAL_SYMBOL) return 0n;
  const hash = nameHash(name);
  names.set(hash, name);
  return hash;
}
