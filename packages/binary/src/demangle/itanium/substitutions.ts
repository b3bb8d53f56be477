import { fail } from "../reader.js";
import type { Parser } from "./parser.js";
import { named, type Part } from "./part.js";

const TRAITS = "<char, std::char_traits<char>";
// The short name, the template that it stands for, and that template's arguments.
const STANDARD: Readonly<Record<string, readonly string[] | undefined>> = {
  a: ["allocator", "allocator", ""],
  b: ["basic_string", "basic_string", ""],
  s: ["string", "basic_string", `${TRAITS}, std::allocator<char>>`],
  i: ["istream", "basic_istream", `${TRAITS}>`],
  o: ["ostream", "basic_ostream", `${TRAITS}>`],
  d: ["iostream", "basic_iostream", `${TRAITS}>`],
};

/** `S_`, `S0_` and so on, or one of the abbreviations for the standard library. */
export function substitution(parser: Parser): Part {
  parser.expect("S");
  const standard = STANDARD[parser.peek()];
  if (!standard) {
    const digits = parser.takeUntil("_");
    if (!/^[0-9A-Z]*$/.test(digits)) fail();
    return parser.substitutions[digits === "" ? 0 : Number.parseInt(digits, 36) + 1] ?? fail();
  }
  parser.at++;
  const [short, template, templateArguments] = standard;
  const part = named(
    `std::${/^(C[1-5I]|D[0-5])$/.test(parser.peekCode()) ? template + templateArguments : short}`,
    template,
  );
  return parser.peek() === "B" ? parser.remember(withAbiTags(parser, part)) : part;
}

export function withAbiTags(parser: Parser, name: Part): Part {
  let tags = "";
  while (parser.accept("B")) tags += `[abi:${parser.identifier()}]`;
  return tags === "" ? name : parser.derive(name, ({ text, className }) => named(text + tags, className));
}
