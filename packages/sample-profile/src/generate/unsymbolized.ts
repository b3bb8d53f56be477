import { decodeText, FormatError, type FormatErrorCode, TextLines } from "@profkit/primitives";
import { Byte } from "../binary/code.js";
import { EXTERNAL } from "../binary/image.js";
import type { BinaryParts, ProfiledBinary } from "../binary/profiled-binary.js";
import { MAX_FRAMES } from "../perf/sample.js";
import { Fit } from "./fit.js";
import { type GeneratedProfile, symbolize } from "./symbolize.js";
import { type PairCounts, Traffic } from "./traffic.js";

const HEX = "(?:0x)?([\\da-f]{1,16})";
const RANGE = new RegExp(`^${HEX}-${HEX}:(\\d+)$`, "i");
const BRANCH = new RegExp(`^${HEX}->${HEX}:(\\d+)$`, "i");
const CALL = new RegExp(`^${HEX}$`, "i");

/** Options of {@link readUnsymbolizedProfile}. */
export interface UnsymbolizedOptions {
  /** The numbers are link-time addresses, as with llvm-profgen's `--use-offset=0`, and not offsets into the code. */
  readonly absoluteAddresses?: boolean;
}

/** Makes a profile from the counts of ranges and branches that `llvm-profgen --skip-symbolization` writes. */
export function readUnsymbolizedProfile(
  bytes: Uint8Array,
  binary: ProfiledBinary,
  { absoluteAddresses = false }: UnsymbolizedOptions = {},
): GeneratedProfile & { readonly ranges: number; readonly usedRanges: number } {
  const parser = new UnsymbolizedParser(bytes, binary.parts, absoluteAddresses);
  const traffic = parser.parse();
  parser.fit.check();
  return { ...symbolize(binary.parts, traffic), ranges: parser.ranges, usedRanges: parser.usedRanges };
}

class UnsymbolizedParser {
  readonly fit = new Fit();
  ranges = 0;
  usedRanges = 0;
  private readonly lines: TextLines;
  private readonly binary: BinaryParts;
  private readonly origin: bigint;
  private text: string | undefined;

  constructor(bytes: Uint8Array, binary: BinaryParts, absoluteAddresses: boolean) {
    this.lines = new TextLines(bytes);
    this.binary = binary;
    this.origin = absoluteAddresses ? 0n : binary.image.base;
    this.advance();
  }

  parse(): Traffic | Traffic[] {
    if (!this.text?.startsWith("[")) {
      const flat = new Traffic();
      do this.parseGroup(flat);
      while (this.text !== undefined);
      return flat;
    }
    const contexts: Traffic[] = [];
    while (this.text !== undefined) contexts.push(this.parseGroup(new Traffic(this.parseContext())));
    return contexts;
  }

  private parseContext(): number[] {
    const [, context] = this.take(/^\[(.*)\]$/, "a context as [0xCALL @ 0xCALL]");
    const calls = context === "" ? [] : context.split(" @ ");
    if (calls.length > MAX_FRAMES) throw this.error("limit", `a context has more than ${MAX_FRAMES} calls`);
    const offsets = calls.map((call) => {
      const digits = CALL.exec(call)?.[1];
      if (digits === undefined)
        throw this.error("unsupported", "the context names functions, so it is of a binary with no probes");
      return this.offsetOf(digits);
    });
    this.advance();
    return offsets;
  }

  private parseGroup(traffic: Traffic): Traffic {
    const { code } = this.binary;
    this.parsePairs(RANGE, "a range as START-END:COUNT", traffic.ranges, (start, last) => {
      const fits = start <= last && code.isInstruction(start) && code.isInstruction(last);
      this.fit.count(fits);
      this.ranges++;
      if (fits) this.usedRanges++;
      return fits;
    });
    this.parsePairs(BRANCH, "a branch as FROM->TO:COUNT", traffic.branches, (source, target) => {
      this.fit.count(code.at(source) !== Byte.invalid && code.at(target) !== Byte.invalid);
      return source !== EXTERNAL && target !== EXTERNAL;
    });
    return traffic;
  }

  private parsePairs(
    form: RegExp,
    what: string,
    counts: PairCounts,
    isUsable: (from: number, to: number) => boolean,
  ): void {
    const length = Number(this.take(/^\d+$/, "the number of lines that follow")[0]);
    this.advance();
    for (let left = length; left > 0; left--) {
      const [, fromDigits, toDigits, count] = this.take(form, what);
      const [from, to] = [this.offsetOf(fromDigits), this.offsetOf(toDigits)];
      if (isUsable(from, to)) counts.add(from, to, Number(count));
      this.advance();
    }
  }

  private offsetOf(digits: string): number {
    return this.binary.image.offsetOfAddress(this.origin + BigInt(`0x${digits}`));
  }

  private take(form: RegExp, what: string): RegExpExecArray {
    if (this.text === undefined) throw this.error("truncated", `truncated: the file ends before ${what}`);
    const match = form.exec(this.text);
    if (!match) throw this.error("malformed", `expected ${what}`);
    return match;
  }

  private advance(): void {
    this.text = this.lines.next() ? decodeText(this.lines.bytes()).trimStart() : undefined;
  }

  private error(code: FormatErrorCode, message: string): FormatError {
    return new FormatError({ code, message, line: Math.max(this.lines.line, 1) });
  }
}
