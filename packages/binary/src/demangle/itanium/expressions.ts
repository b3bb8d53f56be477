import { fail } from "../reader.js";
import { expressionsUntil, keywordOf, operation, spell } from "./operations.js";
import { OPERATORS } from "./operators.js";
import type { Parser } from "./parser.js";
import { expansionOf, NOTHING, named, operand, Part, Precedence, parenthesized, withoutMarks } from "./part.js";
import { templateArgument, templateParameter } from "./templates.js";
import { unresolvedName } from "./unresolved-names.js";

const { primary, postfix, unary, cast } = Precedence;
const DESIGNATOR_CODES = ["di", "dx", "dX"];

// The expressions that are no operator's, by their code, which has been read.
const RULES: Readonly<Record<string, ((parser: Parser) => Part) | undefined>> = {
  cv: conversion,
  il: (parser) => parser.wrap("{", initializers(parser), "}"),
  tl: typedInitializers,
  mc: memberPointerConversion,
  so: subobject,
  sp: (parser) => expansionOf(parser.expression()),
  sZ: (parser) =>
    parser.peek() === "T"
      ? new Part(`sizeof...${parenthesized(expansionOf(templateParameter(parser)).text)}`)
      : keywordOf(parser, "sizeof...", parser.expression(), primary),
  sP: (parser) => keywordOf(parser, "sizeof...", parser.list(parser.listUntil("E", templateArgument)), primary),
  tr: () => named("throw"),
  tw: (parser) => parser.wrap("throw ", parser.expression()),
  rq: (parser) => requirements(parser, ""),
  rQ: (parser) => requirements(parser, parser.list(parser.listUntil("_", () => parser.type())).text),
  fp: (parser) => (parser.accept("T") ? named("this") : functionParameter(parser)),
  fl: (parser) => fold(parser, "left", false),
  fr: (parser) => fold(parser, "right", false),
  fR: (parser) => fold(parser, "right", true),
  fL: (parser) => {
    if (parser.digits() === "") return fold(parser, "left", true);
    parser.expect("p");
    return functionParameter(parser);
  },
};

export function expression(parser: Parser): Part {
  const isGlobal = parser.accept("gs");
  const code = parser.peekCode();
  if (code[0] === "L") return parser.literal();
  if (code[0] === "T") return templateParameter(parser);
  if (parser.accept("u")) return vendorExpression(parser);
  const operator = OPERATORS[code];
  const rule = RULES[code];
  if (operator || rule) parser.at += code.length;
  if (operator) return operation(parser, operator, isGlobal);
  return rule ? rule(parser) : unresolvedName(parser, isGlobal);
}

function conversion(parser: Parser): Part {
  const { takesArguments } = parser;
  parser.takesArguments = false;
  const type = parser.type();
  parser.takesArguments = takesArguments;
  const values = parser.accept("_") ? expressionsUntil(parser, "E") : parser.list([parser.expression()]);
  return spell(parser, [type, values], cast, bothInParentheses);
}

function memberPointerConversion(parser: Parser): Part {
  const parts = [parser.type(), parser.expression()];
  parser.signedDigits();
  parser.expect("E");
  return spell(parser, parts, unary, bothInParentheses);
}

function bothInParentheses([type, value]: readonly Part[]): string {
  return parenthesized(type.text) + parenthesized(value.text);
}

function subobject(parser: Parser): Part {
  const parts = [parser.type(), parser.expression()];
  const offset = parser.signedDigits() || "0";
  // Which members of unions lead there, and whether it is one past the end, are not shown.
  while (parser.accept("_")) parser.digits();
  parser.accept("p");
  parser.expect("E");
  return spell(parser, parts, primary, ([type, whole]) => `${whole.text}.<${type.text} at offset ${offset}>`);
}

function vendorExpression(parser: Parser): Part {
  const callee = parser.identifier();
  let parts: Part[];
  if (callee === "__uuidof" && parser.accept("t")) parts = [parser.type()];
  else if (callee === "__uuidof" && parser.accept("z")) parts = [parser.expression()];
  else parts = parser.listUntil("E", templateArgument);
  return spell(parser, [parser.list(parts)], postfix, ([{ text }]) => callee + parenthesized(text));
}

function functionParameter(parser: Parser): Part {
  parser.qualifiers();
  const number = parser.digits();
  parser.expect("_");
  return named(`fp${number}`);
}

function fold(parser: Parser, direction: "left" | "right", hasStart: boolean): Part {
  const [symbol, form] = OPERATORS[parser.take(2)] ?? fail();
  if (form !== "binary" && !(form === "member" && symbol.endsWith("*"))) fail();
  const parts = hasStart ? [parser.expression(), parser.expression()] : [parser.expression()];
  const [pattern, start] = direction === "left" ? parts.reverse() : parts;
  const terms = [parenthesized(expansionOf(pattern).text), "...", ...(start ? [operand(start, cast)] : [])];
  return new Part(parenthesized((direction === "left" ? terms.reverse() : terms).join(` ${symbol} `)));
}

function typedInitializers(parser: Parser): Part {
  const type = parser.type();
  const start = parser.at;
  const values = initializers(parser);
  const text = type.shape === "array" && type.left === "char" && stringOf(parser.text.slice(start, parser.at - 1));
  if (text) return new Part(text);
  return spell(parser, [type, values], primary, (both) => `${both[0].text}{${both[1].text}}`);
}

const ESCAPES = '\x07a\bb\ff\nn\rr\tt\vv""\\\\';

/** The string literal for mangled characters, if they all are plain constants. */
function stringOf(mangled: string): string | undefined {
  if (!/^(L[a-y]\d{1,3}E)*$/.test(mangled)) return undefined;
  let text = "";
  let endsInNumber = false;
  for (const code of (mangled.match(/\d+/g) ?? []).map(Number)) {
    if (code > 0xff) return undefined;
    const character = String.fromCharCode(code);
    // A digit would continue the number before it.
    if (endsInNumber && /[\da-f]/i.test(character)) text += '""';
    const escapeAt = ESCAPES.indexOf(character);
    endsInNumber = escapeAt % 2 !== 0 && (code < 0x20 || code === 0x7f);
    if (escapeAt % 2 === 0) text += `\\${ESCAPES[escapeAt + 1]}`;
    else text += endsInNumber ? `\\${code > 7 ? "x" : ""}${code.toString(16).toUpperCase()}` : character;
  }
  return `"${text}"`;
}

function initializers(parser: Parser): Part {
  return parser.list(parser.listUntil("E", initializer));
}

function initializer(parser: Parser): Part {
  let designators = "";
  while (DESIGNATOR_CODES.includes(parser.peekCode())) {
    if (parser.accept("di")) designators += `.${parser.identifier()}`;
    else if (parser.take(2) === "dx") designators += `[${parser.expression().text}]`;
    else designators += `[${parser.expression().text} ... ${parser.expression().text}]`;
  }
  return designators === "" ? parser.expression() : parser.wrap(`${designators} = `, parser.expression());
}

function requirements(parser: Parser, parameters: string): Part {
  const head = parameters && ` ${parenthesized(parameters)}`;
  const body = parser.listUntil("E", requirement);
  return spell(
    parser,
    body,
    primary,
    (all) => `requires${head} {${withoutMarks(all.map(({ text }) => text).join(""))} }`,
  );
}

function requirement(parser: Parser): Part {
  if (parser.accept("T")) return parser.wrap(" typename ", parser.type(), ";");
  if (parser.accept("Q")) return parser.wrap(" requires ", parser.expression(), ";");
  parser.expect("X");
  const value = parser.expression();
  const noexcept = parser.accept("N") ? " noexcept" : "";
  const result = parser.accept("R") ? parser.wrap(" -> ", parser.name()) : NOTHING;
  const demands = noexcept + result.text;
  return demands === "" ? parser.wrap(" ", value, ";") : parser.wrap(" {", value, `}${demands};`);
}
