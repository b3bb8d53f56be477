import type { Dwarf, DwarfFunction } from "@profkit/dwarf";
import { canonicalName, storeNameHash } from "@profkit/llvm-support";
import { decodeText, encodeText, type ObjectFile } from "@profkit/primitives";
import type { FrameSource } from "../model/heap-profile.js";

/** A program or shared library of the profiled process. */
export interface HeapBinary {
  /** What messages call it. */
  readonly name: string;
  /** The binary itself or its separate debug file. */
  readonly object: Pick<ObjectFile, "buildId" | "segments">;
  readonly dwarf: Pick<Dwarf, "framesAt" | "functions">;
}

export interface FunctionIdentity {
  readonly name: string;
  readonly guidLow: number;
  readonly guidHigh: number;
}

export interface ResolvedFrame {
  readonly owner: FunctionIdentity;
  readonly lineOffset: number;
  readonly column: number;
  readonly source: FrameSource;
}

/** An address's inline chain, innermost first, or why it has none. */
export type Resolution = readonly ResolvedFrame[] | "runtime" | "no-debug-info";

const RUNTIME_FILE = /(^|[\\/])memprof_(malloc_linux|interceptors|new_delete)\.cpp$/;

const guidHalves = new Uint32Array(2);

/** A function's canonical name and its GUID. */
export function identify(fullName: Uint8Array, llvmRelease: number | undefined): FunctionIdentity {
  const text = decodeText(fullName);
  const name = canonicalName(text, llvmRelease);
  storeNameHash(name === text ? fullName : encodeText(name), guidHalves, 0);
  return { name, guidLow: guidHalves[0] | 0, guidHigh: guidHalves[1] | 0 };
}

/** Symbolizes each address of one binary once, however many profiles hold it. */
export class BinaryFrames {
  readonly binary: HeapBinary;
  private readonly llvmRelease: number | undefined;
  private readonly resolutions = new Map<number, Resolution>();
  private readonly identities = new Map<DwarfFunction, FunctionIdentity>();

  constructor(binary: HeapBinary, llvmRelease: number | undefined) {
    this.binary = binary;
    this.llvmRelease = llvmRelease;
  }

  at(linkAddress: number): Resolution {
    let resolution = this.resolutions.get(linkAddress);
    if (resolution === undefined) {
      resolution = this.resolve(linkAddress);
      this.resolutions.set(linkAddress, resolution);
    }
    return resolution;
  }

  private resolve(linkAddress: number): Resolution {
    const frames = this.binary.dwarf.framesAt(BigInt(linkAddress));
    if (frames.length === 0 || frames[0].function.name.length === 0) return "no-debug-info";
    if (RUNTIME_FILE.test(frames[0].file)) return "runtime";
    return frames.map(({ function: described, file, line, column }) => {
      const owner = this.identityOf(described);
      const source = { name: owner.name, file: file || undefined, line };
      return { owner, lineOffset: (line - described.declLine) >>> 0, column, source };
    });
  }

  private identityOf(described: DwarfFunction): FunctionIdentity {
    let identity = this.identities.get(described);
    if (identity === undefined) {
      identity = identify(described.name, this.llvmRelease);
      this.identities.set(described, identity);
    }
    return identity;
  }
}
