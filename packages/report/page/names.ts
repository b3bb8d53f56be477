import type { NameIndex, Names } from "../src/page-data.js";
import { element, withAttributes } from "./dom.js";
import { fitName, splitName } from "./name-parts.js";

// Profiles name a local function `file:name` or `file;name`.
const SOURCE_FILE = /^[^\s:;<(]*\.\w+[:;](?!:)/;

/** The page's function names, in the forms that its views need. */
export class NameList {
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

  /** One line that gives up its parameters first, and then its outer scopes, when room is short. */
  label(name: NameIndex): HTMLElement {
    const { scopes, base, tail } = splitName(this.full(name));
    const scope = scopes.length > 0 && element("span.scope", element("bdi", `${scopes.join("::")}::`));
    const label = element(
      "span.code.label",
      element("span.path", scope, element("span.base", base)),
      element("span.tail", tail),
    );
    return withAttributes(label, { title: this.full(name) });
  }

  /** For each name, whether it or its symbol passes the test. */
  matching(test: (text: string) => boolean): boolean[] {
    return this.names.demangled.map((text, name) => test(text) || test(this.symbol(name)));
  }
}
