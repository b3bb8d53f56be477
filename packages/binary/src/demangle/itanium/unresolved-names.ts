import { atDecltype, decltype, operatorName, qualified } from "./names.js";
import type { Parser } from "./parser.js";
import { named, type Part } from "./part.js";
import { substitution } from "./substitutions.js";
import { templateParameter, withAnyArguments } from "./templates.js";

/** A name in an expression, which depends on template arguments and so was never looked up. */
export function unresolvedName(parser: Parser, isGlobal: boolean): Part {
  const prefix = isGlobal ? "::" : "";
  if (!parser.accept("sr")) return parser.wrap(prefix, lastName(parser));
  const hasLevels = parser.accept("N") || parser.atDigit();
  let scope = parser.atDigit()
    ? parser.wrap(prefix, simpleName(parser))
    : withAnyArguments(parser, unresolvedType(parser));
  while (hasLevels && !parser.accept("E")) scope = qualified(parser, scope, simpleName(parser));
  return qualified(parser, scope, lastName(parser));
}

function lastName(parser: Parser): Part {
  if (parser.atDigit()) return simpleName(parser);
  if (parser.accept("dn")) return parser.wrap("~", parser.atDigit() ? simpleName(parser) : unresolvedType(parser));
  parser.accept("on");
  return withAnyArguments(parser, operatorName(parser));
}

function simpleName(parser: Parser): Part {
  return withAnyArguments(parser, named(parser.identifier()));
}

function unresolvedType(parser: Parser): Part {
  if (parser.peek() === "T") return parser.remember(templateParameter(parser));
  return atDecltype(parser) ? parser.remember(decltype(parser)) : substitution(parser);
}
