import { type BadRecordOptions, reportBadRecord } from "./bad-record.js";
import {
  ADD,
  BRANCH,
  CONDITION,
  COUNTER,
  DECISION,
  EXPANSION,
  EXPRESSION_BYTES,
  PART_BYTES,
  ZERO,
} from "./constants.js";
import { type StoredRegion, storedRegions } from "./layout.js";
import { type CoverageMapping, functionNameAt, recordPlaceAt } from "./mapping.js";
import { type MappingKernel, withKernel } from "./mapping-kernel.js";

/** How often something ran: never, as a profile counter says, or the sum or difference of an expression's operands. */
export type Counter =
  { readonly kind: "zero" } | { readonly kind: "counter" | "add" | "subtract"; readonly index: number };

/** A range of source. Lines and columns count from 1, and the end is the first column after it. */
export interface MappedRegion {
  readonly kind: "code" | "expansion" | "skipped" | "gap" | "branch" | "decision" | "condition";
  /** An index into its function's `files`. */
  readonly fileId: number;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  /** For a branch or a condition, how often it was true. */
  readonly counter: Counter;
  /** Of a branch or a condition. */
  readonly falseCounter?: Counter;
  /** Of an expansion. */
  readonly expandedFileId?: number;
  /** Of an MC/DC decision. */
  readonly decision?: { readonly bitmapIndex: number; readonly conditionCount: number };
  /** Of an MC/DC condition. A next id of -1 means that the decision is made. */
  readonly condition?: { readonly id: number; readonly nextIfFalse: number; readonly nextIfTrue: number };
}

/** One decoded function record. */
export interface MappedFunction {
  readonly name: string;
  readonly nameHash: bigint;
  readonly hash: bigint;
  /** A path for each file id: one for the body, and one for each expansion of a macro. */
  readonly files: readonly string[];
  readonly expressions: readonly (readonly [Counter, Counter])[];
  readonly regions: readonly MappedRegion[];
}

const KINDS = ["code", "expansion", "skipped", "gap", "branch", "decision", "condition"] as const;

/** A mapping's functions, decoded one at a time. */
export function* mappedFunctionsOf(
  mapping: CoverageMapping,
  options: BadRecordOptions = {},
): Generator<MappedFunction> {
  for (let row = 0; row < mapping.records.length; row++) {
    if (mapping.records.nameLengths[row] === 0) continue;
    const result = withKernel((kernel) => decodeFunction(kernel, mapping, row));
    if (typeof result !== "number") yield result;
    else
      reportBadRecord(
        { fault: result, functionName: functionNameAt(mapping, row), ...recordPlaceAt(mapping, row) },
        options,
      );
  }
}

/** The function, or the fault. */
function decodeFunction(kernel: MappingKernel, mapping: CoverageMapping, row: number): MappedFunction | number {
  const { records } = mapping;
  const paths = mapping.units[records.units[row]];
  const data = mapping.data.subarray(records.dataStarts[row], records.dataStarts[row] + records.dataLengths[row]);
  const files = kernel.put(Uint32Array.from(paths.keys()));
  const fault = kernel.exports.decodeRecord(kernel.put(data), data.length, files, paths.length);
  if (fault !== 0) return fault;
  const [parts, partCount, regions, regionsEnd, expressions, expressionCount] = kernel.view(
    Uint32Array,
    kernel.exports.decodedAddress(),
    6,
  );
  return {
    name: functionNameAt(mapping, row),
    nameHash: records.nameHashes[row],
    hash: records.hashes[row],
    files: Array.from(
      { length: partCount },
      (_, part) => paths[kernel.view(Uint32Array, parts + PART_BYTES * part, 1)[0]],
    ),
    expressions: Array.from({ length: expressionCount }, (_, index) => {
      const [left, right] = kernel.view(Uint32Array, expressions + EXPRESSION_BYTES * index, 2);
      return [counterOf(left), counterOf(right)] as const;
    }),
    regions: storedRegions(kernel.bytes, regions, regionsEnd).map(regionOf),
  };
}

function regionOf(stored: StoredRegion): MappedRegion {
  const { kind, line, column, endLine, endColumn, target, condition, next } = stored;
  return {
    ...{ kind: KINDS[kind], fileId: stored.part, line, column, endLine, endColumn },
    counter: counterOf(Number(stored.count)),
    ...((kind === BRANCH || kind === CONDITION) && { falseCounter: counterOf(Number(stored.falseCount)) }),
    ...(kind === EXPANSION && { expandedFileId: target }),
    ...(kind === DECISION && { decision: { bitmapIndex: target, conditionCount: condition } }),
    ...(kind === CONDITION && { condition: { id: condition, nextIfFalse: next[0], nextIfTrue: next[1] } }),
  };
}

function counterOf(encoded: number): Counter {
  const tag = encoded & 3;
  if (tag === ZERO) return { kind: "zero" };
  return { kind: tag === COUNTER ? "counter" : tag === ADD ? "add" : "subtract", index: encoded >>> 2 };
}
