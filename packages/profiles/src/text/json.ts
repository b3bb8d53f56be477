/** An array or object that is being written. */
interface OpenValue {
  readonly members: Iterator<unknown>;
  /** An object's keys, in step with `members`. */
  readonly keys: readonly string[] | undefined;
  readonly indent: string;
  written: number;
}

const PIECE_CHARACTERS = 2 ** 16;
// JSON allows these in a string, but a terminal acts on them.
const TERMINAL_CONTROLS = /[\u007f-\u009f]/g;

/** JSON on one line, with `bigint` values as decimal strings, and with no character that a terminal would act on. */
export function toJson(value: unknown): string {
  return escapeControls(JSON.stringify(value, (_, item) => (typeof item === "bigint" ? item.toString() : item)));
}

/**
 * The same as indented JSON with a final newline, in pieces, so that neither its size nor its depth has a limit. Any
 * iterable stands for an array, so a generator's rows are made only as they are written.
 */
export function* jsonPieces(root: unknown): Generator<string> {
  const open: OpenValue[] = [];
  let text = begin(root, "", open);
  for (let parent = open.at(-1); parent; parent = open.at(-1)) {
    const { members, keys, indent, written } = parent;
    const member = members.next();
    if (member.done) {
      open.pop();
      text += `${written > 0 ? `\n${indent}` : ""}${keys ? "}" : "]"}`;
    } else {
      parent.written++;
      text += `${written > 0 ? "," : ""}\n${indent}  ${keys ? `${JSON.stringify(keys[written])}: ` : ""}`;
      text += begin(member.value, indent, open);
    }
    if (text.length < PIECE_CHARACTERS) continue;
    yield escapeControls(text);
    text = "";
  }
  yield `${escapeControls(text)}\n`;
}

/** The whole of a simple value, or the bracket of one that it adds to `open`. */
function begin(value: unknown, parentIndent: string, open: OpenValue[]): string {
  if (typeof value === "bigint") return `"${value}"`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  const indent = open.length > 0 ? `${parentIndent}  ` : "";
  if (Symbol.iterator in value) {
    open.push({ members: (value as Iterable<unknown>)[Symbol.iterator](), keys: undefined, indent, written: 0 });
    return "[";
  }
  const fields = value as Record<string, unknown>;
  const keys = Object.keys(fields).filter((key) => fields[key] !== undefined);
  open.push({ members: keys.map((key) => fields[key]).values(), keys, indent, written: 0 });
  return "{";
}

function escapeControls(json: string): string {
  return json.replace(TERMINAL_CONTROLS, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
}

/** The rows of a list, each converted only when it is written. */
export function* lazily<T>(rows: Iterable<T>, convert: (row: T) => unknown): Generator<unknown> {
  for (const row of rows) yield convert(row);
}
