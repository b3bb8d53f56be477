// The counts of ranges and branches that `llvm-profgen --skip-symbolization` writes.
import { decodeText, encodeText, FormatError, type FormatErrorCode, TextLines } from "@profkit/primitives";
import { EXTERNAL, INSIDE, INVALID } from "../binary/byte-kinds.js";
import type { BinaryParts } from "../binary/profiled-binary.js";
import { type BinaryTraffic, type PairCounts, Traffic } from "../generate/traffic.js";
import { checkFit, type Fit } from "./fit.js";
import { MAX_FRAMES } from "./layout.js";

const HEX = "(?:0x)?([\\da-f]{1,16})";
const RANGE = new RegExp(`^${HEX}-${HEX}:(\\d+)$`, "i");
const BRANCH = new RegExp(`^${HEX}->${HEX}:(\\d+)$`, "i");
const CALL = new RegExp(`^${HEX}$`, "i");
/** What llvm-profgen has in place of the source of a branch from another file, and of a call that it does not know. */
const [EXTERNAL_ADDRESS, UNKNOWN_ADDRESS] = [1n, 0n];

/** What the numbers of an unsymbolized profile count from. By default that is the first page of code. */
export interface UnsymbolizedOptions {
  /** They are link-time addresses, as with llvm-profgen's `--use-offset=0`. */
  readonly absoluteAddresses?: boolean;
  /** They count from the first page of the binary, as with `--use-first-loadable-segment-as-base`. */
  readonly fromFirstSegment?: boolean;
}

export function parseUnsymbolized(
  bytes: Uint8Array,
  binary: BinaryParts,
  options: UnsymbolizedOptions,
): { traffic: BinaryTraffic; ranges: number; usedRanges: number } {
  const parser = new UnsymbolizedParser(bytes, binary, originOf(binary, options));
  const traffic = parser.parse();
  checkFit(parser.fit);
  return { traffic, ranges: parser.ranges, usedRanges: parser.usedRanges };
}

export function writeUnsymbolized(
  { contexts, hasContexts }: BinaryTraffic,
  binary: BinaryParts,
  options: UnsymbolizedOptions,
): Uint8Array {
  if (hasContexts && !binary.usesProbes) {
    throw new FormatError({
      code: "unsupported",
      message: "contexts can be left unsymbolized only for a binary with probes",
      remedyCode: "ignore-stacks",
    });
  }
  const { base } = binary.image;
  const origin = originOf(binary, options);
  const addressOf = (offset: number, otherwise: bigint): bigint =>
    offset === EXTERNAL ? otherwise : base + BigInt(offset);
  const hex = (offset: number): string => BigInt.asUintN(64, addressOf(offset, EXTERNAL_ADDRESS) - origin).toString(16);
  const indent = hasContexts ? "  " : "";
  function linesOf({ from, to, count }: PairCounts, arrow: string): string {
    const rows = [...count.keys()].sort((a, b) => from[a] - from[b] || to[a] - to[b]);
    const lines = rows.map((row) => `${indent}${hex(from[row])}${arrow}${hex(to[row])}:${count[row]}\n`);
    return `${indent}${rows.length}\n${lines.join("")}`;
  }
  const groups = contexts.map(({ calls, ranges, branches }) => ({
    context: calls
      .map((call) => `0x${BigInt.asUintN(64, addressOf(call, UNKNOWN_ADDRESS) - origin).toString(16)}`)
      .join(" @ "),
    lines: linesOf(ranges, "-") + linesOf(branches, "->"),
  }));
  groups.sort((a, b) => (a.context < b.context ? -1 : 1));
  return encodeText(groups.map(({ context, lines }) => (hasContexts ? `[${context}]\n${lines}` : lines)).join(""));
}

function originOf({ image }: BinaryParts, { absoluteAddresses, fromFirstSegment }: UnsymbolizedOptions): bigint {
  if (absoluteAddresses) return 0n;
  return fromFirstSegment ? image.firstPage : image.base;
}

class UnsymbolizedParser {
  readonly fit: Fit = { checked: 0, misfits: 0 };
  ranges = 0;
  usedRanges = 0;
  private readonly lines: TextLines;
  private readonly binary: BinaryParts;
  private readonly origin: bigint;
  private text: string | undefined;

  constructor(bytes: Uint8Array, binary: BinaryParts, origin: bigint) {
    this.lines = new TextLines(bytes);
    this.binary = binary;
    this.origin = origin;
    this.advance();
  }

  parse(): BinaryTraffic {
    if (!this.text?.startsWith("[")) {
      const flat = new Traffic();
      do this.parseGroup(flat);
      while (this.text !== undefined);
      return { contexts: [flat], hasContexts: false, isEstimate: false };
    }
    const contexts: Traffic[] = [];
    while (this.text !== undefined) contexts.push(this.parseGroup(new Traffic(this.parseContext())));
    return { contexts, hasContexts: true, isEstimate: false };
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
      this.check(fits);
      this.ranges++;
      if (fits) this.usedRanges++;
      return fits;
    });
    this.parsePairs(BRANCH, "a branch as FROM->TO:COUNT", traffic.branches, (source, target) => {
      this.check([source, target].every((offset) => code.at(offset) !== INVALID && code.at(offset) !== INSIDE));
      return target !== EXTERNAL;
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

  private check(fits: boolean): void {
    this.fit.checked++;
    if (!fits) this.fit.misfits++;
  }

  private offsetOf(digits: string): number {
    return this.binary.image.offsetOfAddress(BigInt.asUintN(64, this.origin + BigInt(`0x${digits}`)));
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
