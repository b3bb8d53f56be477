import Prism from "prismjs/components/prism-core.js";
import "prismjs/components/prism-clike.js";
import "prismjs/components/prism-c.js";
import "prismjs/components/prism-cpp.js";
import "prismjs/components/prism-objectivec.js";
import "prismjs/components/prism-rust.js";
import "prismjs/components/prism-swift.js";
import type { TokenStream } from "prismjs";

// Otherwise it would look through the document for code to rewrite.
Reflect.set(Prism, "manual", true);

/** The classes of source.css. A character's color is an index into these. */
export const COLORS = ["", "comment", "string", "number", "keyword", "function", "type", "macro"] as const;

const COLOR_OF_TOKEN: Record<string, (typeof COLORS)[number]> = {
  comment: "comment",
  string: "string",
  char: "string",
  "raw-string": "string",
  "string-literal": "string",
  number: "number",
  boolean: "number",
  constant: "number",
  keyword: "keyword",
  "lifetime-annotation": "keyword",
  function: "function",
  "function-definition": "function",
  "class-name": "type",
  "type-definition": "type",
  macro: "macro",
  attribute: "macro",
  directive: "macro",
  expression: "",
};
// C++ serves for every other file: headers often have no extension.
const LANGUAGES: Record<string, string> = { c: "c", m: "objectivec", mm: "objectivec", rs: "rust", swift: "swift" };

/** For each character of a text, its color. The library gives tokens, and never markup. */
export function colorsOf(text: string, path: string): Uint8Array {
  const colors = new Uint8Array(text.length);
  let at = 0;
  const paint = (tokens: TokenStream, color: number): void => {
    if (typeof tokens === "string") {
      colors.fill(color, at, at + tokens.length);
      at += tokens.length;
    } else if (Array.isArray(tokens)) {
      for (const token of tokens) paint(token, color);
    } else {
      const own = COLORS.indexOf(COLOR_OF_TOKEN[tokens.type]);
      paint(tokens.content, own < 0 ? color : own);
    }
  };
  paint(Prism.tokenize(text, Prism.languages[LANGUAGES[path.split(".").at(-1) ?? ""]] ?? Prism.languages.cpp), 0);
  return colors;
}
