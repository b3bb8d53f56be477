import {
  type PerfDataOptions,
  PerfDataReader,
  type PerfFile,
  type PerfFileOptions,
  type PerfRecording,
  type PerfSamples,
  readPerfData,
} from "@profkit/perf-data";
import { type ByteSource, FormatError, toHex } from "@profkit/primitives";
import type { BinarySet, Member } from "./binary-set.js";
import { chooseEvents, eventWarnings, hasUsableBranches, noUsableEvent } from "./events.js";
import { OTHER_FILE } from "./layout.js";
import { SampleCounter } from "./sample-counter.js";
import type { RecordingOptions, Source, SourceEnd } from "./source.js";

const PLACE_BYTES = 8;

/** perf's own file. */
export class PerfDataSource implements Source {
  readonly counter: SampleCounter;
  private readonly binaries: BinarySet;
  private readonly options: RecordingOptions;
  private readonly readerOptions: PerfDataOptions;
  /** By index of file. */
  private readonly members: (Member | undefined)[] = [];
  private reader: PerfDataReader | undefined;
  private recording: PerfRecording | undefined;
  private chosen: ReadonlySet<number> | undefined;
  private hasStacks = false;
  private hasWantedProcess = false;
  private buffer = { address: 0, byteLength: 0 };

  constructor(binaries: BinarySet, options: RecordingOptions) {
    this.binaries = binaries;
    this.options = options;
    this.readerOptions = { allowTruncated: options.allowTruncated, onSamples: (samples) => this.count(samples) };
    this.counter = new SampleCounter(binaries, options);
  }

  push(chunk: Uint8Array): void {
    this.reader ??= new PerfDataReader(this.readerOptions);
    this.reader.push(chunk);
  }

  /** In place of `push`. The build ids are at the end of the file, so only this way pairs a renamed binary. */
  read(source: ByteSource, progress: Pick<PerfFileOptions, "onProgress" | "signal">): void {
    this.recording = readPerfData(source, { ...progress, ...this.readerOptions });
  }

  finish(): SourceEnd {
    const { events, files, lostSamples, warnings } = this.recording ?? (this.reader as PerfDataReader).finish();
    const chosen = this.chosen ?? chooseEvents(events, this.options.event);
    if (this.counter.kernel.exports.totalSamples() === 0) throw noUsableEvent(events, chosen, this.options.event);
    if (!this.hasWantedProcess) {
      throw new FormatError({
        code: "missing",
        message: `the recording has no samples of process ${this.options.pid}`,
        remedy: "`perf script -F pid,comm` lists its processes.",
      });
    }
    files.forEach((file, index) => {
      const member = this.match(file);
      // A build id that came after the samples can still show that they are of another build.
      if (member && (index >= this.members.length || member === this.members[index])) member.isMapped = true;
      else if (this.members[index]) throw this.binaries.notMapped(this.members[index]);
    });
    const others = eventWarnings(events, chosen, this.options.event);
    return { hasStacks: this.hasStacks, lostSamples, warnings: [...warnings, ...others] };
  }

  private match({ path, buildId }: PerfFile): Member | undefined {
    return this.binaries.match(path, buildId && toHex(buildId));
  }

  private count(samples: PerfSamples): void {
    const { count, events, files, event, pid, frameStarts, branchStarts } = samples;
    const { exports } = this.counter.kernel;
    this.chosen ??= chooseEvents(events, this.options.event);
    const { chosen } = this;
    for (const file of files.slice(this.members.length)) this.members.push(this.match(file));
    const [binaryOfFile, noBinaries, ips, frames, branches] = this.copyIn([
      Int32Array.from(this.members, (member) => member?.index ?? OTHER_FILE),
      new Int32Array(files.length).fill(OTHER_FILE),
      samples.ip.subarray(0, 2 * count),
      samples.frames.subarray(0, 2 * frameStarts[count]),
      samples.branches.subarray(0, 4 * branchStarts[count]),
    ]);
    const usesBranches = events.map(hasUsableBranches);
    for (let row = 0; row < count; row++) {
      if (!chosen.has(event[row])) continue;
      const depth = frameStarts[row + 1] - frameStarts[row];
      const { hasCallChains } = events[event[row]];
      this.hasStacks ||= hasCallChains;
      const isWanted = (this.options.pid ?? pid[row]) === pid[row];
      this.hasWantedProcess ||= isWanted;
      exports.countPlaces(
        isWanted ? binaryOfFile : noBinaries,
        depth > 0 ? frames + PLACE_BYTES * frameStarts[row] : ips + PLACE_BYTES * row,
        Math.max(depth, 1),
        hasCallChains,
        branches + 2 * PLACE_BYTES * branchStarts[row],
        usesBranches[event[row]] ? branchStarts[row + 1] - branchStarts[row] : 0,
      );
    }
  }

  // The kernel's tables grow while it counts, so the copies cannot be scoped.
  private copyIn(columns: readonly (Int32Array | Uint32Array)[]): number[] {
    const { kernel } = this.counter;
    const byteLength = columns.reduce((sum, column) => sum + column.byteLength, 0);
    if (byteLength > this.buffer.byteLength) {
      this.buffer = { address: kernel.allocate(2 * byteLength), byteLength: 2 * byteLength };
    }
    let next = this.buffer.address;
    return columns.map((column) => {
      kernel.view(Int32Array, next, column.length).set(column);
      next += column.byteLength;
      return next - column.byteLength;
    });
  }
}
