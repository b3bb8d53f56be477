import { type ByteSource, type Cursor, type Diagnostic, decodeText, FormatError } from "@profkit/primitives";
import { ZstdDecoder } from "@profkit/primitives/compression";
import {
  RECORD_ATTR,
  RECORD_AUXTRACE,
  RECORD_BUILD_ID,
  RECORD_CALLCHAIN_DEFERRED,
  RECORD_COMM,
  RECORD_COMPRESSED,
  RECORD_COMPRESSED2,
  RECORD_EVENT_UPDATE,
  RECORD_FEATURE,
  RECORD_FINISHED_ROUND,
  RECORD_FORK,
  RECORD_LOST,
  RECORD_LOST_SAMPLES,
  RECORD_MMAP,
  RECORD_MMAP2,
  RECORD_TRACING_DATA,
  SAMPLE_STACK_USER,
} from "./constants.js";
import { readAttributes } from "./events.js";
import { type FileHeader, openSpan, readSpan, SPAN_BYTES } from "./header.js";
import { Metadata } from "./metadata.js";
import type { PerfDataOptions, PerfRecording, PerfWarningCode } from "./model.js";
import { RecordStream } from "./record-stream.js";
import { Timeline } from "./timeline.js";

// The bits of a record's `misc` mean different things for each type.
const COMM_IS_EXEC = 1 << 13;
const FORK_IS_MADE_UP = 1 << 13;
const MMAP_HAS_BUILD_ID = 1 << 14;
const LOST_BY_FILTER = 1 << 15;
const UPDATE_OF_NAME = 2n;

const UNREAD = {
  trace: {
    message: "the recording holds a hardware trace, which is not decoded",
    remedy: "Turn it into samples with `perf inject --itrace=i1000il --strip`.",
  },
  stacks: {
    message: "the recording holds copies of the stack, which are not unwound",
    remedy: "Build with -fno-omit-frame-pointer, and record with `--call-graph fp`.",
  },
  deferred: {
    message: "the recording's deferred call chains are not read",
    remedy: "Record with `--call-graph fp`, without `defer`.",
  },
  ids: { message: "some samples are of no event that the recording describes, and are left out" },
};

/** Takes a recording's records, wherever they come from. */
export class Recording {
  readonly metadata = new Metadata();
  private readonly options: PerfDataOptions;
  private readonly timeline: Timeline;
  private readonly records: RecordStream;
  /** All compressed records are one zstd stream, and a record inside it may lie across two of them. */
  private compressed: { readonly decoder: ZstdDecoder; readonly records: RecordStream } | undefined;
  private readonly unread = new Set<keyof typeof UNREAD>();
  private lostInBuffers = 0n;
  private lostByEvents = 0n;

  constructor(options: PerfDataOptions, firstRecordOffset: number) {
    this.options = options;
    this.timeline = new Timeline(this.metadata.events, this.metadata.files.files, options.onSamples);
    this.records = new RecordStream(this.timeline.kernel, (record) => this.readRecord(record), firstRecordOffset);
  }

  readEvents(source: ByteSource, { attributes, attributeBytes }: FileHeader): void {
    for (const table = openSpan(source, attributes); !table.atEnd; ) {
      this.addEvent(table.child(attributeBytes - SPAN_BYTES, "an event"), openSpan(source, readSpan(table)));
    }
  }

  push(chunk: Uint8Array): void {
    this.records.push(chunk);
    this.timeline.limitQueue();
  }

  /** `cut` says how the file is cut short, if its header shows that. */
  finish(cut: string | undefined): PerfRecording {
    const isInsideRecord = this.records.isInsideRecord || this.compressed?.records.isInsideRecord;
    const warnings = this.checkWhole(cut ?? (isInsideRecord ? "the recording ends inside a record" : undefined));
    this.timeline.finish();
    const { events, files, architecture } = this.metadata;
    const samples = events.events.reduce((sum, event) => sum + event.samples, 0);
    // From 6.1 on, perf ends by asking each event for its losses, which the buffers have already reported.
    const lostSamples = this.lostInBuffers > this.lostByEvents ? this.lostInBuffers : this.lostByEvents;
    if (lostSamples > 0n) {
      const message = `perf lost ${lostSamples} samples while it recorded, and kept ${samples}`;
      warnings.push({
        code: "lost-samples",
        message,
        remedy: "Record with a longer period, or with more `--mmap-pages`.",
      });
    }
    if (this.timeline.kernel.exports.samplesOfNoEvent() > 0) this.unread.add("ids");
    for (const cause of this.unread) warnings.push({ code: "unread-samples", ...UNREAD[cause] });
    return { events: events.events, files: files.files, architecture, samples, lostSamples, warnings };
  }

  /** Throws for a file that is cut short, unless that is allowed. */
  checkWhole(cut: string | undefined): Diagnostic<PerfWarningCode>[] {
    if (cut === undefined) return [];
    if (this.options.allowTruncated) return [{ code: "cut-recording", message: `${cut}; its whole records are used` }];
    throw new FormatError({
      code: "truncated",
      message: `truncated: ${cut}`,
      remedy: "Stop perf with SIGINT or SIGTERM, not SIGKILL, and copy the file whole. Or ask for its whole records.",
      remedyCode: "allow-truncated",
    });
  }

  close(): void {
    this.compressed?.decoder.close();
  }

  private readRecord(record: Cursor): number {
    const [type, misc] = [record.u32(), record.u16(), record.u16()];
    const { events, files } = this.metadata;
    switch (type) {
      case RECORD_MMAP:
      case RECORD_MMAP2:
        this.readMapping(record, type, misc);
        break;
      case RECORD_COMM:
        if (misc & COMM_IS_EXEC) this.timeline.begin(events.timeOf(record), record.i32());
        break;
      case RECORD_FORK: {
        const [pid, parent] = [record.i32(), record.i32()];
        if (pid !== parent && !(misc & FORK_IS_MADE_UP)) this.timeline.begin(events.timeOf(record), pid, parent);
        break;
      }
      case RECORD_LOST:
        record.skip(8, "an id");
        this.lostInBuffers += record.u64();
        break;
      case RECORD_LOST_SAMPLES:
        if (!(misc & LOST_BY_FILTER)) this.lostByEvents += record.u64();
        break;
      case RECORD_FINISHED_ROUND:
        this.timeline.endRound();
        break;
      case RECORD_ATTR:
        record.need(8, "an event");
        this.addEvent(record.child(record.view.getUint32(record.position + 4, true), "an event"), record);
        break;
      case RECORD_EVENT_UPDATE:
        this.readEventUpdate(record);
        break;
      case RECORD_BUILD_ID:
        files.readBuildId(record, misc);
        break;
      case RECORD_FEATURE:
        this.metadata.readFeature(record.u64AsNumber(), record);
        break;
      case RECORD_COMPRESSED:
      case RECORD_COMPRESSED2:
        this.readCompressed(record, type === RECORD_COMPRESSED ? record.remaining : record.u64AsNumber());
        break;
      case RECORD_CALLCHAIN_DEFERRED:
        this.unread.add("deferred");
        break;
      case RECORD_TRACING_DATA:
        return record.u32();
      case RECORD_AUXTRACE:
        this.unread.add("trace");
        return record.u64AsNumber();
    }
    return 0;
  }

  private addEvent(fields: Cursor, ids: Cursor): void {
    const attributes = readAttributes(fields);
    const { sampleType, readFormat, branchType, period } = attributes;
    this.metadata.events.add(attributes, ids);
    this.timeline.kernel.exports.addEvent(sampleType, readFormat, branchType, period);
    if (sampleType & SAMPLE_STACK_USER) this.unread.add("stacks");
  }

  private readEventUpdate(record: Cursor): void {
    const { events } = this.metadata;
    const [kind, event] = [record.u64(), events.events[events.indexOf(record.u64())]];
    if (kind === UPDATE_OF_NAME && event) event.name = decodeText(record.cString());
  }

  private readMapping(record: Cursor, type: number, misc: number): void {
    const { events, files } = this.metadata;
    const [pid, , start, byteLength, fileOffset] = [
      record.i32(),
      record.i32(),
      record.u64(),
      record.u64(),
      record.u64(),
    ];
    const identity = type === RECORD_MMAP2 ? record.bytes(32, "a mapping") : undefined;
    const hasBuildId = identity && misc & MMAP_HAS_BUILD_ID && identity[0] > 0;
    const file = files.readPath(record, hasBuildId ? identity.slice(4, 4 + Math.min(identity[0], 20)) : undefined);
    // What is no file has an address as its offset.
    const isFile = /^\/[^/]/.test(files.files[file].path);
    this.timeline.map(events.timeOf(record), pid, { start, byteLength, fileOffset: isFile ? fileOffset : 0n, file });
  }

  private readCompressed(record: Cursor, byteLength: number): void {
    if (record.section) throw record.error("malformed", "a compressed record lies inside another");
    this.compressed ??= {
      decoder: new ZstdDecoder(),
      records: new RecordStream(this.timeline.kernel, (inner) => this.readRecord(inner), 0, "the decompressed records"),
    };
    for (const piece of this.compressed.decoder.decode(record.bytes(byteLength))) {
      this.compressed.records.push(piece);
      this.timeline.limitQueue();
    }
  }
}
