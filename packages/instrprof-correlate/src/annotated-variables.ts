import { type DieReader, DW_AT, DW_TAG } from "@profkit/dwarf";
import { encodeText, startsWithBytes } from "@profkit/primitives";

/** A `__profc_*` (counters) or `__profbm_*` (MC/DC bitmap) variable, with what its annotations say. */
export interface AnnotatedVariable {
  /** The offset of the function's entry. */
  readonly subprogram: number;
  readonly address: bigint | undefined;
  name: Uint8Array | undefined;
  hash: bigint | undefined;
  counterCount: number | undefined;
  bitmapBits: number | undefined;
}

const FUNCTION_NAME = encodeText("Function Name");
const CFG_HASH = encodeText("CFG Hash");
const NUM_COUNTERS = encodeText("Num Counters");
const NUM_BITMAP_BITS = encodeText("Num BitmapBits");
const NO_SUBPROGRAM = -1;
const USUAL_DEPTH = 64;

/** Finds the variables of one unit that lie directly in a function and have a profile annotation. */
export function readAnnotatedVariables(entry: DieReader): AnnotatedVariable[] {
  const variables: AnnotatedVariable[] = [];
  // For each depth, the parent's offset if that is a function.
  const subprograms = new Array<number>(USUAL_DEPTH).fill(NO_SUBPROGRAM);
  while (moveToCandidate(entry, subprograms)) {
    const variable = readVariable(entry, subprograms[entry.depth]);
    const { name, hash, counterCount, bitmapBits } = variable;
    if ((name ?? hash ?? counterCount ?? bitmapBits) !== undefined) variables.push(variable);
  }
  return variables;
}

/** Looks, from the current entry on, for a function's variable that has children. */
function moveToCandidate(entry: DieReader, subprograms: number[]): boolean {
  do {
    if (!entry.hasChildren) continue;
    const { tag, depth } = entry;
    subprograms[depth + 1] = tag === DW_TAG.subprogram ? entry.offset : NO_SUBPROGRAM;
    if (tag === DW_TAG.variable && subprograms[depth] >= 0) return true;
  } while (entry.next());
  return false;
}

/** Leaves the reader on the entry after the variable's children. */
function readVariable(entry: DieReader, subprogram: number): AnnotatedVariable {
  const { depth } = entry;
  const variable = newVariable(subprogram, entry.address(DW_AT.location));
  while (entry.next() && entry.depth > depth) {
    if (entry.tag === DW_TAG.LLVM_annotation) annotate(variable, entry);
  }
  return variable;
}

function newVariable(subprogram: number, address: bigint | undefined): AnnotatedVariable {
  return { subprogram, address, name: undefined, hash: undefined, counterCount: undefined, bitmapBits: undefined };
}

function annotate(variable: AnnotatedVariable, annotation: DieReader): void {
  const key = annotation.string(DW_AT.name);
  if (!key) return;
  if (isKey(key, FUNCTION_NAME)) variable.name = annotation.string(DW_AT.const_value);
  else if (isKey(key, CFG_HASH)) variable.hash = annotation.bigint(DW_AT.const_value);
  else if (isKey(key, NUM_COUNTERS)) variable.counterCount = annotation.number(DW_AT.const_value);
  else if (isKey(key, NUM_BITMAP_BITS)) variable.bitmapBits = annotation.number(DW_AT.const_value);
}

function isKey(key: Uint8Array, wanted: Uint8Array): boolean {
  return key.length === wanted.length && startsWithBytes(key, wanted);
}
