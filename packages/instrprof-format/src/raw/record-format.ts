/** Where the fields of a raw function record lie. NameRef is at 0 and FuncHash at 8. An absent field is undefined. */
export interface RecordFormat {
  readonly size: number;
  readonly counterPointer: number;
  readonly bitmapPointer: number | undefined;
  /** This and the pointer after it hold run-time addresses, which differ from run to run. */
  readonly functionPointer: number;
  readonly counterCount: number;
  readonly siteCounts: number;
  readonly valueKinds: number;
  readonly bitmapLength: number | undefined;
  /** Whether pointers count from their own record, and not from address 0. */
  readonly relativePointers: boolean;
}

const POINTERS = [
  { name: "CounterPtr", since: 4 },
  { name: "UniformCounterPtr", since: 11 },
  { name: "BitmapPtr", since: 9 },
  { name: "FunctionPointer", since: 4 },
  { name: "Values", since: 4 },
] as const;

const formats: RecordFormat[] = [];

export function recordFormat(version: number, pointerSize: 4 | 8): RecordFormat {
  formats[16 * version + pointerSize] ??= layOutRecord(version, pointerSize);
  return formats[16 * version + pointerSize];
}

function layOutRecord(version: number, pointerSize: 4 | 8): RecordFormat {
  const pointers = POINTERS.filter(({ since }) => version >= since).map(({ name }) => name);
  const offsetOf = (name: (typeof pointers)[number]): number => 16 + pointerSize * pointers.indexOf(name);
  const counterCount = 16 + pointerSize * pointers.length;
  const valueKinds = version >= 10 ? 3 : 2;
  const afterSites = roundUp(counterCount + 4 + 2 * valueKinds, 4);
  const hasBitmap = pointers.includes("BitmapPtr");
  return {
    size: roundUp(afterSites + (hasBitmap ? 4 : 0), 8),
    counterPointer: offsetOf("CounterPtr"),
    bitmapPointer: hasBitmap ? offsetOf("BitmapPtr") : undefined,
    functionPointer: offsetOf("FunctionPointer"),
    counterCount,
    siteCounts: counterCount + 4,
    valueKinds,
    bitmapLength: hasBitmap ? afterSites : undefined,
    relativePointers: version >= 8,
  };
}

/** A vtable record is a name's hash, an address and a u32 size. */
export function vtableRecordSize(pointerSize: 4 | 8): number {
  return roundUp(8 + pointerSize + 4, 8);
}

function roundUp(byteLength: number, alignment: number): number {
  return Math.ceil(byteLength / alignment) * alignment;
}
