import type { ByteSource } from "./byte-source.js";
import { decodeText } from "./bytes.js";
import { FormatError } from "./format-error.js";

/** One section of an {@link AnyObjectFile}. */
export interface ObjectSection {
  /** As the container spells it: `.debug_info` in ELF, `__debug_info` in Mach-O. */
  readonly name: string;
  /** The link-time address; 0 for a section that is not loaded. */
  readonly address: bigint;
  /** The size in memory, or once decompressed. */
  readonly byteLength: number;
  /** False when the file has only the address and size, as a separate debug file has for code and data. */
  readonly hasBytes: boolean;
  /** The contents, decompressed; empty without `hasBytes`. Nothing is cached: each call reads the source. */
  read(): Uint8Array;
}

/** One loaded range of an {@link AnyObjectFile}. */
export interface ObjectSegment {
  readonly address: bigint;
  readonly memorySize: bigint;
  readonly fileOffset: number;
  readonly fileSize: number;
  readonly executable: boolean;
}

/** A symbol table as columns, in file order. */
export interface ObjectSymbols {
  readonly length: number;
  /** Comparable with the `address` of the symbol's section. */
  readonly address: BigUint64Array;
  /** 2 for a function, as in ELF. */
  readonly type: Uint8Array;
  /** The number of the defining section, from 1; 0 if there is none. Only ELF lists a section 0 in `sections`. */
  readonly section: Uint32Array;
  name(row: number): string;
  /** A view of the name, not a copy. */
  nameBytes(row: number): Uint8Array;
}

/** An ELF or Mach-O file. */
export interface ObjectFile extends AnyObjectFile {
  readonly format: "elf" | "macho";
}

/** What all containers have in common, for code that should not care which it holds. More formats may be added. */
export interface AnyObjectFile {
  readonly format: "elf" | "macho" | "coff" | "wasm";
  readonly littleEndian: boolean;
  readonly pointerSize: 4 | 8;
  /** The GNU build id, the Mach-O UUID, the GUID of a PE image's PDB, or wasm's `build_id` section. */
  readonly buildId: Uint8Array | undefined;
  readonly sections: readonly ObjectSection[];
  readonly segments: readonly ObjectSegment[];
  /** The first section of that name. */
  section(name: string): ObjectSection | undefined;
}

/** The {@link ObjectSymbols} that a container's reader fills. A name is found only when it is asked for. */
export class SymbolColumns implements ObjectSymbols {
  /** The `type` of a function. */
  static readonly FUNCTION = 2;

  readonly length: number;
  readonly address: BigUint64Array;
  readonly type: Uint8Array;
  readonly section: Uint32Array;
  private readonly findName: (row: number) => Uint8Array;

  constructor(length: number, findName: (row: number) => Uint8Array) {
    this.length = length;
    this.address = new BigUint64Array(length);
    this.type = new Uint8Array(length);
    this.section = new Uint32Array(length);
    this.findName = findName;
  }

  name(row: number): string {
    return decodeText(this.nameBytes(row));
  }

  nameBytes(row: number): Uint8Array {
    if (!(row >= 0 && row < this.length)) throw new RangeError(`no symbol ${row}`);
    return this.findName(row);
  }
}

/** A part of a source as a source of its own. `what` names it in errors, as in "the Mach-O image". */
export function sourceWithin(source: ByteSource, start: number, partLength: number, what: string): ByteSource {
  return {
    byteLength: partLength,
    read(byteOffset: number, byteLength: number): Uint8Array {
      if (byteOffset >= 0 && byteOffset + byteLength <= partLength) return source.read(start + byteOffset, byteLength);
      throw new FormatError({
        code: "truncated",
        byteOffset: start + byteOffset,
        message: `truncated: ${byteOffset + byteLength} bytes are needed but ${what} has ${partLength}`,
        remedy: "Check that the file was written and copied whole.",
      });
    },
  };
}
