import type { Operator, OperatorForm } from "./operators.js";
import type { Parser } from "./parser.js";
import { marked, NOTHING, operand, type Part, Precedence, parenthesized, ranked, withoutMarks } from "./part.js";

/** Reads the operands of an operator whose code has been read. */
type Rule = (parser: Parser, symbol: string, precedence: number) => Part;

const RULES: Readonly<Record<OperatorForm, Rule>> = {
  prefix,
  step: (parser, symbol, precedence) =>
    parser.accept("_")
      ? prefix(parser, symbol, Precedence.unary)
      : spell(parser, [parser.expression()], precedence, ([value]) => operand(value, precedence) + symbol),
  binary,
  member: (parser, symbol, precedence) =>
    spell(parser, operands(parser, 2), precedence, ([object, member]) =>
      [operand(object, precedence), operand(member, precedence - 1)].join(symbol),
    ),
  index: (parser, _symbol, precedence) =>
    spell(
      parser,
      operands(parser, 2),
      precedence,
      ([array, index]) => `${operand(array, precedence - 1)}[${withoutMarks(index.text)}]`,
    ),
  call: (parser, _symbol, precedence) => {
    const hidesLookup = parser.text[parser.at - 1] === "p";
    return spell(
      parser,
      [parser.expression(), expressionsUntil(parser, "E")],
      precedence,
      ([callee, list]) => (hidesLookup ? parenthesized(callee.text) : callee.text) + parenthesized(list.text),
    );
  },
  conditional: (parser, _symbol, precedence) =>
    spell(
      parser,
      operands(parser, 3),
      precedence,
      ([test, yes, no]) => `${operand(test, precedence - 1)} ? ${yes.text} : ${operand(no, Precedence.assignment)}`,
    ),
  new: allocation,
  delete: (parser, symbol, precedence) =>
    spell(parser, [parser.expression()], precedence, ([pointer]) => `${symbol} ${pointer.text}`),
  cast: (parser, symbol, precedence) =>
    spell(
      parser,
      [parser.type(), parser.expression()],
      precedence,
      ([type, value]) => symbol + parser.angled(type.left) + parenthesized(value.text),
    ),
  "of-type": (parser, symbol, precedence) => keywordOf(parser, symbol, parser.type(), precedence),
  "of-expression": (parser, symbol, precedence) => keywordOf(parser, symbol, parser.expression(), precedence),
};

/** `isGlobal` is for `::new` and `::delete`. */
export function operation(parser: Parser, [symbol, form, precedence]: Operator, isGlobal: boolean): Part {
  return RULES[form](parser, isGlobal && (form === "new" || form === "delete") ? `::${symbol}` : symbol, precedence);
}

/** An expression made of parts. */
export function spell(
  parser: Parser,
  parts: readonly Part[],
  precedence: number,
  write: (parts: readonly Part[]) => string,
): Part {
  return parser.combine(parts, (variant) => ranked(write(variant), precedence));
}

export function expressionsUntil(parser: Parser, end: string): Part {
  return parser.list(parser.listUntil(end, () => parser.expression()));
}

/** Such as `sizeof (T)`. */
export function keywordOf(parser: Parser, keyword: string, argument: Part, precedence: number): Part {
  return spell(parser, [argument], precedence, ([{ text }]) => `${keyword} ${parenthesized(text)}`);
}

function operands(parser: Parser, length: number): Part[] {
  return Array.from({ length }, () => parser.expression());
}

function prefix(parser: Parser, symbol: string, precedence: number): Part {
  return spell(parser, [parser.expression()], precedence, ([value]) => symbol + operand(value, precedence - 1));
}

function binary(parser: Parser, symbol: string, precedence: number): Part {
  const closesTemplate = symbol === ">" || symbol === ">>";
  parser.hasMarks ||= closesTemplate;
  const [leftLimit, rightLimit] =
    precedence === Precedence.assignment ? [Precedence.and, precedence] : [precedence, precedence - 1];
  return spell(parser, operands(parser, 2), precedence, ([left, right]) => {
    const text = `${operand(left, leftLimit)}${symbol === "," ? "" : " "}${symbol} ${operand(right, rightLimit)}`;
    return closesTemplate ? marked(withoutMarks(text)) : text;
  });
}

function allocation(parser: Parser, symbol: string, precedence: number): Part {
  const parts = [expressionsUntil(parser, "_"), parser.type()];
  if (parser.accept("pi")) parts.push(expressionsUntil(parser, "E"));
  else parser.expect("E");
  const listed = ({ text }: Part = NOTHING): string => text && parenthesized(text);
  return spell(
    parser,
    parts,
    precedence,
    ([placement, type, initializers]) => `${symbol}${listed(placement)} ${type.text}${listed(initializers)}`,
  );
}
