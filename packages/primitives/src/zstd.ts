import { decodeBase64, withNewMemory } from "#wasm-host";
import { concatBytes } from "./bytes.js";
import { damagedData } from "./compressed-file.js";
import { FormatError } from "./format-error.js";
import { BASE64 } from "./kernels/zstd.wasm.js";

/** The reference decoder. Its functions are those of zstd.h. */
interface Library {
  readonly memory: WebAssembly.Memory;
  malloc(byteLength: number): number;
  free(address: number): void;
  ZSTD_createDCtx(): number;
  ZSTD_freeDCtx(context: number): number;
  ZSTD_decompressStream(context: number, output: number, input: number): number;
}

// A decoder's workspace: ZSTD_inBuffer and ZSTD_outBuffer, each an address, a size and a position, then their bytes.
const PIECE_BYTES = 2 ** 17;
const [INPUT, OUTPUT, INPUT_BYTES] = [0, 12, 32];
const OUTPUT_BYTES = INPUT_BYTES + PIECE_BYTES;
const [INPUT_POSITION, OUTPUT_POSITION] = [2, 5];

// From zstd_errors.h.
const WINDOW_TOO_LARGE = 16;
const OUT_OF_MEMORY = 64;
const CAUSES: Readonly<Record<number, string>> = {
  10: "a frame is followed by other bytes",
  22: "the checksum does not match",
  32: "it needs a dictionary",
};

let shared: Library | undefined;

/** Undoes zstd piece by piece, with checksums checked. Call `close` when done with it. */
export class ZstdDecoder {
  private readonly library = loadLibrary();
  private readonly context = allocated(this.library.ZSTD_createDCtx());
  private readonly workspace = allocated(this.library.malloc(OUTPUT_BYTES + PIECE_BYTES));
  private readonly piece = new Uint8Array(PIECE_BYTES);
  private isInsideFrame = false;
  private isClosed = false;

  /** The plain bytes that the next compressed ones give. Each piece is overwritten by the next. */
  *decode(compressed: Uint8Array): Generator<Uint8Array> {
    for (let done = 0; done < compressed.length; done += PIECE_BYTES) {
      const input = compressed.subarray(done, done + PIECE_BYTES);
      this.bytes(INPUT_BYTES, input.length).set(input);
      this.buffers().set([this.workspace + INPUT_BYTES, input.length, 0]);
      for (let isDrained = false; !isDrained; ) {
        const byteLength = this.step();
        const mayHoldMore = byteLength === PIECE_BYTES && this.isInsideFrame;
        isDrained = this.buffers()[INPUT_POSITION] === input.length && !mayHoldMore;
        this.piece.set(this.bytes(OUTPUT_BYTES, byteLength));
        if (byteLength > 0) yield this.piece.subarray(0, byteLength);
      }
    }
  }

  /** Throws if the bytes so far end inside a frame. */
  checkEnd(): void {
    if (this.isInsideFrame) throw damagedData("zstd", "truncated", "it ends inside a frame");
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.library.ZSTD_freeDCtx(this.context);
    this.library.free(this.workspace);
  }

  private step(): number {
    if (this.isClosed) throw new Error("a zstd decoder is used after it was closed");
    this.buffers().set([this.workspace + OUTPUT_BYTES, PIECE_BYTES, 0], OUTPUT / 4);
    const result = this.library.ZSTD_decompressStream(this.context, this.workspace + OUTPUT, this.workspace + INPUT);
    // An error is one of the 120 largest sizes.
    if (result < 0 && result > -120) throw failure(-result);
    this.isInsideFrame = result !== 0;
    return this.buffers()[OUTPUT_POSITION];
  }

  private buffers(): Uint32Array {
    return new Uint32Array(this.library.memory.buffer, this.workspace, 6);
  }

  private bytes(offset: number, byteLength: number): Uint8Array {
    return new Uint8Array(this.library.memory.buffer, this.workspace + offset, byteLength);
  }
}

/** Undoes whole frames. Throws a `RangeError` past `maxByteLength`, and a `FormatError` on damage. */
export function unzstdAtMost(compressed: Uint8Array, maxByteLength: number): Uint8Array {
  const decoder = new ZstdDecoder();
  try {
    const pieces: Uint8Array[] = [];
    let byteLength = 0;
    for (const piece of decoder.decode(compressed)) {
      byteLength += piece.length;
      if (byteLength > maxByteLength) throw new RangeError("it holds more than it announces");
      pieces.push(piece.slice());
    }
    decoder.checkEnd();
    return concatBytes(pieces);
  } finally {
    decoder.close();
  }
}

function loadLibrary(): Library {
  if (shared) return shared;
  const module = new WebAssembly.Module(decodeBase64(BASE64));
  const imports = { env: { emscripten_notify_memory_growth: (): void => {} } };
  shared = withNewMemory(() => new WebAssembly.Instance(module, imports)).exports as unknown as Library;
  return shared;
}

function allocated(address: number): number {
  if (address === 0) throw failure(OUT_OF_MEMORY);
  return address;
}

function failure(code: number): Error {
  if (code === OUT_OF_MEMORY) return Object.assign(new RangeError("out of memory"), { code: "ENOMEM" });
  if (code !== WINDOW_TOO_LARGE) return damagedData("zstd", "malformed", CAUSES[code] ?? "a frame cannot be decoded");
  return new FormatError({
    code: "limit",
    message: "the zstd data has a window larger than 128 MiB",
    remedy: "Decompress it first, with `zstd -d --long=31`.",
  });
}
