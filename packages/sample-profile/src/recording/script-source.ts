import { decodeText, FormatError, withoutBom } from "@profkit/primitives";
import type { BinarySet } from "./binary-set.js";
import {
  ADDRESSES,
  BAD_BRANCH,
  GUESSED_FILES,
  HAS_BUILD_IDS,
  HAS_STACKS,
  LACKS_PIDS,
  LOST_INLINED_LEAVES,
  OTHER_FILE,
  PARTED_STACK,
  TWO_REPEAT_COUNTS,
} from "./layout.js";
import { LineChunks, MAX_BLOCK_BYTES } from "./line-chunks.js";
import { Mappings } from "./mappings.js";
import { SampleCounter, sampleTooLarge } from "./sample-counter.js";
import { type GenerationWarning, OPEN_END, type RecordingOptions, type Source, type SourceEnd } from "./source.js";

const MAPPING = /PERF_RECORD_MMAP2? (-?\d+)\/-?\d+: \[(\w+)\((\w+)\) @ (\w+)(?: <(\w+)>)?[^\]]*\]: (\S+) (.*)$/;
const LOST = /PERF_RECORD_LOST lost (\d{1,20})$/;
const FAULTS: Readonly<Record<number, string | undefined>> = {
  [BAD_BRANCH]: "expected a branch record as 0xFROM/0xTO/FLAGS",
  [TWO_REPEAT_COUNTS]: "two repeat counts follow each other; an ip must be indented as perf prints it",
  [PARTED_STACK]: "a blank line parts a stack from its branch records",
};
export const FIELDS_REMEDY =
  "Print the samples with `perf script -F pid,ip,brstack --show-mmap-events`; leave out brstack if there are no branch records.";
const MAPPINGS_REMEDY = "Add --show-mmap-events to perf script.";
const FILE_OFFSETS_REMEDY = "Print the script with -G to leave the stacks out, or add dso to -F.";
const LOST_REMEDY = "Record with a longer period, or with more `--mmap-pages`.";
const PID_REMEDY = "Add pid to the -F of perf script.";

/** The text of `perf script`. The kernel reads the samples' lines, and hands the rare others to this. */
export class ScriptSource implements Source {
  readonly counter: SampleCounter;
  private readonly binaries: BinarySet;
  private readonly mappings: Mappings;
  private readonly chunks = new LineChunks();
  private readonly buffer: number;
  private readonly pid: number | undefined;
  private endedMidLine = false;
  private lostSamples = 0n;

  constructor(binaries: BinarySet, options: RecordingOptions) {
    if (options.event !== undefined) {
      throw new FormatError({
        code: "unsupported",
        message: "a script does not say which event a sample is of",
        remedy: "Give perf.data itself.",
      });
    }
    const mappings = new Mappings(binaries, options.pid);
    this.binaries = binaries;
    this.mappings = mappings;
    this.pid = options.pid;
    this.counter = new SampleCounter(binaries, options, {
      failure: (reason) => this.failure(reason),
      isLeftOut: (pid) => mappings.isLeftOut(pid),
      regionAround: (pid, address) => mappings.regionAround(pid, address),
      functions: {
        readOtherLine: (start: number, end: number): void => this.readOtherLine(this.text(start, end)),
        isProcess: (pid: number): boolean => mappings.hasProcess(pid),
        isMappedAnywhere: (address: number): boolean => mappings.isMapped(address),
        binaryNamed: (start: number, end: number, isBuildId: number): number => {
          const name = this.text(start, end);
          return (isBuildId ? binaries.withBuildId(name) : mappings.binaryAt(name))?.index ?? OTHER_FILE;
        },
      },
    });
    this.buffer = this.counter.kernel.allocate(MAX_BLOCK_BYTES);
    this.counter.kernel.exports.allocateFiles();
  }

  push(chunk: Uint8Array): void {
    for (const lines of this.chunks.push(chunk)) this.parse(lines);
  }

  finish(): SourceEnd {
    const { mappings } = this;
    const { exports } = this.counter.kernel;
    const last = this.chunks.finish();
    this.endedMidLine = true;
    if (last) this.parse(last);
    exports.endStack();
    const findings = exports.scriptFindings();
    this.checkSamples((findings & HAS_BUILD_IDS) !== 0);
    const guessedFiles = exports.recordingKind() === ADDRESSES && (findings & GUESSED_FILES) !== 0;
    const mayMixProcesses = (findings & LACKS_PIDS) !== 0 && mappings.isAmbiguous;
    const doubts: [applies: boolean, message: string, remedy: string][] = [
      [
        mappings.isEmpty,
        "the script has no mapping events, so the binary is taken to have run at its link-time addresses",
        MAPPINGS_REMEDY,
      ],
      [
        mayMixProcesses,
        "another file was mapped at the binary's addresses, and the samples have no pid to tell them apart",
        PID_REMEDY,
      ],
      [
        this.pid !== undefined && (findings & LACKS_PIDS) !== 0,
        `the samples have no pid, so those of other processes may count with those of ${this.pid}`,
        PID_REMEDY,
      ],
      [
        guessedFiles,
        "the stacks hold offsets into files that they do not name, so a library's samples may count as the binary's",
        FILE_OFFSETS_REMEDY,
      ],
      [
        (findings & LOST_INLINED_LEAVES) !== 0,
        "some samples are marked as inlined and name no file, so they count as outside the binary",
        "Add --no-inline to perf script.",
      ],
    ];
    const warnings = doubts.flatMap(([applies, message, remedy]): GenerationWarning[] =>
      applies ? [{ code: "unsure-binary", message, remedy }] : [],
    );
    if (last) warnings.push(OPEN_END);
    const { lostSamples } = this;
    if (lostSamples > 0n) {
      const message = `perf lost ${lostSamples} samples while it recorded, and kept ${exports.totalSamples()}`;
      warnings.push({ code: "lost-samples", message, remedy: LOST_REMEDY });
    }
    let misfitRemedy = mayMixProcesses ? `Another program ran at the same addresses. ${PID_REMEDY}` : undefined;
    if (guessedFiles) misfitRemedy = `Its stacks hold offsets into files that they do not name. ${FILE_OFFSETS_REMEDY}`;
    return { hasStacks: (findings & HAS_STACKS) !== 0, lostSamples, warnings, misfitRemedy };
  }

  private checkSamples(hasBuildIds: boolean): void {
    if (this.counter.kernel.exports.totalSamples() === 0) {
      throw new FormatError({
        code: "missing",
        message: "the script has no samples",
        remedy: "Check what perf record and perf script printed.",
      });
    }
    const { members } = this.binaries;
    const namesFiles = (this.counter.kernel.exports.scriptFindings() & GUESSED_FILES) === 0;
    if (members.length > 1 && !namesFiles) {
      throw new FormatError({
        code: "missing",
        message: "the stacks hold offsets into files that they do not name, so the binaries cannot be told apart",
        remedy: FILE_OFFSETS_REMEDY,
      });
    }
    if (this.pid !== undefined && !this.mappings.isEmpty && !this.mappings.hasProcess(this.pid)) {
      throw new FormatError({
        code: "missing",
        message: `the script has no mapping event of process ${this.pid}`,
        remedy: "Check the pid. A child that was only forked has no such event: give perf.data itself.",
      });
    }
    if (!this.mappings.isEmpty) return;
    // Tools that put a build id before each address have already undone the relocation.
    if (members.length > 1 || (members[0].parts.isPositionIndependent && !hasBuildIds)) {
      throw new FormatError({
        code: "missing",
        message: "the script has no mapping events, so it does not say where the binary was loaded",
        remedy: MAPPINGS_REMEDY,
      });
    }
    members[0].isMapped = true;
  }

  private parse(block: Uint8Array): void {
    const { kernel } = this.counter;
    const lines = kernel.exports.lineNumber() === 0 ? withoutBom(block) : block;
    kernel.bytes.set(lines, this.buffer);
    kernel.exports.parseLines(this.buffer, lines.length);
  }

  private text(start: number, end: number): string {
    return decodeText(this.counter.kernel.bytes.subarray(start >>> 0, end >>> 0)).trim();
  }

  private readOtherLine(text: string): void {
    if (text.includes("PERF_RECORD_MMAP")) this.readMapping(text);
    else if (text.includes("PERF_RECORD_")) this.lostSamples += BigInt(LOST.exec(text)?.[1] ?? 0);
    else if (!text.startsWith("#")) throw this.malformed("this is not a sample, a stack frame or an event");
  }

  private readMapping(text: string): void {
    const [, ...fields] = MAPPING.exec(text) ?? [];
    const [pid, start, byteLength, fileOffset] = fields.slice(0, 4).map(Number);
    const [buildId, protection, path] = fields.slice(4);
    if (!Number.isFinite(pid + start + byteLength + fileOffset)) {
      throw this.malformed("the mapping event is not of a known form");
    }
    if (!protection.includes("x")) return;
    this.mappings.add({ pid, start, byteLength, fileOffset, buildId, path });
    const { exports } = this.counter.kernel;
    exports.forgetRegions();
    exports.setFileOffsetLimit(this.mappings.fileOffsetLimit);
  }

  private failure(reason: number): FormatError {
    const fault = FAULTS[reason];
    return fault ? this.malformed(fault) : sampleTooLarge(reason, this.line);
  }

  private get line(): number {
    return this.counter.kernel.exports.lineNumber();
  }

  private malformed(message: string): FormatError {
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
