import { halvesOf } from "@profkit/primitives";

// LLVM's MIBEntryDef.inc. A field's id is its place here, counting from 1; `merge` is how two runs combine.
const FIELDS = {
  AllocCount: { byteLength: 4, merge: "sum" },
  TotalAccessCount: { byteLength: 8, merge: "sum" },
  MinAccessCount: { byteLength: 8, merge: "min" },
  MaxAccessCount: { byteLength: 8, merge: "max" },
  TotalSize: { byteLength: 8, merge: "sum" },
  MinSize: { byteLength: 4, merge: "min" },
  MaxSize: { byteLength: 4, merge: "max" },
  AllocTimestamp: { byteLength: 4, merge: "last" },
  DeallocTimestamp: { byteLength: 4, merge: "last" },
  TotalLifetime: { byteLength: 8, merge: "sum" },
  MinLifetime: { byteLength: 4, merge: "min" },
  MaxLifetime: { byteLength: 4, merge: "max" },
  AllocCpuId: { byteLength: 4, merge: "last" },
  DeallocCpuId: { byteLength: 4, merge: "last" },
  NumMigratedCpu: { byteLength: 4, merge: "sum" },
  NumLifetimeOverlaps: { byteLength: 4, merge: "sum" },
  NumSameAllocCpu: { byteLength: 4, merge: "sum" },
  NumSameDeallocCpu: { byteLength: 4, merge: "sum" },
  DataTypeId: { byteLength: 8, merge: "max" },
  TotalAccessDensity: { byteLength: 8, merge: "sum" },
  MinAccessDensity: { byteLength: 4, merge: "min" },
  MaxAccessDensity: { byteLength: 4, merge: "max" },
  TotalLifetimeAccessDensity: { byteLength: 8, merge: "sum" },
  MinLifetimeAccessDensity: { byteLength: 4, merge: "min" },
  MaxLifetimeAccessDensity: { byteLength: 4, merge: "max" },
  AccessHistogramSize: { byteLength: 4, merge: "max" },
  AccessHistogram: { byteLength: 8, merge: "max" },
} as const;

/** A field of a MemInfoBlock, by LLVM's name. Sizes are in bytes and times in milliseconds. */
export type MemInfoField = keyof typeof FIELDS;

/** MemInfoBlocks as one column a field. An absent field is unknown, not zero. */
export type MemInfoColumns = Readonly<Partial<Record<MemInfoField, BigUint64Array>>>;

export const ALL_FIELDS = Object.keys(FIELDS) as readonly MemInfoField[];

// It points into a process that has ended, and reads as 0.
const DEAD_POINTER: MemInfoField = "AccessHistogram";

/** What clang 17 and later read, and so the default schema of versions 2 to 4. */
export const HINT_FIELDS: readonly MemInfoField[] = [
  "AllocCount",
  "TotalSize",
  "TotalLifetime",
  "TotalLifetimeAccessDensity",
];

export function fieldByteLength(field: MemInfoField): 4 | 8 {
  return FIELDS[field].byteLength;
}

export function fieldMaximum(field: MemInfoField): bigint {
  return (1n << BigInt(8 * fieldByteLength(field))) - 1n;
}

export function mergeRule(field: MemInfoField): "sum" | "min" | "max" | "last" {
  return FIELDS[field].merge;
}

export function blockByteLength(schema: readonly MemInfoField[]): number {
  return schema.reduce((total, field) => total + fieldByteLength(field), 0);
}

/** The fields that are present, in the order of their ids. */
export function schemaOf(columns: MemInfoColumns): MemInfoField[] {
  return ALL_FIELDS.filter((field) => field in columns);
}

/** Columns of the same fields, each made by `make`. */
export function mapColumns(
  schema: readonly MemInfoField[],
  make: (field: MemInfoField) => BigUint64Array,
): MemInfoColumns {
  return Object.fromEntries(schema.map((field) => [field, make(field)]));
}

/** Blocks as a file holds them. */
export interface PackedBlocks {
  readonly bytes: Uint8Array;
  readonly offsets: Uint32Array;
  readonly schema: readonly MemInfoField[];
}

/** `made` lists the fields that have been turned into columns, which then stand for them. */
const packings = new WeakMap<MemInfoColumns, PackedBlocks & { readonly made: ReadonlySet<MemInfoField> }>();

/** The blocks behind a field that nobody has read yet, if there are any. */
export function packingOf(columns: MemInfoColumns, field: MemInfoField): PackedBlocks | undefined {
  const packing = packings.get(columns);
  return packing?.made.has(field) || field === DEAD_POINTER ? undefined : packing;
}

export function offsetInBlock(schema: readonly MemInfoField[], field: MemInfoField): number {
  return blockByteLength(schema.slice(0, schema.indexOf(field)));
}

/** The packed blocks at `offsets`, whose bounds the caller has checked. The result keeps a copy of their bytes. */
export function readBlocks(
  bytes: Uint8Array,
  offsets: ArrayLike<number>,
  schema: readonly MemInfoField[],
): MemInfoColumns {
  let first = bytes.length;
  let last = 0;
  for (let row = 0; row < offsets.length; row++) {
    if (offsets[row] < first) first = offsets[row];
    if (offsets[row] > last) last = offsets[row];
  }
  const inCopy = new Uint32Array(offsets.length);
  for (let row = 0; row < offsets.length; row++) inCopy[row] = offsets[row] - first;
  return columnsOfBlocks({
    bytes: new Uint8Array(bytes.subarray(first, last + blockByteLength(schema))),
    offsets: inCopy,
    schema,
  });
}

/** Most uses need 4 of the 27 fields, so each column that is not `known` is made when it is first read. */
export function columnsOfBlocks({ bytes, offsets, schema }: PackedBlocks, known: MemInfoColumns = {}): MemInfoColumns {
  const columns: Partial<Record<MemInfoField, BigUint64Array>> = {};
  const made = new Set(schemaOf(known));
  for (const field of schema) {
    if (made.has(field)) {
      columns[field] = known[field];
      continue;
    }
    const get = (): BigUint64Array => {
      const value = new BigUint64Array(offsets.length);
      const isWide = fieldByteLength(field) === 8;
      if (field !== DEAD_POINTER)
        readField(new DataView(bytes.buffer), offsets, offsetInBlock(schema, field), isWide, halvesOf(value));
      made.add(field);
      Object.defineProperty(columns, field, { value });
      return value;
    };
    Object.defineProperty(columns, field, { get, enumerable: true, configurable: true });
  }
  packings.set(columns, { bytes, offsets, schema, made });
  return columns;
}

function readField(view: DataView, offsets: Uint32Array, at: number, wide: boolean, halves: Uint32Array): void {
  for (let row = 0; row < offsets.length; row++) {
    halves[2 * row] = view.getUint32(offsets[row] + at, true);
    if (wide) halves[2 * row + 1] = view.getUint32(offsets[row] + at + 4, true);
  }
}

/** The given rows of every column. */
export function selectRows(columns: MemInfoColumns, rows: Uint32Array): MemInfoColumns {
  const packing = packings.get(columns);
  const selected = mapColumns(packing ? [...packing.made] : schemaOf(columns), (field) => {
    const column = new BigUint64Array(rows.length);
    copyRows(halvesOf(columns[field] as BigUint64Array), rows, halvesOf(column));
    return column;
  });
  if (!packing) return selected;
  const offsets = new Uint32Array(rows.length);
  for (let i = 0; i < rows.length; i++) offsets[i] = packing.offsets[rows[i]];
  return columnsOfBlocks({ ...packing, offsets }, selected);
}

function copyRows(from: Uint32Array, rows: Uint32Array, to: Uint32Array): void {
  for (let i = 0; i < rows.length; i++) {
    to[2 * i] = from[2 * rows[i]];
    to[2 * i + 1] = from[2 * rows[i] + 1];
  }
}
