import { isCoff, openCoff } from "@profkit/coff-sections";
import { isElf, openElf } from "@profkit/elf-sections";
import { isMachO, isUniversal, openMachO, slicesOf } from "@profkit/macho-sections";
import type { ByteSource } from "@profkit/primitives";
import { isWasm, openWasm } from "@profkit/wasm-sections";
import { archiveMembers, isArchive, type Member } from "./archive.js";
import type { BinaryObject } from "./binary.js";

/** A kind of file: either one object, or a holder of other files. */
export type Container = { readonly title: string; matches(head: Uint8Array): boolean } & (
  | { open(source: ByteSource): BinaryObject }
  | { members(source: ByteSource): Iterable<Member> }
);

/** How many of a file's first bytes {@link isBinary} needs. */
export const BINARY_HEAD_BYTES = 32;

// The first that matches counts. COFF is last, as its objects have no magic.
const CONTAINERS = {
  elf: { title: "ELF", matches: isElf, open: openElf },
  universal: {
    title: "universal file",
    matches: isUniversal,
    members: (source: ByteSource): Member[] => slicesOf(source).map((slice) => ({ source: slice })),
  },
  macho: { title: "Mach-O", matches: isMachO, open: (source: ByteSource): BinaryObject => openMachO(source)[0] },
  wasm: { title: "WebAssembly", matches: isWasm, open: openWasm },
  archive: { title: "archive", matches: isArchive, members: archiveMembers },
  coff: { title: "COFF", matches: isCoff, open: openCoff },
} satisfies Record<string, Container>;

export function containerOf(head: Uint8Array): Container | undefined {
  return Object.values(CONTAINERS).find(({ matches }) => matches(head));
}

/** Whether the first bytes of a file are those of an object, an archive or a universal file. */
export function isBinary(head: Uint8Array): boolean {
  return containerOf(head) !== undefined;
}

/** The name of an object's container, for people: `ELF`, `Mach-O`, `COFF` or `WebAssembly`. */
export function describeFormat({ format }: Pick<BinaryObject, "format">): string {
  return CONTAINERS[format].title;
}
