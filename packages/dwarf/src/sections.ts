import { type ByteSource, Cursor, FormatError, toByteSource } from "@profkit/primitives";

/** Where DWARF comes from. An `ObjectFile` is one. Each section is read at most once, and only if it is needed. */
export interface DwarfContainer {
  readonly littleEndian: boolean;
  readonly sections: readonly {
    /** `.debug_info`, `.debug_info.dwo` or `__debug_info`. */
    readonly name: string;
    /** The link-time address, which matters only for telling whether real code lies at 0. */
    readonly address?: bigint;
    read(): Uint8Array;
    /** The same bytes, to read by position. */
    open?(): ByteSource;
  }[];
}

export type SectionName =
  "abbrev" | "addr" | "info" | "line" | "line_str" | "ranges" | "rnglists" | "str" | "str_offsets";

/** Gives one shared cursor a section, so callers seek before they read. */
export type Sections = (name: SectionName) => Cursor;

const MACHO_NAME_LENGTH = 16;

/** Whether a container has DWARF entries of its own. A stripped binary has none. */
export function hasDwarf(container: DwarfContainer): boolean {
  return container.sections.some(({ name }) => name === ".debug_info" || name === "__debug_info");
}

export function sectionsOf(container: DwarfContainer, suffix: "" | ".dwo"): Sections {
  return cached((name) => {
    const elfName = `.debug_${name}${suffix}`;
    const machoName = `__debug_${name}${suffix}`.slice(0, MACHO_NAME_LENGTH);
    const section = container.sections.find((each) => each.name === elfName || each.name === machoName);
    if (!section) throw new FormatError({ code: "missing", message: `there is no ${elfName} section` });
    return cursorOver(container, section);
  });
}

/** `.debug_str`, without loading all of it if the container allows. */
export function stringsOf(container: DwarfContainer, sections: Sections): () => ByteSource {
  let source: ByteSource | undefined;
  return (): ByteSource => {
    source ??=
      container.sections.find(({ name }) => name === ".debug_str")?.open?.() ?? toByteSource(sections("str").data);
    return source;
  };
}

export function cursorOver(container: DwarfContainer, section: DwarfContainer["sections"][number]): Cursor {
  // Node's Buffer, which a section may be, is slow to make views of.
  const { buffer, byteOffset, length } = section.read();
  return new Cursor(new Uint8Array(buffer, byteOffset, length), {
    littleEndian: container.littleEndian,
    section: section.name,
  });
}

export function cached(load: Sections): Sections {
  const cursors: { [name in SectionName]?: Cursor } = {};
  return (name: SectionName): Cursor => (cursors[name] ??= load(name));
}
