import { FormatError } from "@profkit/primitives";
import { type HeapKernel, takeResults, viewResults } from "./heap-kernel.js";
import { createKernel } from "./kernels/heap-profile.wasm.js";
import { mergeDataAccess } from "./merge-data-access.js";
import type { ContextTable, DataAccessProfile, HeapProfile } from "./model/heap-profile.js";
import {
  ALL_FIELDS,
  fieldByteLength,
  fieldMaximum,
  type MemInfoField,
  mapColumns,
  mergeRule,
  offsetInBlock,
  packingOf,
} from "./model/mem-info.js";
import { FrameSources } from "./model/sources.js";
import { stackTooDeep } from "./model/stack-tree.js";
import { BY_LAST, BY_MAX, BY_MIN, BY_SUM, SOURCE_CELLS, SUM_TOO_LARGE } from "./protocol.js";

const RULES = { sum: BY_SUM, min: BY_MIN, max: BY_MAX, last: BY_LAST };
const ALIGNMENT = 16;
// The kernel's `Input`, and a source for each field.
const LIST_BYTES = 4 * (17 + SOURCE_CELLS * ALL_FIELDS.length);

const SUM_IS_FULL =
  "out of memory: a sum of heap profiles holds 4 GiB, which is about 3 million contexts with every field";

/** The running sum of heap profiles. Its tables are in a kernel; what few profiles have is kept here. */
export class Totals {
  private readonly kernel: HeapKernel;
  private readonly sources = new FrameSources();
  private readonly histograms = new Map<number, BigUint64Array>();
  /** By call site, in the order in which those were added. */
  private readonly callees = new Map<number, readonly bigint[]>();
  /** The fields that every input had. */
  private schema = ALL_FIELDS;
  /** Those of the first input with contexts, for which each sum has room. */
  private summedFields = ALL_FIELDS;
  private hasContexts = false;
  private dataAccess: DataAccessProfile | undefined;
  private weight = 1n;
  private failure: unknown;

  constructor() {
    this.kernel = createKernel({
      failure: (reason, field, total, added) =>
        reason === SUM_TOO_LARGE ? sumTooLarge(this.summedFields[field], total + added * this.weight) : stackTooDeep(),
      overflow: (): Error => Object.assign(new RangeError(SUM_IS_FULL), { code: "ENOMEM" }),
    });
    this.kernel.exports.beginTotals();
  }

  /** Throws, or returns a function that adds the profile and can only run out of memory. */
  prepare(profile: HeapProfile, weight: bigint): () => void {
    const add = this.changing(() => this.pair(profile, weight));
    return (): void => this.changing(add);
  }

  // Only bad input is found before anything is added. Any other failure may leave a table half grown, and ends the sum.
  private changing<Result>(step: () => Result): Result {
    if (this.failure) throw this.failure;
    try {
      return step();
    } catch (error) {
      if (!(error instanceof FormatError)) this.failure = error;
      throw error;
    }
  }

  private pair(profile: HeapProfile, weight: bigint): () => void {
    const { kernel } = this;
    const { frames, contexts, records } = profile;
    const schema = contexts.length === 0 ? this.schema : this.schema.filter((field) => hasField(contexts, field));
    const fields = contexts.length === 0 ? [] : schema;
    if (!this.hasContexts) {
      this.summedFields = schema;
      kernel.exports.setFieldCount(schema.length);
    }
    const { input, sources } = putInput(kernel, profile, fields, this.summedFields);
    this.weight = weight;
    kernel.exports.addStacks(input);
    const [frameRows] = viewRows(kernel);
    for (let row = 0; row < frames.length; row++) this.sources.add(frameRows[row], frames.source[row]);
    kernel.exports.pairContexts(sources, fields.length, weight);
    const dataAccess = profile.dataAccess && mergeDataAccess(this.dataAccess, profile.dataAccess, weight);
    return (): void => {
      kernel.exports.addContexts(sources, fields.length, weight);
      const [contextRows, callSiteRows] = viewRows(kernel);
      this.schema = schema;
      this.hasContexts ||= contexts.length > 0;
      this.dataAccess = dataAccess ?? this.dataAccess;
      for (const [context, cells] of contexts.histograms) {
        const row = contextRows[context];
        this.histograms.set(row, addHistograms(this.histograms.get(row), cells, weight));
      }
      for (const [site, guids] of [...records.calleeGuids].sort(([a], [b]) => a - b)) {
        const row = callSiteRows[site];
        if (guids.length > 0) this.callees.set(row, [...new Set([...(this.callees.get(row) ?? []), ...guids])]);
      }
    };
  }

  snapshot(): HeapProfile {
    if (this.failure) throw this.failure;
    const [frameGuids, recordGuids, isInline, ...rest] = this.copiesFrom(() => this.kernel.exports.giveTotals());
    const [lineOffset, column, frame, caller, depth, ...more] = rest.map((buffer) => new Uint32Array(buffer));
    const [allocSiteStart, allocSiteContext, callSiteStart, callSiteStack, stack, places] = more;
    const fields = mapColumns(this.schema, (field) => {
      const [values] = this.copiesFrom(() => this.kernel.exports.giveField(this.summedFields.indexOf(field)));
      return new BigUint64Array(values);
    });
    const guid = new BigUint64Array(recordGuids);
    const calleeGuids = new Map(Array.from(this.callees, ([site, guids]) => [places[site], guids]));
    return {
      frames: {
        ...{ length: column.length, guid: new BigUint64Array(frameGuids), lineOffset, column },
        ...{ isInline: new Uint8Array(isInline), source: this.sources.list() },
      },
      stacks: { length: frame.length, frame, caller, depth },
      contexts: { length: stack.length, stack, fields, histograms: new Map(this.histograms) },
      records: {
        length: guid.length,
        guid,
        allocSiteStart,
        allocSiteContext,
        callSiteStart,
        callSiteStack,
        calleeGuids,
      },
      dataAccess: this.dataAccess,
    };
  }

  private copiesFrom(give: () => void): ArrayBuffer[] {
    return this.kernel.scoped(() => {
      give();
      return takeResults(this.kernel);
    });
  }
}

function hasField({ fields }: ContextTable, field: MemInfoField): boolean {
  return field in fields && (packingOf(fields, field) ?? fields[field]) !== undefined;
}

/** Copies a profile in. Returns the addresses of its `Input`, and of a `Source` for each of the fields. */
function putInput(
  kernel: HeapKernel,
  { frames, stacks, contexts, records }: HeapProfile,
  fields: readonly MemInfoField[],
  summedFields: readonly MemInfoField[],
): { input: number; sources: number } {
  const columns = [
    ...[frames.guid, frames.lineOffset, frames.column, frames.isInline, stacks.frame, stacks.caller, contexts.stack],
    ...[records.guid, records.allocSiteStart, records.allocSiteContext, records.callSiteStart, records.callSiteStack],
    new Uint32Array(contexts.length),
  ];
  const stores = fields.map((field): ArrayBufferView[] => {
    const packing = packingOf(contexts.fields, field);
    return packing ? [packing.bytes, packing.offsets] : [contexts.fields[field] as BigUint64Array];
  });
  // The kernel writes over the columns, so only what it merely reads may be shared.
  const shared = [...new Set(stores.flat())];
  const [input, ...addresses] = putAll(kernel, [new Uint8Array(LIST_BYTES), ...columns, ...shared]);
  const cells = [frames.length, stacks.length, contexts.length, records.length, ...addresses.slice(0, columns.length)];
  const sources = input + 4 * cells.length;
  for (const [index, field] of fields.entries()) {
    const packing = packingOf(contexts.fields, field);
    const [start, offsets = 0] = stores[index].map((store) => addresses[columns.length + shared.indexOf(store)]);
    const place = packing ? [fieldByteLength(field), start + offsetInBlock(packing.schema, field)] : [8, start];
    cells.push(summedFields.indexOf(field), RULES[mergeRule(field)], fieldByteLength(field), ...place, offsets);
  }
  kernel.view(Uint32Array, input, cells.length).set(cells);
  return { input, sources };
}

/** Replaces the last input with these arrays, and returns their addresses. */
function putAll(kernel: HeapKernel, arrays: readonly ArrayBufferView[]): number[] {
  const roomFor = ({ byteLength }: ArrayBufferView): number => Math.ceil((byteLength + 1) / ALIGNMENT) * ALIGNMENT;
  // The kernel refuses a size that is held at the top.
  const total = Math.min(
    arrays.reduce((sum, array) => sum + roomFor(array), 0),
    2 ** 32 - 1,
  );
  let next = kernel.exports.roomForInput(total) >>> 0;
  return arrays.map((array) => {
    const address = next;
    kernel.bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    next += roomFor(array);
    return address;
  });
}

function viewRows(kernel: HeapKernel): Uint32Array[] {
  return viewResults(kernel).map(({ buffer, byteOffset, length }) => new Uint32Array(buffer, byteOffset, length / 4));
}

function sumTooLarge(field: MemInfoField, sum: bigint): FormatError {
  return new FormatError({
    code: "limit",
    message: `a context's ${field} would reach ${sum}; a heap profile holds at most ${fieldMaximum(field)}`,
    remedy: "Use smaller weights, or merge fewer runs.",
  });
}

/** Two histograms added cell by cell. */
function addHistograms(a: BigUint64Array | undefined, b: BigUint64Array, weight: bigint): BigUint64Array {
  const sum = new BigUint64Array(Math.max(a?.length ?? 0, b.length));
  if (a) sum.set(a);
  for (let cell = 0; cell < b.length; cell++) sum[cell] += b[cell] * weight;
  return sum;
}
