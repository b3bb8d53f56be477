import { fail } from "../reader.js";
import { moduleName } from "./names.js";
import { type Parser, Signature } from "./parser.js";
import { commaList, marksAsParentheses, NOTHING, Part, parenthesized } from "./part.js";
import { templateArgument } from "./templates.js";

// What the compiler makes for itself, by its code, which has been read.
const SPECIAL_NAMES: Readonly<Record<string, ((parser: Parser) => string) | undefined>> = {
  TV: (parser) => `vtable for ${parser.type().text}`,
  TT: (parser) => `VTT for ${parser.type().text}`,
  TI: (parser) => `typeinfo for ${parser.type().text}`,
  TS: (parser) => `typeinfo name for ${parser.type().text}`,
  TA: (parser) => `template parameter object for ${templateArgument(parser).text}`,
  TW: (parser) => `thread-local wrapper routine for ${parser.name().text}`,
  TH: (parser) => `thread-local initialization routine for ${parser.name().text}`,
  Th: (parser) => thunk(parser, "non-virtual", 1),
  Tv: (parser) => thunk(parser, "virtual", 2),
  Tc: (parser) => {
    skipOffsets(parser, offsetCount(parser));
    return thunk(parser, "covariant return", offsetCount(parser));
  },
  TC: (parser) => {
    const whole = parser.type();
    skipOffsets(parser, 1);
    return `construction vtable for ${parser.type().text}-in-${whole.text}`;
  },
  GV: (parser) => `guard variable for ${parser.name().text}`,
  GI: (parser) => `initializer for module ${(moduleName(parser) ?? fail()).text}`,
  GR: (parser) => {
    const { text } = parser.name();
    if (!atEncodingEnd(parser) || parser.peek() === "_") parser.takeUntil("_");
    return `reference temporary for ${text}`;
  },
};

/** A function with its signature, an object, or a special name. */
export function encoding(parser: Parser): Part {
  // One that lies within another has template parameters of its own.
  const { levels } = parser;
  parser.levels = [];
  const isSpecial = parser.peek() === "T" || parser.peek() === "G";
  const part = isSpecial ? new Part((SPECIAL_NAMES[parser.take(2)] ?? fail())(parser)) : entity(parser);
  parser.levels = levels;
  return part;
}

function entity(parser: Parser): Part {
  const signature = new Signature();
  const name = ownName(parser, signature);
  if (atEncodingEnd(parser)) return name;
  const condition =
    parser.accept("Ua9enable_ifI") && marksAsParentheses(commaList(parser.listUntil("E", templateArgument)));
  const result = signature.isTemplate && !signature.hasNoReturnType ? parser.type() : NOTHING;
  const parameters: Part[] = [];
  if (!parser.accept("v")) {
    do parameters.push(parser.type());
    while (!atEncodingEnd(parser) && parser.peek() !== "Q");
    if (signature.hasExplicitThis) parameters[0] = parser.wrap("this ", parameters[0]);
  }
  const tail =
    signature.qualifiers +
    (condition === false ? "" : ` [enable_if:${condition}]`) +
    (parser.accept("Q") ? ` requires ${parser.constraint().text}` : "");
  const head = result === NOTHING || result.right !== "" ? result.left : `${result.left} `;
  const list = commaList(parameters);
  return new Part(head + name.text, (parser.hasMarks ? parenthesized(list) : `(${list})`) + result.right + tail);
}

// In `operator T<int>`, `T` comes before its argument, so such a name is read twice.
function ownName(parser: Parser, signature: Signature): Part {
  const { at } = parser;
  const remembered = parser.substitutions.length;
  const name = parser.name(signature);
  if (!signature.looksAhead) return name;
  signature.laterArguments = parser.levels[0] ?? fail();
  parser.at = at;
  parser.levels = [];
  parser.substitutions.length = remembered;
  return parser.name(signature);
}

function atEncodingEnd(parser: Parser): boolean {
  const next = parser.peek();
  return next === "" || next === "E" || next === "." || next === "_";
}

function thunk(parser: Parser, kind: string, offsets: number): string {
  skipOffsets(parser, offsets);
  return `${kind} thunk to ${parser.encoding().text}`;
}

function offsetCount(parser: Parser): number {
  return parser.accept("h") ? 1 : parser.accept("v") ? 2 : fail();
}

function skipOffsets(parser: Parser, count: number): void {
  for (let left = count; left > 0; left--) {
    if (parser.signedDigits() === "") fail();
    parser.expect("_");
  }
}
