import { decodeText, FormatError, startsWithBytes, withoutBom } from "@profkit/primitives";
import { EXTERNAL } from "../binary/image.js";
import { BranchRecords } from "./branch-records.js";
import { HEX_VALUES, NOT_HEX } from "./hex.js";
import { LF, LineChunks } from "./line-chunks.js";
import { type Mappings, NO_PID } from "./mappings.js";
import { MAX_BRANCHES, MAX_FRAMES, PerfSample } from "./sample.js";

const [TAB, SPACE, SLASH, ZERO, X] = Array.from("\t /0x", (character) => character.charCodeAt(0));
/** perf pads an ip to end in this column. A stack's lines have a tab before theirs. */
const IP_END_COLUMN = 17;
const SMALLEST_UNPADDED_PID = 10_000;
export const PERF_DATA_MAGIC = Array.from("PERFILE2", (character) => character.charCodeAt(0));
const MAPPING = /PERF_RECORD_MMAP2? (-?\d+)\/-?\d+: \[(\w+)\((\w+)\) @ (\w+)(?: <(\w+)>)?[^\]]*\]: (\S+) (.*)$/;
const IDS = /^( *)(-1|\d{1,10})(\/(?:-1|\d+))?(?=\s|$)/;
const FIELDS_REMEDY =
  "Print the samples with `perf script -F pid,ip,brstack --show-mmap-events`; leave out brstack if there are no branch records.";

/**
 * Parses the text of `perf script` as it comes. It takes the fields pid, tid, ip, sym, dso and brstack, call stacks,
 * and llvm-profgen's repeat counts. Lines of addresses are read in place; only the rare others become strings.
 */
export class ScriptParser {
  /** Whether a sample had no pid. */
  lacksPids = false;
  /** Whether a stack's leaf was a file offset with nothing to say of which file. */
  guessedFiles = false;
  /** Whether a stack's leaf was a file offset that perf marked as inlined in place of naming its file. */
  lostInlinedLeaves = false;
  private readonly mappings: Mappings;
  private readonly onSample: (sample: PerfSample) => void;
  private readonly chunks = new LineChunks();
  private readonly sample = new PerfSample();
  private readonly records = new BranchRecords();
  private data: Uint8Array = new Uint8Array(0);
  private view: DataView = new DataView(this.data.buffer);
  private at = 0;
  private line = 0;
  private lineStart = 0;
  private endedMidLine = false;
  private isLeafLost = false;
  /** The address of the stack's last line, if that was marked as inlined. */
  private inlinedAddress: number | undefined;

  constructor(mappings: Mappings, onSample: (sample: PerfSample) => void) {
    this.mappings = mappings;
    this.onSample = onSample;
  }

  push(chunk: Uint8Array): void {
    if (this.line === 0 && startsWithBytes(chunk, PERF_DATA_MAGIC)) {
      throw new FormatError({
        code: "unrecognized",
        message: "this is perf's binary data, not a script",
        remedy: FIELDS_REMEDY,
      });
    }
    for (const lines of this.chunks.push(chunk)) this.parseLines(lines);
  }

  finish(): void {
    const last = this.chunks.finish();
    this.endedMidLine = true;
    if (last) this.parseLines(last);
    this.endStack();
  }

  private parseLines(lines: Uint8Array): void {
    this.data = this.line === 0 ? withoutBom(lines) : lines;
    this.view = new DataView(this.data.buffer, this.data.byteOffset, this.data.length);
    for (this.at = 0; this.at < this.data.length; this.at++) {
      this.line++;
      this.lineStart = this.at;
      this.parseLine();
    }
  }

  /** Leaves `at` on the line's LF, as do the methods that it ends with. */
  private parseLine(): void {
    this.skipBlanks();
    const start = this.at;
    if (this.data[start] === LF) this.endStack();
    else if (this.atBranch()) this.parseBranches();
    else this.parseFromNumber(start, this.readHex());
  }

  private parseFromNumber(start: number, address: number): void {
    const column = this.at - this.lineStart;
    const isWord = this.at > start && this.data[this.at] <= SPACE;
    if (isWord && (this.data[this.lineStart] === TAB || column > IP_END_COLUMN)) {
      this.parseFrame(address);
      return;
    }
    this.endStack();
    if (isWord && column >= IP_END_COLUMN - 1) this.parseAfterIp(address);
    else this.parseOtherLine();
  }

  private parseFrame(address: number): void {
    const { sample, mappings } = this;
    this.skipBlanks();
    const file = this.data[this.at] === LF ? undefined : / ?\((\/.*|\[.*\]|inlined)\)$/.exec(this.restOfLine())?.[1];
    // perf gives an address a line for each function inlined there. A last one with the file follows, but not always.
    if (sample.hasStack && address === this.inlinedAddress) sample.frameCount--;
    this.inlinedAddress = file === "inlined" ? address : undefined;
    const isLeaf = sample.frameCount === 0;
    if (isLeaf) mappings.enter(sample.pid);
    const offset = mappings.offsetOfFrame(address, isLeaf);
    const isFileOffset = mappings.stacksHoldFileOffsets;
    if (isLeaf && isFileOffset && file === undefined) this.guessedFiles = true;
    if (isLeaf) this.isLeafLost = isFileOffset && file === "inlined";
    if (sample.frameCount < MAX_FRAMES) {
      sample.frames[sample.frameCount++] =
        isFileOffset && file !== undefined && !mappings.isBinary(file) ? EXTERNAL : offset;
    }
    sample.hasStack = true;
  }

  private parseAfterIp(address: number): void {
    const { sample, mappings, data } = this;
    mappings.enter(sample.pid);
    sample.frames[0] = mappings.offsetOf(address);
    sample.frameCount = 1;
    for (this.skipBlanks(); data[this.at] !== LF; this.skipBlanks()) {
      if (this.atBranch()) {
        this.parseBranches();
        return;
      }
      this.skipWord();
    }
    this.emit();
  }

  private parseBranches(): void {
    const { sample, mappings, records } = this;
    this.at = records.read(this.view, this.at);
    if (this.at < 0) {
      if (records.count === MAX_BRANCHES) throw this.error(`a sample has more than ${MAX_BRANCHES} branch records`);
      throw this.error("expected a branch record as 0xFROM/0xTO/FLAGS");
    }
    mappings.enter(sample.pid);
    for (let i = 0; i < records.count; i++) {
      sample.sources[i] = mappings.offsetOf(records.addresses[2 * i]);
      sample.targets[i] = mappings.offsetOf(records.addresses[2 * i + 1]);
    }
    sample.branchCount = records.count;
    this.emit();
  }

  /** A line that begins with a pid, a repeat count, a comment or an event. */
  private parseOtherLine(): void {
    if (this.parseIdsAndIp()) return;
    this.at = this.lineStart;
    const text = this.restOfLine();
    if (text.includes("PERF_RECORD_")) this.parseEvent(text);
    else if (!text.trimStart().startsWith("#")) this.parseHeading(text);
  }

  /** Reads `PID[/TID] IP ...` or `PID[/TID] BRANCHES`, if that is what the line is. */
  private parseIdsAndIp(): boolean {
    const { data, sample } = this;
    this.at = this.lineStart;
    this.skipBlanks();
    let pid = 0;
    for (; HEX_VALUES[data[this.at]] < 10; this.at++) pid = pid * 10 + data[this.at] - ZERO;
    if (data[this.at] === SLASH) this.skipWord();
    if (data[this.at] !== SPACE) return false;
    this.skipBlanks();
    const start = this.at;
    const address = this.readHex();
    const hasIp = this.at > start && data[this.at] <= SPACE && this.at - this.lineStart > IP_END_COLUMN;
    if (!hasIp) this.at = start;
    if (!hasIp && !this.atBranch()) return false;
    sample.pid = pid;
    if (hasIp) this.parseAfterIp(address);
    else this.parseBranches();
    return true;
  }

  /** What stands on a line of its own before a sample: perf pads a pid, and a repeat count is bare. */
  private parseHeading(text: string): void {
    const [ids, padding, digits, tid] = IDS.exec(text) ?? [];
    if (ids === undefined || (ids !== text && digits !== "-1"))
      throw this.error("this is not a sample, a stack frame or an event");
    const value = Number(digits);
    const isKnownPid = value >= SMALLEST_UNPADDED_PID && this.mappings.hasProcess(value);
    if (
      padding ||
      tid ||
      value <= 0 ||
      isKnownPid ||
      (value >= SMALLEST_UNPADDED_PID && this.data[this.lineStart + ids.length] === SPACE)
    ) {
      this.sample.pid = value;
    } else if (this.sample.repeats === 1) {
      this.sample.repeats = value;
    } else {
      throw this.error("two repeat counts follow each other; an ip must be indented as perf prints it");
    }
  }

  private parseEvent(text: string): void {
    if (!text.includes("PERF_RECORD_MMAP")) return;
    const [, pid, start, byteLength, fileOffset, buildId, protection, path] = MAPPING.exec(text) ?? [];
    const numbers = {
      pid: Number(pid),
      start: Number(start),
      byteLength: Number(byteLength),
      fileOffset: Number(fileOffset),
    };
    if (!Object.values(numbers).every(Number.isFinite)) throw this.error("the mapping event is not of a known form");
    if (protection.includes("x")) this.mappings.add({ ...numbers, buildId, path });
  }

  private endStack(): void {
    if (!this.sample.hasStack) return;
    this.lostInlinedLeaves ||= this.isLeafLost;
    this.emit();
  }

  private emit(): void {
    const { sample } = this;
    if (sample.pid === NO_PID) this.lacksPids = true;
    this.onSample(sample);
    sample.pid = NO_PID;
    sample.repeats = 1;
    sample.hasStack = false;
    sample.frameCount = 0;
    sample.branchCount = 0;
  }

  private atBranch(): boolean {
    return this.data[this.at] === ZERO && this.data[this.at + 1] === X;
  }

  // Above 2^53 the value is rounded, which does no harm: only the kernel lies there.
  private readHex(): number {
    const { data } = this;
    let { at } = this;
    let value = 0;
    for (let digit = HEX_VALUES[data[at]]; digit !== NOT_HEX; digit = HEX_VALUES[data[++at]])
      value = value * 16 + digit;
    this.at = at;
    return value;
  }

  private skipBlanks(): void {
    const { data } = this;
    let { at } = this;
    while (data[at] <= SPACE && data[at] !== LF) at++;
    this.at = at;
  }

  private skipWord(): void {
    const { data } = this;
    let { at } = this;
    while (data[at] > SPACE) at++;
    this.at = at;
  }

  private restOfLine(): string {
    const start = this.at;
    this.at = this.data.indexOf(LF, start);
    return decodeText(this.data.subarray(start, this.at)).trimEnd();
  }

  private error(message: string): FormatError {
    const { line } = this;
    if (!this.endedMidLine) return new FormatError({ code: "malformed", message, line, remedy: FIELDS_REMEDY });
    return new FormatError({
      code: "truncated",
      message: "truncated: the script ends in the middle of a line",
      line,
      remedy: "Check that perf script ran to its end, or remove the last line.",
    });
  }
}
