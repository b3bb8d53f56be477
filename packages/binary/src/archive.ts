import { type ByteSource, Cursor, decodeText, sourceWithin } from "@profkit/primitives";

/** One file within another. */
export interface Member {
  /** Absent for an architecture of a universal file. */
  readonly name?: string;
  /** Absent in a thin archive, which only lists paths. */
  readonly source?: ByteSource;
}

const [MAGIC, THIN_MAGIC] = ["!<arch>\n", "!<thin>\n"];
const HEADER_BYTES = 60;
const NAME_BYTES = 16;
const [SIZE_AT, TERMINATOR_AT] = [48, 58];
const GNU_NAME_TABLE = "//";
const GNU_LONG_NAME = /^\/(\d+)$/;
const BSD_LONG_NAME = /^#1\/(\d+)$/;
// The symbol indexes of GNU, BSD and Microsoft's tools.
const INDEX_NAME = /^(\/|\/SYM64\/|\/<\w+>\/|__\.SYMDEF(_64)?( SORTED)?)$/;
const MAX_NAME_BYTES = 2 ** 15;
const NEWLINE = 0x0a;

export function isArchive(head: Uint8Array): boolean {
  return [MAGIC, THIN_MAGIC].includes(decodeText(head.subarray(0, MAGIC.length)));
}

/** The members of an `ar` archive in GNU, BSD or Microsoft's form, less its indexes. */
export function* archiveMembers(source: ByteSource): Generator<Member> {
  const isThin = decodeText(source.read(0, MAGIC.length)) === THIN_MAGIC;
  let longNames = new Cursor(new Uint8Array());
  for (let at = MAGIC.length; at < source.byteLength; ) {
    const header = new Cursor(source.read(at, HEADER_BYTES), { baseOffset: at });
    const field = decodeText(header.data.subarray(0, NAME_BYTES)).trimEnd();
    const size = readSize(header);
    const isStored = !isThin || field === GNU_NAME_TABLE || INDEX_NAME.test(field);
    const start = at + HEADER_BYTES;
    const end = isStored ? start + size : start;
    if (end > source.byteLength) {
      const message = `truncated: a member ends at byte ${end} but the archive has ${source.byteLength}`;
      throw header.error("truncated", message, "Check that the file was written and copied whole.");
    }
    at = end + (end % 2);
    if (field === GNU_NAME_TABLE) {
      longNames = new Cursor(source.read(start, size), { baseOffset: start });
      continue;
    }
    // BSD puts a long name before the contents, and counts it in the size.
    const nameLength = Number(BSD_LONG_NAME.exec(field)?.[1] ?? 0);
    if (nameLength > size) throw header.error("malformed", "a member's name is longer than the member");
    const name = nameLength > 0 ? decodeText(source.read(start, nameLength)).split("\0", 1)[0] : field;
    if (INDEX_NAME.test(name)) continue;
    yield {
      name: nameLength > 0 ? name : gnuName(field, longNames),
      source: isStored ? sourceWithin(source, start + nameLength, size - nameLength, "the member") : undefined,
    };
  }
}

function readSize(header: Cursor): number {
  const size = /^(\d+) *`\n$/.exec(decodeText(header.data.subarray(SIZE_AT, TERMINATOR_AT + 2)));
  if (size) return Number(size[1]);
  throw header.error("malformed", "a member's header is damaged");
}

// GNU ends a name with a slash. In the table a newline follows it, where Microsoft's tools write a NUL for both.
function gnuName(field: string, longNames: Cursor): string {
  const offset = GNU_LONG_NAME.exec(field)?.[1];
  if (offset === undefined) return field.replace(/\/$/, "");
  const { data, position } = longNames.seek(Number(offset), "a member's name");
  const rest = data.subarray(position, position + MAX_NAME_BYTES);
  const end = rest.findIndex((byte) => byte === NEWLINE || byte === 0);
  if (end < 0) throw longNames.error("malformed", "a member's name has no end");
  return decodeText(rest.subarray(0, end)).replace(/\/$/, "");
}
