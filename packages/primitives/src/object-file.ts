/** One section of an {@link ObjectFile}. */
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

/** One loaded range of an {@link ObjectFile}. */
export interface ObjectSegment {
  readonly address: bigint;
  readonly memorySize: bigint;
  readonly fileOffset: number;
  readonly fileSize: number;
  readonly executable: boolean;
}

/** What ELF and Mach-O files have in common, for code that should not care which it holds. */
export interface ObjectFile {
  readonly format: "elf" | "macho";
  readonly littleEndian: boolean;
  readonly pointerSize: 4 | 8;
  /** The GNU build id or the Mach-O UUID. */
  readonly buildId: Uint8Array | undefined;
  readonly sections: readonly ObjectSection[];
  readonly segments: readonly ObjectSegment[];
  /** The first section of that name. */
  section(name: string): ObjectSection | undefined;
}
