import { fail } from "../reader.js";
import { atDecltype, decltype, name } from "./names.js";
import type { Parser } from "./parser.js";
import { adjoin, commaList, expansionOf, NOTHING, named, Part, parenthesized, shaped } from "./part.js";
import { substitution } from "./substitutions.js";
import { templateParameter, withAnyArguments, withArguments } from "./templates.js";

type Table = Readonly<Record<string, string | undefined>>;

const BUILTIN_TYPES: Table = {
  v: "void",
  w: "wchar_t",
  b: "bool",
  c: "char",
  a: "signed char",
  h: "unsigned char",
  s: "short",
  t: "unsigned short",
  i: "int",
  j: "unsigned int",
  l: "long",
  m: "unsigned long",
  x: "long long",
  y: "unsigned long long",
  n: "__int128",
  o: "unsigned __int128",
  f: "float",
  d: "double",
  e: "long double",
  g: "__float128",
  z: "...",
};

// These follow a `D`.
const LATER_BUILTIN_TYPES: Table = {
  d: "decimal64",
  e: "decimal128",
  f: "decimal32",
  h: "half",
  i: "char32_t",
  s: "char16_t",
  u: "char8_t",
  a: "auto",
  c: "decltype(auto)",
  n: "std::nullptr_t",
};

const FIXED_POINT_SIZES: Table = {
  s: "short ",
  t: "unsigned short ",
  i: "",
  j: "unsigned ",
  l: "long ",
  m: "unsigned long ",
};
const ELABORATIONS: Table = { s: "struct ", u: "union ", e: "enum " };
const FUNCTION_START = /r?V?K?(F|D[oOwx])/y;
const OBJC_PROTOCOL = /^objcproto\d+(.+)/;

export function type(parser: Parser): Part {
  const code = parser.peek();
  const builtin = BUILTIN_TYPES[code];
  if (builtin) {
    parser.at++;
    return named(builtin);
  }
  if (code === "S" && parser.peek(1) !== "t") return substitutedType(parser);
  return (code === "D" && laterBuiltinType(parser)) || parser.remember(compoundType(parser, code));
}

function substitutedType(parser: Parser): Part {
  const start = parser.at;
  const earlier = substitution(parser);
  if (earlier.isModule) {
    parser.at = start;
    return parser.remember(name(parser));
  }
  return parser.takesArguments && parser.peek() === "I" ? parser.remember(withArguments(parser, earlier)) : earlier;
}

function laterBuiltinType(parser: Parser): Part | undefined {
  const builtin = LATER_BUILTIN_TYPES[parser.peek(1)];
  if (builtin) {
    parser.at += 2;
    return named(builtin);
  }
  if (parser.accept("DF16b")) return named("std::bfloat16_t");
  if (parser.accept("DF")) return named(`_Float${dimension(parser).text}`);
  if (parser.accept("Dk")) return parser.wrap("", parser.name(), " auto");
  if (parser.accept("DK")) return parser.wrap("", parser.name(), " decltype(auto)");
  const saturation = parser.accept("DS") ? "_Sat " : "";
  const kind = parser.accept("DA") ? "_Accum" : parser.accept("DR") ? "_Fract" : undefined;
  if (kind) return named(saturation + (FIXED_POINT_SIZES[parser.next()] ?? fail()) + kind);
  return saturation ? fail() : undefined;
}

function compoundType(parser: Parser, code: string): Part {
  switch (code) {
    case "N":
      return name(parser);
    case "r":
    case "V":
    case "K":
    case "F":
      return atFunctionType(parser) ? functionType(parser) : qualifiedType(parser);
    case "U":
      return qualifiedType(parser);
    case "P":
      parser.at++;
      return parser.derive(parser.type(), pointerTo);
    case "R":
    case "O":
      parser.at++;
      return parser.derive(parser.type(), (target) => referenceTo(target, code === "R" ? "&" : "&&"));
    case "C":
    case "G":
      parser.at++;
      return parser.wrap("", parser.type(), code === "C" ? " complex" : " imaginary");
    case "M":
      parser.at++;
      return parser.combine([parser.type(), parser.type()], memberPointer);
    case "A":
      parser.at++;
      return parser.combine([dimension(parser), parser.type()], arrayOf);
    case "T":
      return dependentType(parser);
    case "D":
      return laterCompoundType(parser);
    case "u":
      return vendorType(parser);
    default:
      return name(parser);
  }
}

function laterCompoundType(parser: Parser): Part {
  if (atDecltype(parser)) return decltype(parser);
  if (parser.accept("Dp")) return expansionOf(parser.type());
  if (parser.accept("DB")) return parser.wrap("_BitInt(", dimension(parser), ")");
  if (parser.accept("DU")) return parser.wrap("unsigned _BitInt(", dimension(parser), ")");
  if (!parser.accept("Dv")) return functionType(parser);
  const size = dimension(parser);
  const element = parser.accept("p") ? named("pixel") : parser.type();
  return parser.combine([element, size], (both) => new Part(`${both[0].text} vector[${both[1].text}]`));
}

function dependentType(parser: Parser): Part {
  const keyword = ELABORATIONS[parser.peek(1)];
  if (keyword) {
    parser.at += 2;
    return parser.wrap(keyword, parser.name());
  }
  const parameter = templateParameter(parser);
  return parser.takesArguments && parser.peek() === "I" ? withArguments(parser, parser.remember(parameter)) : parameter;
}

/** A compiler's own type, or its own function of types such as `__remove_cvref(T)`. */
function vendorType(parser: Parser): Part {
  parser.expect("u");
  const identifier = parser.identifier();
  if (!parser.accept("I")) return named(identifier);
  return parser.wrap(`${identifier}(`, parser.list(parser.listUntil("E", () => parser.type())), ")");
}

function qualifiedType(parser: Parser): Part {
  if (parser.accept("U")) {
    const identifier = parser.identifier();
    const protocol = OBJC_PROTOCOL.exec(identifier)?.[1];
    const suffix = protocol ? `<${protocol}>` : ` ${withAnyArguments(parser, named(identifier)).text}`;
    return parser.wrap("", parser.nested(qualifiedType), suffix);
  }
  const qualifiers = parser.qualifiers();
  if (qualifiers === "") return parser.type();
  return parser.derive(parser.type(), ({ left, right, shape }) => shaped(left + qualifiers, right, shape));
}

function atFunctionType(parser: Parser): boolean {
  FUNCTION_START.lastIndex = parser.at;
  return FUNCTION_START.test(parser.text);
}

function functionType(parser: Parser): Part {
  let qualifiers = parser.qualifiers();
  const exceptions = exceptionSpecification(parser);
  // `transaction_safe` and `extern "C"` are not shown.
  parser.accept("Dx");
  parser.expect("F");
  parser.accept("Y");
  const parts = [parser.type()];
  while (!parser.accept("E")) {
    if (parser.peek(1) === "E" && "RO".includes(parser.peek())) qualifiers += parser.next() === "R" ? " &" : " &&";
    else if (!parser.accept("v")) parts.push(parser.type());
  }
  return parser.combine([...parts, exceptions], (all) => {
    const { left, right } = all[0];
    const parameters = parenthesized(commaList(all.slice(1, -1)));
    return shaped(`${left} `, parameters + right + qualifiers + all[all.length - 1].text, "function");
  });
}

function exceptionSpecification(parser: Parser): Part {
  if (parser.accept("Do")) return new Part(" noexcept");
  if (parser.accept("Dw")) return parser.wrap(" throw(", parser.list(parser.listUntil("E", () => parser.type())), ")");
  if (!parser.accept("DO")) return NOTHING;
  const condition = parser.expression();
  parser.expect("E");
  return parser.derive(condition, ({ text }) => new Part(` noexcept${parenthesized(text)}`));
}

/** A number, an expression or nothing, and then `_`. */
function dimension(parser: Parser): Part {
  const size = parser.atDigit() || parser.peek() === "_" ? new Part(parser.digits()) : parser.expression();
  parser.expect("_");
  return size;
}

function arrayOf([size, element]: readonly Part[]): Part {
  return shaped(element.left, adjoin(` [${size.text}]`, element.right), "array");
}

function pointerTo(target: Part): Part {
  // Objective-C spells a pointer to any object `id`.
  if (target.className === "" && target.left.startsWith("objc_object<"))
    return new Part(target.left.replace("objc_object", "id"));
  return indirect(target, "*");
}

function referenceTo(target: Part, sign: string): Part {
  const reference = { to: target.reference?.to ?? target, sign: target.reference?.sign === "&" ? "&" : sign };
  const part = indirect(reference.to, reference.sign);
  part.reference = reference;
  return part;
}

function indirect({ left, right, shape }: Part, sign: string): Part {
  return shape ? new Part(`${left}${shape === "array" ? " " : ""}(${sign}`, `)${right}`) : new Part(left + sign, right);
}

function memberPointer([owner, { left, right, shape }]: readonly Part[]): Part {
  return new Part(`${left}${shape ? "(" : " "}${owner.text}::*`, shape ? `)${right}` : right);
}
