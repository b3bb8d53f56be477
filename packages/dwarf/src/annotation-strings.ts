import { type ByteSource, FormatError } from "@profkit/primitives";
import { type AnnotatedVariables, stringSections } from "./annotated-variables.js";
import { describeFailure } from "./failures.js";
import { createKernel } from "./kernels/strings.wasm.js";
import {
  MAX_REREADS,
  NO_STRING,
  OUTSIDE_SECTION,
  TOO_MANY_REREADS,
  UNENDED_STRING,
  VARIABLE_CELLS,
} from "./protocol.js";
import { readInto, type Sections } from "./sections.js";

type StringsKernel = ReturnType<typeof createKernel>;

const LEAST_WINDOW_BYTES = 2 ** 19;
const MOST_WINDOWS = 32;
// A view keeps the kernel's memory, with all the address space that it reserves.
const LEAST_BYTES_NOT_COPIED = 2 ** 22;
const FREE_BYTES = 2 ** 20;

/**
 * Copies out the strings of many annotations, of any number of units. `.debug_str` is mostly other strings, so it is
 * read once, a piece at a time, when all are known.
 */
export class AnnotationStrings {
  private readonly kernel: StringsKernel = createKernel({ failure: () => stringError(TOO_MANY_REREADS, 0) });
  /** By their place among all, the strings that do not lie in the binary's own `.debug_str`. */
  private readonly others = new Map<number, Uint8Array>();
  private count = 0;
  private sections: Sections | undefined;

  /** Asks for a key's string of each of the rows, which must have one. */
  add(variables: AnnotatedVariables, rows: ArrayLike<number>, key: number): void {
    const { kernel } = this;
    const own = stringSections.get(variables);
    this.sections ??= own;
    const offsets = kernel.exports.addOffsets(rows.length);
    const found = own && own === this.sections ? this.findOffsets(offsets, variables, rows, key) : 0;
    if (found < rows.length) {
      for (const [index, offset] of kernel.view(BigInt64Array, offsets, rows.length).entries()) {
        if (offset < 0) this.others.set(this.count + index, variables.string(rows[index], key) ?? new Uint8Array());
      }
    }
    this.count += rows.length;
  }

  /** The strings' bytes, and a start and a length for each, in the order in which they were asked for. Call it last. */
  finish(): { bytes: Uint8Array; spans: Uint32Array } {
    const { kernel, count } = this;
    const section = this.others.size < count ? this.sections?.source("str") : undefined;
    const holders = new Set(Array.from(this.others.values(), ({ buffer }) => buffer));
    const heldBytes = [...holders].reduce((sum, { byteLength }) => sum + byteLength, section?.byteLength ?? 0);
    const spans = kernel.allocate(8 * count);
    kernel.exports.begin(spans, FREE_BYTES + MAX_REREADS * heldBytes);
    if (section) copyFromSection(kernel, section);
    for (const [index, text] of this.others) {
      const at = kernel.exports.addString(index, text.length) >>> 0;
      kernel.bytes.set(text, at);
    }
    const bytes = kernel.view(Uint8Array, kernel.exports.textStart(), kernel.exports.textLength() >>> 0);
    return {
      bytes: bytes.length < LEAST_BYTES_NOT_COPIED ? bytes.slice() : bytes,
      spans: kernel.view(Uint32Array, spans, 2 * count).slice(),
    };
  }

  private findOffsets(offsets: number, variables: AnnotatedVariables, rows: ArrayLike<number>, key: number): number {
    const { kernel } = this;
    return kernel.scoped(() => {
      const texts = kernel.put(variables.cells) + 4 * VARIABLE_CELLS + 8 * key;
      return kernel.exports.findOffsets(
        offsets,
        texts,
        variables.rowCells,
        variables.length,
        kernel.put(new Uint32Array(rows)),
        rows.length,
      );
    });
  }
}

function copyFromSection(kernel: StringsKernel, section: ByteSource): void {
  let capacity = Math.max(LEAST_WINDOW_BYTES, Math.ceil(section.byteLength / MOST_WINDOWS));
  let window = kernel.allocate(capacity);
  for (let offset = kernel.exports.copyStrings(window, 0, 0); offset !== NO_STRING; ) {
    if (offset > section.byteLength) throw stringError(OUTSIDE_SECTION, 0, offset, section.byteLength);
    const bytes = kernel.view(Uint8Array, window, Math.min(capacity, section.byteLength - offset));
    readInto(bytes, section, offset);
    const wholeStrings = bytes.lastIndexOf(0) + 1;
    if (wholeStrings > 0) {
      offset = kernel.exports.copyStrings(window, wholeStrings, offset);
    } else if (bytes.length < capacity) {
      throw stringError(UNENDED_STRING, offset);
    } else {
      capacity *= 2;
      window = kernel.allocate(capacity);
    }
  }
}

function stringError(reason: number, byteOffset: number, first = 0, second = 0): FormatError {
  const [code, message] = describeFailure(reason, BigInt(first), BigInt(second));
  return new FormatError({ code, message, byteOffset, section: ".debug_str" });
}
