import { type ByteSource, FormatError } from "@profkit/primitives";
import { type AnnotatedVariables, stringSections } from "./annotated-variables.js";
import { describeFailure } from "./failures.js";
import { createKernel } from "./kernels/strings.wasm.js";
import {
  IN_STR,
  MAX_REREADS,
  NO_STRING,
  OUTSIDE_SECTION,
  STRING_PLACES,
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
  /** By string: where it lies in `.debug_str`, or `NO_STRING`. */
  private readonly offsets: number[] = [];
  private readonly others = new Map<number, Uint8Array>();
  private sections: Sections | undefined;

  /** Asks for a key's string of each of the rows, which must have one. */
  add(variables: AnnotatedVariables, rows: readonly number[], key: number): void {
    const { offsets, others } = this;
    const { cells, rowCells } = variables;
    const own = stringSections.get(variables);
    this.sections ??= own;
    const texts = own && own === this.sections ? new Float64Array(cells.buffer) : undefined;
    for (let i = 0; i < rows.length; i++) {
      const text = texts ? texts[(rowCells * rows[i] + VARIABLE_CELLS) / 2 + key] : 0;
      const isInSection = text % STRING_PLACES === IN_STR;
      if (!isInSection) others.set(offsets.length, variables.string(rows[i], key) ?? new Uint8Array());
      offsets.push(isInSection ? (text - IN_STR) / STRING_PLACES : NO_STRING);
    }
  }

  /** The strings' bytes, and a start and a length for each, in the order in which they were asked for. */
  finish(): { bytes: Uint8Array; spans: Uint32Array } {
    const count = this.offsets.length;
    const section = this.others.size < count ? this.sections?.source("str") : undefined;
    const kernel = createKernel({ failure: () => stringError(TOO_MANY_REREADS, 0) });
    const holders = new Set(Array.from(this.others.values(), ({ buffer }) => buffer));
    const heldBytes = [...holders].reduce((sum, { byteLength }) => sum + byteLength, section?.byteLength ?? 0);
    const spans = kernel.allocate(8 * count);
    kernel.exports.begin(
      kernel.put(Float64Array.from(this.offsets)),
      count,
      spans,
      FREE_BYTES + MAX_REREADS * heldBytes,
    );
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
