import { type Dwarf, type DwarfFunction, locatorOf } from "@profkit/dwarf";
import { canonicalName, nameHashes } from "@profkit/llvm-support";
import { decodeText, encodeText, type ObjectFile, withInput } from "@profkit/primitives";
import { joinedWide } from "../model/enlarged.js";
import type { FrameSource } from "../model/heap-profile.js";
import { baseNameOf } from "../model/sources.js";
import { LocatedAddresses } from "./located-addresses.js";

/** A program or shared library of the profiled process. */
export interface HeapBinary {
  /** What messages call it. */
  readonly name: string;
  /** The binary itself or its separate debug file. */
  readonly object: Pick<ObjectFile, "buildId" | "segments">;
  readonly dwarf: Pick<Dwarf, "framesAt" | "functions">;
  /** The file that errors in its DWARF name as their `input`. */
  readonly dwarfPath?: string;
  /** The name of the symbol that covers a link-time address, for where the DWARF has nothing. */
  symbolAt?(address: bigint): string | undefined;
}

export type FunctionName = Pick<FrameSource, "name" | "library" | "libraryOffset">;

const RUNTIME_FILE = /(^|[\\/])memprof_(malloc_linux|interceptors|new_delete)\.cpp$/;

/** The canonical names of functions, and their GUIDs. */
export function identify(
  functions: readonly DwarfFunction[],
  llvmRelease: number | undefined,
): { names: string[]; guids: BigUint64Array } {
  const names: string[] = [];
  const hashed = functions.map(({ name: fullName }) => {
    const text = decodeText(fullName);
    const name = canonicalName(text, llvmRelease);
    names.push(name);
    return name === text ? fullName : encodeText(name);
  });
  return { names, guids: nameHashes(hashed) };
}

/** Numbers the names and paths of all binaries, for the kernel. 0 is none. */
export class SourceNames {
  readonly functions: FunctionName[] = [{ name: "" }];
  readonly paths: string[] = [""];
  private readonly baseNames = new Map<string, number>();

  keyOf(path: string): number {
    const baseName = baseNameOf(path);
    if (!this.baseNames.has(baseName)) this.baseNames.set(baseName, this.baseNames.size);
    return this.baseNames.get(baseName) as number;
  }
}

/** Looks up addresses in one binary. It names each function and file once, however many profiles hold it. */
export class BinaryFrames {
  readonly binary: HeapBinary;
  private readonly llvmRelease: number | undefined;
  private readonly names: SourceNames;
  private readonly located: LocatedAddresses;
  private guids = new BigUint64Array();
  private readonly functions = { declLine: [] as number[], name: [] as number[] };
  private readonly files = { path: [] as number[], pathKey: [] as number[], isRuntime: [] as number[] };

  constructor(binary: HeapBinary, names: SourceNames, llvmRelease: number | undefined) {
    this.binary = binary;
    this.names = names;
    this.llvmRelease = llvmRelease;
    this.located = new LocatedAddresses(locatorOf(binary.dwarf));
  }

  /** The columns of the kernel's `Answers`. */
  answersFor(linkAddresses: BigUint64Array, onProgress: (done: number) => void): ArrayBufferView[] {
    const { located } = this;
    const places = this.reading(() => located.placesOf(linkAddresses, onProgress));
    this.learnFunctions(located.functions.slice(this.guids.length));
    for (const path of located.files.slice(this.files.path.length)) this.learnFile(path);
    const known = [...Object.values(this.functions), ...Object.values(this.files)].map(
      (values) => new Uint32Array(values),
    );
    return [...places, ...located.scopes, this.guids, ...known, new Uint32Array(located.scopes[0].length)];
  }

  definedFunctions(): DwarfFunction[] {
    return this.reading(() => [...this.binary.dwarf.functions()]);
  }

  private reading<Result>(work: () => Result): Result {
    return this.binary.dwarfPath === undefined ? work() : withInput(this.binary.dwarfPath, work);
  }

  private learnFunctions(added: readonly DwarfFunction[]): void {
    if (added.length === 0) return;
    const { names, guids } = identify(added, this.llvmRelease);
    this.guids = joinedWide(this.guids, guids);
    for (let row = 0; row < added.length; row++) {
      this.functions.declLine.push(added[row].declLine);
      this.functions.name.push(added[row].name.length === 0 ? 0 : this.names.functions.push({ name: names[row] }) - 1);
    }
  }

  private learnFile(path: string): void {
    this.files.path.push(path === "" ? 0 : this.names.paths.push(path) - 1);
    this.files.pathKey.push(this.names.keyOf(path));
    this.files.isRuntime.push(Number(RUNTIME_FILE.test(path)));
  }
}
