import { type ByteSource, ByteWriter, FormatError, toByteSource } from "@profkit/primitives";
import {
  checkMagic,
  FILE_HEADER_BYTES,
  type FileHeader,
  isPipe,
  MAX_METADATA_BYTES,
  PIPE_HEADER_BYTES,
  readFileHeader,
  tooMuchMetadata,
} from "./header.js";
import type { PerfDataOptions, PerfFileOptions, PerfRecording } from "./model.js";
import { Recording } from "./recording.js";

const CHUNK_BYTES = 2 ** 20;

/** Reads the output of `perf record` piece by piece. Build ids and the events' names are known before any sample. */
export function readPerfData(input: Uint8Array | ByteSource, options: PerfFileOptions = {}): PerfRecording {
  const source = toByteSource(input);
  const head = source.read(0, Math.min(source.byteLength, FILE_HEADER_BYTES));
  if (head.length < PIPE_HEADER_BYTES) throw cutInHeader(head);
  const header = isPipe(head) ? undefined : readFileHeader(head);
  const start = header?.data.byteOffset ?? PIPE_HEADER_BYTES;
  const end = Math.min(endOfRecords(header), source.byteLength);
  const recording = new Recording(options, start);
  try {
    if (header) recording.readEvents(source, header);
    const cut = header && readTrailer(recording, source, header);
    recording.checkWhole(cut);
    for (let at = start; at < end; at += CHUNK_BYTES) {
      options.signal?.throwIfAborted();
      options.onProgress?.(at, source.byteLength);
      recording.push(source.read(at, Math.min(CHUNK_BYTES, end - at)));
    }
    return recording.finish(cut);
  } finally {
    recording.close();
  }
}

/** Reads the same from chunks of any size, as a pipe gives them. After an error, every call throws it. */
export class PerfDataReader {
  private readonly options: PerfDataOptions;
  private readonly head = new ByteWriter();
  private readonly trailer = new ByteWriter();
  private header: FileHeader | undefined;
  private recording: Recording | undefined;
  private position = 0;
  private failure: unknown;

  constructor(options: PerfDataOptions = {}) {
    this.options = options;
  }

  /** Reads the next bytes, which the caller may overwrite afterwards. */
  push(chunk: Uint8Array): void {
    this.guarded(() => {
      for (let rest = chunk; rest.length > 0; ) {
        const part = rest.subarray(0, Math.min(CHUNK_BYTES, this.endOfPart() - this.position));
        this.position += part.length;
        this.readPart(part);
        rest = rest.subarray(part.length);
      }
    });
  }

  finish(): PerfRecording {
    return this.guarded(() => {
      const { recording, header } = this;
      if (!recording) throw cutInHeader(this.head.finish());
      const result = recording.finish(header && readTrailer(recording, this.trailerSource(), header));
      recording.close();
      this.failure = new Error("the recording has been finished");
      return result;
    });
  }

  private guarded<Result>(step: () => Result): Result {
    if (this.failure) throw this.failure;
    try {
      return step();
    } catch (error) {
      this.failure = error;
      this.recording?.close();
      throw error;
    }
  }

  private endOfPart(): number {
    const ends = [PIPE_HEADER_BYTES, FILE_HEADER_BYTES, this.header?.data.byteOffset ?? 0, endOfRecords(this.header)];
    return ends.find((end) => end > this.position) ?? Number.POSITIVE_INFINITY;
  }

  private readPart(part: Uint8Array): void {
    if (this.recording && this.position <= endOfRecords(this.header)) {
      this.recording.push(part);
      return;
    }
    const held = this.recording ? this.trailer : this.head;
    if (held.byteLength + part.length > MAX_METADATA_BYTES) throw tooMuchMetadata(this.position);
    held.bytes(part);
    if (!this.recording) this.readHead(this.head.finish());
  }

  private readHead(head: Uint8Array): void {
    if (head.length === PIPE_HEADER_BYTES && isPipe(head)) this.recording = new Recording(this.options, head.length);
    if (head.length === FILE_HEADER_BYTES) this.header = readFileHeader(head);
    if (head.length !== this.header?.data.byteOffset) return;
    if (this.header.attributes.byteOffset >= head.length) {
      const message = "the events are described after the records, so this recording cannot be read from a pipe";
      throw new FormatError({ code: "unsupported", message, remedy: "Give it as a plain file." });
    }
    this.recording = new Recording(this.options, head.length);
    this.recording.readEvents(toByteSource(head), this.header);
  }

  /** The bytes after the records, at their offsets in the file. */
  private trailerSource(): ByteSource {
    const trailer = toByteSource(this.trailer.finish());
    const start = this.position - trailer.byteLength;
    return {
      byteLength: this.position,
      read: (byteOffset, byteLength) => trailer.read(byteOffset - start, byteLength),
    };
  }
}

function endOfRecords(header: FileHeader | undefined): number {
  return header?.data.byteLength ? header.data.byteOffset + header.data.byteLength : Number.POSITIVE_INFINITY;
}

/** Reads what follows a file's records, or says how the file is cut short. */
function readTrailer(recording: Recording, source: ByteSource, header: FileHeader): string | undefined {
  if (recording.metadata.readFeatures(source, header)) return undefined;
  if (header.data.byteLength === 0) return "perf did not finish the recording, as happens when it is killed";
  const end = endOfRecords(header);
  if (source.byteLength < end) return `the records end at byte ${end} but the file has ${source.byteLength}`;
  return "the file ends inside the build ids and other facts that follow the records";
}

function cutInHeader(head: Uint8Array): FormatError {
  checkMagic(head);
  return new FormatError({
    code: "truncated",
    message: `truncated: the recording ends after ${head.length} bytes, inside its header`,
    remedy: "Check that perf ran, and that the file was copied whole.",
  });
}
