import { fail } from "../reader.js";
import { OPERATORS } from "./operators.js";
import type { Parser, Signature } from "./parser.js";
import { commaList, named, Part, parenthesized } from "./part.js";
import { substitution, withAbiTags } from "./substitutions.js";
import { atDeclaration, parameterDeclaration, templateParameter, withArguments } from "./templates.js";

// An `_` and one digit, `__` and a number and `_`, or a number that ends the symbol.
const DISCRIMINATOR = /_\d|__\d*_|\d+$/y;
const UNNAMEABLE_FORMS = ["cast", "of-type", "conditional"];

/** A name in any scope. `signature` is given for the symbol's own name, and is filled in. */
export function name(parser: Parser, signature?: Signature): Part {
  if (parser.accept("N")) return nestedName(parser, signature);
  if (parser.accept("Z")) return localName(parser, signature);
  const scope = parser.accept("St") ? named("std") : undefined;
  const earlier = parser.peek() === "S" ? substitution(parser) : undefined;
  if (earlier && !earlier.isModule && (scope || parser.peek() !== "I")) fail();
  const isNew = !earlier || earlier.isModule;
  const part = isNew ? unqualifiedName(parser, signature, scope, earlier) : earlier;
  if (parser.peek() !== "I") return part;
  if (isNew) parser.remember(part);
  if (signature) signature.isTemplate = true;
  return withArguments(parser, part, signature !== undefined);
}

/** One name after `scope::`, with its module and ABI tags. */
export function unqualifiedName(parser: Parser, signature?: Signature, scope?: Part, earlierModule?: Part): Part {
  const module = moduleName(parser, earlierModule);
  const isFriend = scope !== undefined && parser.accept("F");
  parser.accept("L");
  let part = bareName(parser, signature, scope);
  if (module) part = named(`${part.text}@${module.text}`, part.className);
  part = withAbiTags(parser, part);
  return scope ? qualified(parser, scope, part, isFriend ? "::friend " : "::") : part;
}

export function qualified(parser: Parser, scope: Part, member: Part, separator = "::"): Part {
  return parser.combine([scope, member], (both) => named(both[0].text + separator + both[1].text, both[1].className));
}

export function moduleName(parser: Parser, earlier?: Part): Part | undefined {
  let module = earlier;
  while (parser.accept("W")) {
    const separator = parser.accept("P") ? ":" : module ? "." : "";
    module = parser.remember(new Part((module?.text ?? "") + separator + parser.identifier()));
    module.isModule = true;
  }
  return module;
}

export function operatorName(parser: Parser, signature?: Signature): Part {
  const code = parser.take(2);
  if (code === "cv") return conversionName(parser, signature);
  if (code === "li") return new Part(`operator"" ${parser.identifier()}`);
  if (/^v\d$/.test(code)) return new Part(`operator ${parser.identifier()}`);
  const [symbol, form] = OPERATORS[code] ?? fail();
  const isNameable = form === "of-expression" ? code === "aw" : !UNNAMEABLE_FORMS.includes(form) && symbol[0] !== ".";
  return isNameable ? named(`operator${/^[a-z]/.test(symbol) ? " " : ""}${symbol}`) : fail();
}

/** What follows `Ul`: a lambda's template parameters, parameters and constraints, and then its number. */
export function lambda(parser: Parser): { readonly declarator: Part; readonly number: string } {
  const { levels, lambdaLevel } = parser;
  const level: Part[] = [];
  parser.lambdaLevel = levels.length;
  parser.levels = atDeclaration(parser) ? [...levels, level] : [...levels];
  const declarations: Part[] = [];
  while (atDeclaration(parser)) declarations.push(parameterDeclaration(parser, level));
  let head = declarations.length > 0 ? parser.angled(commaList(declarations)) : "";
  if (parser.accept("Q")) head += ` requires ${parser.constraint().text} `;
  const parameters: Part[] = [];
  if (!parser.accept("v")) {
    do parameters.push(parser.type());
    while (parser.peek() !== "E" && parser.peek() !== "Q");
  }
  const tail = parser.accept("Q") ? ` requires ${parser.constraint().text}` : "";
  parser.expect("E");
  parser.levels = levels;
  parser.lambdaLevel = lambdaLevel;
  const declarator = parser.combine(parameters, (all) => new Part(head + parenthesized(commaList(all)) + tail));
  return { declarator, number: sequenceNumber(parser) };
}

export function decltype(parser: Parser): Part {
  parser.at += 2;
  const expression = parser.expression();
  parser.expect("E");
  return parser.derive(expression, ({ text }) => new Part(`decltype${parenthesized(text)}`));
}

export function atDecltype(parser: Parser): boolean {
  return parser.peek() === "D" && (parser.peek(1) === "t" || parser.peek(1) === "T");
}

function nestedName(parser: Parser, signature?: Signature): Part {
  const hasExplicitThis = parser.accept("H");
  const qualifiers = parser.qualifiers() + (parser.accept("O") ? " &&" : parser.accept("R") ? " &" : "");
  if (signature) {
    signature.hasExplicitThis = hasExplicitThis;
    signature.qualifiers = qualifiers;
  }
  let prefix: Part | undefined;
  let endsInArguments = false;
  const remembered = parser.substitutions.length;
  while (!parser.accept("E")) {
    const code = parser.peek();
    if (code === "I" && endsInArguments) fail();
    endsInArguments = code === "I";
    if (code === "I") prefix = withArguments(parser, prefix ?? fail(), signature !== undefined);
    else if (code === "T") prefix = prefix ? fail() : templateParameter(parser);
    else if (atDecltype(parser)) prefix = prefix ? fail() : decltype(parser);
    else {
      const earlier = code !== "S" ? undefined : parser.accept("St") ? named("std") : substitution(parser);
      if (earlier && !earlier.isModule) {
        prefix = prefix ? fail() : earlier;
        continue;
      }
      prefix = unqualifiedName(parser, signature, prefix, earlier);
    }
    parser.remember(prefix);
    // This ends the name of a member whose initializer holds a lambda.
    parser.accept("M");
  }
  if (signature) signature.isTemplate = endsInArguments;
  // Only prefixes can be substituted, not the whole name.
  if (!prefix || parser.substitutions.length === remembered) fail();
  parser.substitutions.pop();
  return prefix;
}

function localName(parser: Parser, signature?: Signature): Part {
  const owner = parser.encoding();
  parser.expect("E");
  let entity: Part;
  if (parser.accept("s")) entity = new Part("string literal");
  else {
    if (parser.accept("d")) sequenceNumber(parser);
    const { levels } = parser;
    parser.levels = [];
    entity = parser.name(signature);
    if (!signature) parser.levels = levels;
  }
  DISCRIMINATOR.lastIndex = parser.at;
  if (DISCRIMINATOR.test(parser.text)) parser.at = DISCRIMINATOR.lastIndex;
  return parser.combine([owner, entity], (both) => new Part(`${both[0].text}::${both[1].text}`));
}

function bareName(parser: Parser, signature: Signature | undefined, scope: Part | undefined): Part {
  if (parser.atDigit()) return named(parser.identifier());
  if (parser.accept("U")) return unnamedType(parser, signature);
  if (parser.accept("DC")) return new Part(`[${parser.listUntil("E", () => parser.identifier()).join(", ")}]`);
  const code = parser.peek();
  if (code !== "C" && code !== "D") return operatorName(parser, signature);
  parser.at++;
  const isInherited = code === "C" && parser.accept("I");
  if (!scope || !(code === "C" ? "12345" : "01245").includes(parser.next())) fail();
  if (isInherited) parser.name(signature);
  if (signature) signature.hasNoReturnType = true;
  return new Part((code === "D" ? "~" : "") + scope.className);
}

function unnamedType(parser: Parser, signature?: Signature): Part {
  if (signature) parser.levels = [];
  if (parser.accept("t")) return new Part(`'unnamed${sequenceNumber(parser)}'`);
  if (parser.accept("l")) {
    const { declarator, number } = lambda(parser);
    return parser.wrap(`'lambda${number}'`, declarator);
  }
  parser.expect("b");
  sequenceNumber(parser);
  return named("'block-literal'");
}

function conversionName(parser: Parser, signature?: Signature): Part {
  const { conversion, takesArguments } = parser;
  parser.conversion = signature ?? conversion;
  parser.takesArguments = false;
  const type = parser.type();
  parser.conversion = conversion;
  parser.takesArguments = takesArguments;
  if (signature) signature.hasNoReturnType = true;
  return parser.wrap("operator ", type);
}

function sequenceNumber(parser: Parser): string {
  const number = parser.digits();
  parser.expect("_");
  return number;
}
