import { decodeText, FormatError, type FormatErrorCode, TextLines, U64_MAX } from "@profkit/primitives";
import {
  type CallTarget,
  type ContextFrame,
  emptyProfile,
  type FunctionSamples,
  LINE_TOO_LARGE,
  MAX_INLINE_DEPTH,
  MAX_LINE,
  NO_TARGETS,
  newFunction,
  newInlinee,
  SAMPLE_ATTRIBUTES,
  type SampleProfile,
  type Samples,
} from "../model.js";
import { decodeNames, hasUniqueSuffix } from "../names.js";
import { normalizeFunctions } from "../normalize.js";
import { countOf } from "./counts.js";
import { COPY_REMEDY, type OnProgress } from "./layout.js";
import { NamePool } from "./name-pool.js";

const [TAB, SPACE, BANG, HASH, DOT, ZERO, COLON] = Array.from("\t !#.0:", (character) => character.charCodeAt(0));
const U32_MAX = 0xffff_ffff;
const CHECKSUM_LABEL = Array.from("!CFGChecksum: ", (character) => character.charCodeAt(0));
const HEADER = /^(\S.*):(\d+):(\d+)$/s;
const CALLER = /^(.+):(\d{1,10})(?:\.(\d{1,10}))?$/s;
const METADATA = /^!(?:Flat|(CFGChecksum|Attributes):\s*(\d+))$/;
const SNIFF_BYTES = 2 ** 16;

/** Whether the first line that is not a comment is a function's header. */
export function isSampleText(bytes: Uint8Array): boolean {
  // UTF-16, which `TextLines` refuses.
  if (bytes[0] >= 0xfe) return false;
  const lines = new TextLines(bytes.subarray(0, SNIFF_BYTES));
  while (lines.next()) {
    const line = decodeText(lines.bytes());
    if (!line.trimStart().startsWith("#")) return !line.includes("\0") && HEADER.test(line);
  }
  return false;
}

export function readSampleText(bytes: Uint8Array, onProgress?: OnProgress): SampleProfile {
  return new TextReader(bytes).read(onProgress);
}

class TextReader {
  private readonly lines: TextLines;
  private readonly data: Uint8Array;
  private readonly pool: NamePool;
  private readonly profile = emptyProfile();
  private readonly headerLines: number[] = [];
  /** The function, then the inlinees that the current line may belong to; `depth` of them are valid. */
  private readonly open: Samples[] = [];
  private readonly withZeroChecksum = new Set<Samples>();
  private depth = 0;
  private at = 0;

  constructor(bytes: Uint8Array) {
    this.lines = new TextLines(bytes);
    this.data = this.lines.data;
    this.pool = new NamePool(this.data);
  }

  read(onProgress: OnProgress | undefined): SampleProfile {
    const { lines, data, profile } = this;
    while (lines.next()) {
      this.at = lines.start;
      while (data[this.at] === SPACE) this.at++;
      const indent = this.at - lines.start;
      if (data[this.at] === HASH) continue;
      if (data[this.at] === TAB) throw this.error("the line is indented with a tab; each level is one space");
      if (indent === 0) onProgress?.(lines.start, data.length);
      if (indent === 0) this.readHeader();
      else this.readIndented(indent);
    }
    this.checkChecksums();
    profile.functions = normalizeFunctions(profile.functions);
    const inHeaders = profile.functions.flatMap((entry) => [entry, ...entry.callers].map(({ name }) => name));
    const names = inHeaders.concat(this.pool.names);
    profile.uniqueSuffixes = hasUniqueSuffix(names);
    profile.md5Names = names.length > 0 && names.every(isHash);
    return profile;
  }

  private readHeader(): void {
    const { profile } = this;
    const [, name, total, head] = HEADER.exec(this.text(this.at, this.lines.end)) ?? [];
    if (name === undefined) throw this.error("expected a function as NAME:TOTAL:HEAD");
    const hasContext = name.startsWith("[") && name.endsWith("]");
    if (profile.functions.length > 0 && hasContext !== profile.contextSensitive) {
      throw this.error("functions with and without a [context] are mixed");
    }
    profile.contextSensitive = hasContext;
    const samples = hasContext ? this.parseContext(name.slice(1, -1)) : newFunction(name);
    samples.total = this.parseU64(total);
    samples.head = this.parseU64(head);
    profile.functions.push(samples);
    this.headerLines.push(this.lines.line);
    this.open[0] = samples;
    this.depth = 1;
  }

  private parseContext(context: string): FunctionSamples {
    const frames = context.split(" @ ");
    const leaf = frames.pop();
    if (!leaf) throw this.error("the context has no function at its end");
    const callers = frames.map((frame): ContextFrame => {
      const [, name, line, discriminator = "0"] = CALLER.exec(frame) ?? [];
      if (name === undefined) throw this.error("expected each caller in a context as NAME:LOCATION");
      return { name, line: this.checkU32(Number(line)), discriminator: this.checkU32(Number(discriminator)) };
    });
    return newFunction(leaf, callers);
  }

  private readIndented(indent: number): void {
    if (this.depth === 0) throw this.error("an indented line comes before any function");
    // As in LLVM, a line that is indented too far belongs to the innermost function.
    this.depth = Math.min(this.depth, indent);
    const samples = this.open[this.depth - 1];
    if (this.data[this.at] === BANG) this.readMetadata(samples);
    else this.readLocated(samples);
  }

  private readMetadata(samples: Samples): void {
    const digits = this.at + CHECKSUM_LABEL.length;
    // Every inlinee has this line, so its usual spelling is read in place.
    if (
      CHECKSUM_LABEL.every((byte, i) => this.data[this.at + i] === byte) &&
      this.endOfNumber(digits) === this.lines.end
    ) {
      this.setChecksum(samples, this.readCount(digits, this.lines.end));
      return;
    }
    const match = METADATA.exec(this.text(this.at, this.lines.end));
    if (!match) throw this.error("expected `!CFGChecksum: NUMBER` or `!Attributes: NUMBER`");
    if (match[1] === "CFGChecksum") {
      this.setChecksum(samples, this.parseU64(match[2]));
    } else if (match[1] === "Attributes") {
      samples.attributes = this.checkU32(Number(match[2]));
      if (samples.attributes & SAMPLE_ATTRIBUTES.shouldBeInlined) this.profile.preInlined = true;
    }
  }

  private setChecksum(samples: Samples, checksum: bigint): void {
    samples.checksum = checksum;
    this.profile.probeBased = true;
    if (checksum === 0n) this.withZeroChecksum.add(samples);
  }

  private readLocated(samples: Samples): void {
    const { data } = this;
    const line = this.readLocationPart();
    if (line > MAX_LINE) throw this.error(LINE_TOO_LARGE);
    let discriminator = 0;
    if (data[this.at] === DOT) {
      this.at++;
      discriminator = this.readLocationPart();
    }
    if (data[this.at++] !== COLON) throw this.badLocation();
    this.skipSpaces();
    const countEnd = this.endOfNumber(this.at);
    if (countEnd < 0) {
      this.readInlinee(samples, line, discriminator);
    } else {
      const count = this.readCount(this.at, countEnd);
      samples.body = appended(samples.body, {
        line,
        discriminator,
        count,
        targets: this.at < this.lines.end ? this.readTargets() : NO_TARGETS,
      });
    }
  }

  private readInlinee(parent: Samples, line: number, discriminator: number): void {
    const { end } = this.lines;
    let colon = end - 1;
    while (colon > this.at && this.data[colon] !== COLON) colon--;
    if (colon <= this.at || this.endOfNumber(colon + 1) !== end) throw this.badLocation();
    const name = this.pool.nameAt(this.at, colon, this.lines);
    if (name.startsWith("vtables "))
      throw this.error("vtable counts in sample profiles are not supported", "unsupported");
    if (this.depth > MAX_INLINE_DEPTH) throw this.error(`inlinees nest more than ${MAX_INLINE_DEPTH} deep`, "limit");
    const inlinee = newInlinee(name, line, discriminator);
    inlinee.total = this.readCount(colon + 1, end);
    parent.inlinees = appended(parent.inlinees, inlinee);
    this.open[this.depth++] = inlinee;
  }

  // A name may hold spaces and colons: it ends at the first colon that a whole number follows.
  private readTargets(): CallTarget[] {
    let targets: CallTarget[] = [];
    const { data } = this;
    const { end } = this.lines;
    for (this.skipSpaces(); this.at < end; this.skipSpaces()) {
      let colon = this.at + 1;
      while (colon < end && (data[colon] !== COLON || this.endOfNumber(colon + 1) < 0)) colon++;
      if (colon >= end) throw this.error("expected each call target as NAME:COUNT");
      const name = this.pool.nameAt(this.at, colon, this.lines);
      targets = appended(targets, { name, count: this.readCount(colon + 1, this.endOfNumber(colon + 1)) });
    }
    return targets;
  }

  /** The end of the digits at `start` if a space or the line's end follows them, or else -1. */
  private endOfNumber(start: number): number {
    const { end } = this.lines;
    let at = start;
    while (at < end && isDigit(this.data[at])) at++;
    return at > start && (at === end || this.data[at] === SPACE) ? at : -1;
  }

  private readCount(start: number, end: number): bigint {
    this.at = end;
    let value = 0;
    for (let at = start; at < end; at++) value = value * 10 + (this.data[at] - ZERO);
    return value <= Number.MAX_SAFE_INTEGER ? countOf(value) : this.parseU64(this.text(start, end));
  }

  private readLocationPart(): number {
    if (!isDigit(this.data[this.at])) throw this.badLocation();
    let value = 0;
    while (isDigit(this.data[this.at])) value = value * 10 + this.data[this.at++] - ZERO;
    return this.checkU32(value);
  }

  private skipSpaces(): void {
    while (this.at < this.lines.end && this.data[this.at] === SPACE) this.at++;
  }

  private parseU64(digits: string): bigint {
    const value = digits.length > 40 ? undefined : BigInt(digits);
    if (value === undefined || value > U64_MAX) throw this.error("a number does not fit in 64 bits");
    return value;
  }

  private checkU32(value: number): number {
    if (value > U32_MAX) throw this.error("a location or attribute does not fit in 32 bits");
    return value;
  }

  // The checksum is a function's last line, so its absence is how a file that was cut short shows.
  private checkChecksums(): void {
    const { functions, probeBased } = this.profile;
    const lacksOne = (samples: Samples): boolean =>
      samples.checksum === 0n && samples.body.length > 0 && !this.withZeroChecksum.has(samples);
    const index = probeBased ? functions.findIndex(lacksOne) : -1;
    if (index < 0) return;
    const isLast = index === functions.length - 1;
    throw new FormatError({
      code: isLast ? "truncated" : "malformed",
      line: this.headerLines[index],
      message: `${isLast ? "truncated: " : ""}${functions[index].name} has no !CFGChecksum, but other functions have`,
      remedy: isLast ? COPY_REMEDY : undefined,
    });
  }

  private text(start: number, end: number): string {
    return decodeNames(this.data.subarray(start, end), this.lines);
  }

  private badLocation(): FormatError {
    return this.error("expected `LOCATION: COUNT [TARGET:COUNT]...` or `LOCATION: INLINEE:TOTAL`");
  }

  private error(message: string, code: FormatErrorCode = "malformed"): FormatError {
    const { line, end } = this.lines;
    const isCut = code === "malformed" && this.depth > 0 && this.data.subarray(end).every((byte) => byte === SPACE);
    if (!isCut) return new FormatError({ code, message, line });
    return new FormatError({
      code: "truncated",
      message: `truncated: the file ends in the middle of a line: ${message}`,
      line,
      remedy: COPY_REMEDY,
    });
  }
}

// Most lists are short, and `push` would give each room for 17.
function appended<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item];
  if (list.length === 1) return [list[0], item];
  list.push(item);
  return list;
}

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}

function isHash(name: string): boolean {
  return /^(0|[1-9]\d{0,19})$/.test(name) && BigInt(name) <= U64_MAX;
}
