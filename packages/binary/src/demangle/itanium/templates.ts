import { fail } from "../reader.js";
import type { Parser } from "./parser.js";
import { commaList, NOTHING, named, Part, varying } from "./part.js";

const DECLARATION_CODES = ["Ty", "Tk", "Tn", "Tt", "Tp"];

/** `T_`, `T0_`, or with a level `TL0__`. */
export function templateParameter(parser: Parser): Part {
  const start = parser.at;
  parser.expect("T");
  const level = parser.accept("L") ? ordinal(parser) || fail() : 0;
  const index = ordinal(parser);
  // A constraint's levels include enclosing templates whose arguments the name does not give.
  if (parser.inConstraint) return named(parser.text.slice(start, parser.at - 1));
  const { conversion } = parser;
  if (conversion && level === 0) {
    conversion.looksAhead = true;
    return conversion.laterArguments ? (conversion.laterArguments[index] ?? fail()) : NOTHING;
  }
  const argument = parser.levels[level]?.[index];
  if (argument) return argument;
  if (level !== parser.lambdaLevel || level > parser.levels.length) fail();
  parser.levels[level] ??= [];
  return named("auto");
}

/** `name<arguments>`. Those of the symbol's own name are what its template parameters then stand for. */
export function withArguments(parser: Parser, name: Part, areOwn = false): Part {
  parser.expect("I");
  const own: Part[] = [];
  if (areOwn) parser.levels = [own];
  const parts: Part[] = [];
  while (!parser.accept("E")) {
    // llvm-cxxfilt does not expand a pack that comes with its declaration: it prints all of it, and then `...`.
    const isDeclared = atDeclaration(parser);
    const argument = templateArgument(parser);
    const pack = isDeclared ? undefined : argument.elements;
    parts.push(argument);
    if (areOwn) own.push(pack ? varying(pack[0] ?? NOTHING, pack) : argument);
    if (parser.accept("Q")) parser.constraint();
  }
  return parser.combine([name, parser.list(parts)], (both) =>
    named(both[0].text + parser.angled(both[1].text), both[0].className),
  );
}

export function withAnyArguments(parser: Parser, name: Part): Part {
  return parser.peek() === "I" ? withArguments(parser, name) : name;
}

export function templateArgument(parser: Parser): Part {
  // A parameter's declaration only tells overloads apart.
  while (atDeclaration(parser)) parameterDeclaration(parser, []);
  if (parser.accept("J")) return parser.nested(argumentPack);
  let argument: Part;
  if (parser.accept("X")) argument = parser.expression();
  else if (parser.accept("LZ")) argument = parser.encoding();
  else return parser.peek() === "L" ? parser.literal() : parser.type();
  parser.expect("E");
  return argument;
}

export function atDeclaration(parser: Parser): boolean {
  return parser.peek() === "T" && DECLARATION_CODES.includes(parser.peekCode());
}

/** Such as `typename $T`, with the name on the right. Parameters have no names in a symbol, so these are made up. */
export function parameterDeclaration(parser: Parser, level: Part[]): Part {
  const invent = (prefix: string): string => {
    const count = parser.inventedNames[prefix] ?? 0;
    parser.inventedNames[prefix] = count + 1;
    const name = count === 0 ? prefix : prefix + (count - 1);
    level.push(named(name));
    return name;
  };
  return parser.nested(() => {
    if (parser.accept("Ty")) return new Part("typename ", invent("$T"));
    if (parser.accept("Tk")) return new Part(`${parser.constraint("name").text} `, invent("$T"));
    if (parser.accept("Tt")) return templateTemplateParameter(parser, invent("$TT"));
    if (parser.accept("Tn")) {
      const name = invent("$N");
      const { left, right } = parser.type();
      return new Part(right === "" ? `${left} ` : left, name + right);
    }
    parser.expect("Tp");
    const { left, right } = parameterDeclaration(parser, level);
    return new Part(`${left}...`, right);
  });
}

function templateTemplateParameter(parser: Parser, name: string): Part {
  const { levels } = parser;
  const level: Part[] = [];
  parser.levels = [...levels, level];
  let requires = "";
  const declarations = parser.listUntil("E", () => {
    const declaration = parameterDeclaration(parser, level);
    if (parser.accept("Q")) requires = ` requires ${parser.constraint().text}`;
    return declaration;
  });
  parser.levels = levels;
  return new Part(`template${parser.angled(commaList(declarations))} typename `, name + requires);
}

function argumentPack(parser: Parser): Part {
  const elements = parser.listUntil("E", templateArgument);
  const pack = parser.list(elements);
  pack.elements = elements;
  return pack;
}

/** `_` is 0, `0_` is 1, and so on. */
function ordinal(parser: Parser): number {
  const digits = parser.digits();
  parser.expect("_");
  return digits === "" ? 0 : Number(digits) + 1;
}
