import { type ByteSource, Cursor, FormatError, toByteSource } from "@profkit/primitives";

/** Where DWARF comes from. An `ObjectFile` is one. A section is read only if it is needed. */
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

/** The sections of a binary, or of one split unit. */
export interface Sections {
  /** Loads a section, and gives one shared cursor for it, so callers seek before they read. */
  (name: SectionName): Cursor;
  readonly littleEndian: boolean;
  /** A section to read by position, which loads none of it if the container allows. It is always the same object. */
  source(name: SectionName): ByteSource;
  /** A cursor on up to `byteLength` bytes from an offset, which must lie within the section. */
  part(name: SectionName, offset: number, byteLength: number): Cursor;
}

const MACHO_NAME_LENGTH = 16;

/** Whether a container has DWARF entries of its own. A stripped binary has none. */
export function hasDwarf(container: DwarfContainer): boolean {
  return container.sections.some(({ name }) => name === ".debug_info" || name === "__debug_info");
}

export function sectionsOf(container: DwarfContainer, suffix: "" | ".dwo"): Sections {
  const opened = once((name) => {
    const elfName = `.debug_${name}${suffix}`;
    const machoName = `__debug_${name}${suffix}`.slice(0, MACHO_NAME_LENGTH);
    const section = container.sections.find((each) => each.name === elfName || each.name === machoName);
    if (!section) throw new FormatError({ code: "missing", message: `there is no ${elfName} section` });
    return { name: section.name, source: section.open?.() ?? toByteSource(section.read()) };
  });
  function part(name: SectionName, baseOffset: number, byteLength: number): Cursor {
    const { name: section, source } = opened(name);
    const bytes = source.read(baseOffset, Math.min(byteLength, source.byteLength - baseOffset));
    return new Cursor(plain(bytes), { littleEndian: container.littleEndian, section, baseOffset });
  }
  const whole = once((name) => part(name, 0, Number.POSITIVE_INFINITY));
  return Object.assign(whole, {
    littleEndian: container.littleEndian,
    source: (name: SectionName) => opened(name).source,
    part,
  });
}

export function cursorOver(container: DwarfContainer, section: DwarfContainer["sections"][number]): Cursor {
  return new Cursor(plain(section.read()), { littleEndian: container.littleEndian, section: section.name });
}

/** The sections of a file, with those that `own` gives in their place. */
export function replacing(file: Sections, own: (name: SectionName) => Cursor | undefined): Sections {
  const replaced = once((name) => {
    const cursor = own(name);
    return { cursor, source: cursor && toByteSource(cursor.data) };
  });
  function part(name: SectionName, offset: number, byteLength: number): Cursor {
    const rest = replaced(name).cursor?.seek(offset);
    return rest ? rest.child(Math.min(byteLength, rest.remaining)) : file.part(name, offset, byteLength);
  }
  return Object.assign((name: SectionName) => replaced(name).cursor ?? file(name), {
    littleEndian: file.littleEndian,
    source: (name: SectionName) => replaced(name).source ?? file.source(name),
    part,
  });
}

/** Fills an array from a source. */
export function readInto(target: Uint8Array, source: ByteSource, offset: number): void {
  if (source.readInto) source.readInto(target, offset);
  else target.set(source.read(offset, target.length));
}

// Node's Buffer, which a section may be, is slow to make views of.
function plain({ buffer, byteOffset, length }: Uint8Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, length);
}

function once<Value>(load: (name: SectionName) => Value): (name: SectionName) => Value {
  const values: { [name in SectionName]?: Value } = {};
  return (name: SectionName): Value => (values[name] ??= load(name));
}
