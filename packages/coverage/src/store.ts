// JavaScript's side of kernel/store.ts.
import { PART_BYTES, REGION_BYTES, type StoredRegion, storedRegions } from "@profkit/coverage-mapping/internal";
import { compareBytes, encodeText } from "@profkit/primitives";
import type { Kernel } from "@profkit/primitives/kernel";
import { EXCLUDED } from "./constants.js";
import { createKernel, type Exports } from "./kernels/coverage.wasm.js";
import type { Decision, SourceFile } from "./model.js";

// The fields of the kernel's classes, in 32-bit words.
export const FILE = { firstPart: 0, index: 2, json: 5, jsonLength: 6 } as const;
export const PART = { file: 0, owner: 5, nextInFile: 6 } as const;
export const REGION = { count: 4, kindAndFlags: 10 } as const;
export const FUNC = {
  nameHash: 0,
  hash: 2,
  name: 4,
  nameLength: 5,
  parts: 6,
  regions: 8,
  regionsEnd: 9,
  body: 10,
  entry: 11,
  column: 12,
  line: 13,
} as const;

/** A decision with where it lies in the kernel. */
export interface StoredDecision extends Decision {
  readonly region: number;
  readonly part: number;
  readonly fileId: number;
}

/** What the kernel calls. Each job sets those that it needs. */
export interface Callbacks {
  onProblem(row: number, problem: number): void;
  acceptDecisions(row: number, func: number): boolean;
  onOutput(start: number, byteLength: number): void;
  putQuoted(name: number, byteLength: number): void;
}

/** One kernel instance with all the functions of a report. Functions, parts and files are known by address. */
export class Store {
  readonly kernel: Kernel<Exports>;
  readonly release: number;
  readonly callbacks: Partial<Callbacks> = {};
  /** Of the functions that have any. */
  readonly decisions: Map<number, StoredDecision[]> = new Map();
  /** The `starts` of the segments that the kernel has set aside. */
  keptSegments: Uint32Array | undefined;
  private readonly fileByPath = new Map<string, number>();
  private fileAddresses: number[] = [];
  private wholeMemory = new Uint32Array();

  constructor(release: number) {
    this.release = release;
    const { callbacks } = this;
    const functions: Callbacks = {
      onProblem: (row, problem) => callbacks.onProblem?.(row, problem),
      acceptDecisions: (row, func) => callbacks.acceptDecisions?.(row, func >>> 0) ?? true,
      onOutput: (start, byteLength) => callbacks.onOutput?.(start >>> 0, byteLength),
      putQuoted: (name, byteLength) => callbacks.putQuoted?.(name >>> 0, byteLength),
    };
    this.kernel = createKernel({ functions: { ...functions } });
  }

  /** The whole memory, until the kernel next allocates. */
  get words(): Uint32Array {
    if (this.wholeMemory.length === 0) this.wholeMemory = new Uint32Array(this.kernel.bytes.buffer);
    return this.wholeMemory;
  }

  field(address: number, field: number): number {
    return this.words[(address >>> 2) + field];
  }

  wideField(address: number, field: number): bigint {
    return this.kernel.view(BigUint64Array, address + 4 * field, 1)[0];
  }

  /** A copy of the addresses in one of the kernel's lists. */
  addressesIn(list: number): Uint32Array {
    return this.words.slice(this.field(list, 0) >>> 2, this.field(list, 1) >>> 2);
  }

  internFile(path: string): number {
    let address = this.fileByPath.get(path);
    if (address === undefined) {
      const bytes = encodeText(path);
      address = this.kernel.exports.addFile(this.kernel.put(bytes), bytes.length) >>> 0;
      this.fileByPath.set(path, address);
    }
    return address;
  }

  /** Numbers the files that have code, in the order of their paths' bytes. */
  listFiles(): SourceFile[] {
    const used = [...this.fileByPath]
      .filter(([, address]) => this.field(address, FILE.firstPart) !== 0)
      .sort(([a], [b]) => comparePaths(a, b));
    this.fileAddresses = used.map(([, address]) => address);
    return used.map(([path, address], index) => {
      this.words[(address >>> 2) + FILE.index] = index;
      return { index, path };
    });
  }

  addressOf(file: SourceFile): number {
    const address = this.fileAddresses[file.index];
    if (this.fileByPath.get(file.path) !== address) throw new RangeError(`${file.path} is no file of this coverage`);
    return address;
  }

  /** In the order of their binaries. */
  functions(): Uint32Array {
    return this.addressesIn(this.kernel.exports.functionList());
  }

  functionsIn(files: readonly SourceFile[]): Uint32Array {
    const wanted = new Set(files.map((file) => this.addressOf(file)));
    return this.functions().filter((func) => wanted.has(this.field(this.field(func, FUNC.body), PART.file)));
  }

  *partsIn(file: SourceFile): Generator<number> {
    const first = this.field(this.addressOf(file), FILE.firstPart);
    for (let part = first; part !== 0; part = this.field(part, PART.nextInFile)) yield part;
  }

  partOf(func: number, fileId: number): number {
    return this.field(func, FUNC.parts) + PART_BYTES * fileId;
  }

  regionsOf(func: number): StoredRegion[] {
    return storedRegions(this.kernel.bytes, this.field(func, FUNC.regions), this.field(func, FUNC.regionsEnd));
  }

  regionAddress(func: number, index: number): number {
    return this.field(func, FUNC.regions) + REGION_BYTES * index;
  }

  isExcluded(region: number): boolean {
    return ((this.field(region, REGION.kindAndFlags) >>> 8) & EXCLUDED) !== 0;
  }

  /** A function's decisions that are not excluded, in all its parts. */
  decisionsOf(func: number): StoredDecision[] {
    return this.decisions.get(func)?.filter(({ region }) => !this.isExcluded(region)) ?? [];
  }

  decisionsInPart(part: number): StoredDecision[] {
    return this.decisionsOf(this.field(part, PART.owner)).filter((decision) => decision.part === part);
  }

  decisionsInFile(file: SourceFile): StoredDecision[] {
    if (this.decisions.size === 0) return [];
    const address = this.addressOf(file);
    const functions = new Set(Array.from(this.partsIn(file), (part) => this.field(part, PART.owner)));
    return [...functions]
      .flatMap((func) => this.decisionsOf(func))
      .filter(({ part }) => this.field(part, PART.file) === address);
  }
}

/** Orders paths by their bytes, as LLVM does. */
export function comparePaths(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [left, right] = [a.charCodeAt(at) || 0, b.charCodeAt(at) || 0];
  return left < 0x80 || right < 0x80 ? left - right : compareBytes(encodeText(a), encodeText(b));
}
