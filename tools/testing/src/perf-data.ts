// Writes perf.data, for machines with no branch-record hardware and for records that perf does not make on demand.

/** A number is a u64, a list two u32s, and a string is padded with NULs to a multiple of 8 bytes. */
type Field = number | bigint | string | readonly [number, number] | Uint8Array;

/** The fields of a `perf_event_attr` that tests set. */
export interface EventFields {
  readonly sampleType: number;
  readonly readFormat?: number;
  readonly branchType?: number;
  readonly ids?: readonly number[];
}

/** The bits of `sampleType`. */
export const SAMPLE = {
  ip: 1,
  tid: 2,
  time: 4,
  read: 16,
  callChain: 32,
  id: 64,
  cpu: 128,
  period: 256,
  raw: 1024,
  branches: 2048,
  identifier: 65_536,
};

const [MMAP2, SAMPLE_RECORD, FINISHED_ROUND] = [10, 9, 68];
const [HEADER_BYTES, ATTRIBUTE_BYTES] = [104, 128];
const USER_MODE = 2;
const USER_MARKER = -512n;
const ANY_USER_BRANCH = 1 | 8;
const PREDICTED = 2;
const SAMPLE_ID_ALL = 1 << 18;
const RECORDS_IN_A_ROUND = 500;

function pack(fields: readonly Field[]): Buffer {
  const sizeOf = (field: Field): number =>
    typeof field === "string" ? (Buffer.byteLength(field) + 8) & ~7 : field instanceof Uint8Array ? field.length : 8;
  const bytes = Buffer.alloc(fields.reduce((sum: number, field) => sum + sizeOf(field), 0));
  let at = 0;
  for (const field of fields) {
    if (typeof field === "string") bytes.write(field, at);
    else if (field instanceof Uint8Array) bytes.set(field, at);
    else if (typeof field === "object") bytes.set(new Uint8Array(Uint32Array.from(field).buffer), at);
    else bytes.writeBigUInt64LE(BigInt.asUintN(64, BigInt(field)), at);
    at += sizeOf(field);
  }
  return bytes;
}

/** A record with its header. */
export function perfRecord(type: number, fields: readonly Field[] = [], misc: number = USER_MODE): Buffer {
  const record = pack([[type, misc], ...fields]);
  record.writeUInt16LE(record.length, 6);
  return record;
}

/** A whole file of `cycles` events, with no features. */
export function perfFile(events: readonly EventFields[], records: readonly Uint8Array[]): Buffer {
  const ids = pack(events.flatMap((event) => event.ids ?? []));
  let idsAt = HEADER_BYTES;
  const attributes = events.map(({ sampleType, readFormat = 0, branchType = 0, ids = [] }) => {
    const entry = Buffer.alloc(ATTRIBUTE_BYTES + 16);
    pack([[0, ATTRIBUTE_BYTES], 0, 1, sampleType, readFormat, SAMPLE_ID_ALL, 0, 0, 0, branchType]).copy(entry);
    pack([idsAt, 8 * ids.length]).copy(entry, ATTRIBUTE_BYTES);
    idsAt += 8 * ids.length;
    return entry;
  });
  const attributeBytes = events.length * (ATTRIBUTE_BYTES + 16);
  const dataBytes = records.reduce((sum, record) => sum + record.length, 0);
  const spans = [idsAt, attributeBytes, idsAt + attributeBytes, dataBytes, 0, 0];
  const header = pack([Buffer.from("PERFILE2"), HEADER_BYTES, ATTRIBUTE_BYTES + 16, ...spans, 0, 0, 0, 0]);
  return Buffer.concat([header, ids, ...attributes, ...records]);
}

/**
 * What `perf record -b` would have written, or `perf record -b -g`, for a script of the branch tracer. `rename`
 * changes the paths of its mappings.
 */
export function perfDataOfScript(
  script: Uint8Array,
  rename: (path: string) => string = (path): string => path,
): Buffer {
  const records: Buffer[] = [];
  let [pid, time, hasStacks] = [0, 0, false];
  let stack: bigint[] = [];
  for (const line of linesOf(script)) {
    const mapping = /^PERF_RECORD_MMAP2 (\d+)\/\d+: \[(\w+)\((\w+)\) @ (\w+) .*?\]: \S+ (.*)/.exec(line);
    if (mapping) {
      pid = Number(mapping[1]);
      const place = mapping.slice(2, 5).map(BigInt);
      records.push(perfRecord(MMAP2, [[pid, pid], ...place, 0, 0, 0, [5, 2], rename(mapping[5]), [pid, pid], ++time]));
    } else if (line.startsWith("\t")) {
      hasStacks = true;
      stack.push(BigInt(`0x${line.trim()}`));
    } else if (line !== "") {
      const words = line.trim().split(/ +/);
      // A line of branch records alone was sampled at its newest branch's target.
      const ip = stack[0] ?? BigInt(words[0].split("/")[1] ?? `0x${words.shift()}`);
      const chain = hasStacks ? [stack.length + 1, USER_MARKER, ...stack] : [];
      const branches = words.flatMap((word) => [...word.split("/", 2).map(BigInt), PREDICTED]);
      records.push(perfRecord(SAMPLE_RECORD, [ip, [pid, pid], ++time, 1, ...chain, words.length, ...branches]));
      if (time % RECORDS_IN_A_ROUND === 0) records.push(perfRecord(FINISHED_ROUND));
      stack = [];
    }
  }
  const sampleType =
    SAMPLE.ip | SAMPLE.tid | SAMPLE.time | SAMPLE.period | SAMPLE.branches | (hasStacks ? SAMPLE.callChain : 0);
  return perfFile([{ sampleType, branchType: ANY_USER_BRANCH }], records);
}

function* linesOf(text: Uint8Array): Generator<string> {
  const bytes = Buffer.from(text.buffer, text.byteOffset, text.length);
  for (let start = 0; start < bytes.length; ) {
    const end = (bytes.indexOf("\n", start) + 1 || bytes.length + 1) - 1;
    yield bytes.toString("utf8", start, end);
    start = end + 1;
  }
}
