import type { NameIndex, Names } from "../src/page-data.js";
import { element, withAttributes } from "./dom.js";
import { fitName, spellingsOf, splitName } from "./name-parts.js";
import { NameTwins } from "./name-twins.js";
import type { Query } from "./query.js";

// Profiles name a local function `file:name` or `file;name`.
const SOURCE_FILE = /^[^\s:;<(]*\.\w+[:;](?!:)/;

/** The page's function names, in the forms that its views need. */
export class NameList {
  private readonly twins = new NameTwins(() => this.names.demangled.map((_, name) => this.full(name)));
  private readonly keys: string[] = [];
  private byKey?: Map<string, NameIndex>;

  constructor(private readonly names: Names) {}

  /** Whole, but for the file of a local function. */
  full(name: NameIndex): string {
    return this.names.demangled[name].replace(SOURCE_FILE, "");
  }

  file(name: NameIndex): string | undefined {
    return SOURCE_FILE.exec(this.names.demangled[name])?.[0].slice(0, -1);
  }

  symbol(name: NameIndex): string {
    return this.names.symbols[name];
  }

  short(name: NameIndex, characters: number): string {
    return fitName(splitName(this.full(name)), characters);
  }

  /** Stands for the name in a link, and is the same on the page of another run. */
  key(name: NameIndex): string {
    this.keys[name] ??= digestOf(this.symbol(name) || this.names.demangled[name]);
    return this.keys[name];
  }

  withKey(key: string): NameIndex | undefined {
    this.byKey ??= new Map(this.names.demangled.map((_, name) => [this.key(name), name]));
    return this.byKey.get(key);
  }

  /** One line that gives up its parameters first, and then its outer scopes, when room is short. */
  label(name: NameIndex, marksTwins = true): HTMLElement {
    const full = this.full(name);
    const { scopes, base, tail } = splitName(full);
    const scope = scopes.length > 0 && element("span.scope", element("bdi", `${scopes.join("::")}::`));
    const mark = marksTwins && !full.includes([...scopes, base].join("::")) ? this.twins.markOf(full) : "";
    const label = element(
      "span.code.label",
      element(
        "span.path",
        scope,
        element("span.base", base),
        mark !== "" && element("span.mark", element("bdi", mark)),
      ),
      element("span.tail", tail),
    );
    label.addEventListener("copy", (event) => copyAsOneLine(event, label, full));
    return withAttributes(label, { title: full });
  }

  /** Whether the search finds a name, its symbol, or what is shown beside it. */
  matches(query: Query, name: NameIndex, beside = ""): boolean {
    const text = `${this.names.demangled[name]}\n${this.symbol(name)}\n${beside}`;
    return query.matches(text, () => spellingsOf(this.full(name)).join("\n"));
  }

  /** For each name, whether the search finds it. */
  matching(query: Query): boolean[] {
    return this.names.demangled.map((_, name) => this.matches(query, name));
  }
}

/** A browser would break the line between the parts of a label, and copy a shortened name. */
function copyAsOneLine(event: ClipboardEvent, label: HTMLElement, full: string): void {
  const range = getSelection()?.getRangeAt(0);
  if (!range) return;
  const selected = range.toString();
  const isWhole = selected === label.textContent;
  if (!isWhole && !label.contains(range.commonAncestorContainer)) return;
  event.clipboardData?.setData("text/plain", isWhole || !full.includes(selected) ? full : selected);
  event.preventDefault();
}

/** Two lanes of FNV-1a, since 32 bits would collide among 100,000 names. */
function digestOf(text: string): string {
  let [low, high] = [0x811c9dc5, 0x811c9dc5];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 16), 0x01000193);
  }
  return ((high >>> 17) * 2 ** 32 + (low >>> 0)).toString(36);
}
