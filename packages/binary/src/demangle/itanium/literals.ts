import { fail } from "../reader.js";
import { lambda } from "./names.js";
import type { Parser } from "./parser.js";
import { named, Part, parenthesized } from "./part.js";

const INTEGER_SUFFIXES: Readonly<Record<string, string | undefined>> = {
  i: "",
  j: "u",
  l: "l",
  m: "ul",
  x: "ll",
  y: "ull",
};

/** How a floating-point type is stored. x87's `long double` stores its leading 1, and is printed a nibble at a time. */
interface FloatLayout {
  readonly exponentBits: number;
  readonly fractionBits: number;
  readonly leadingBits: number;
}

// By the number of hex digits.
const FLOAT_LAYOUTS: Readonly<Record<number, FloatLayout | undefined>> = {
  8: { exponentBits: 8, fractionBits: 23, leadingBits: 0 },
  16: { exponentBits: 11, fractionBits: 52, leadingBits: 0 },
  20: { exponentBits: 15, fractionBits: 60, leadingBits: 4 },
  32: { exponentBits: 15, fractionBits: 112, leadingBits: 0 },
};
const FLOAT_SUFFIXES: Readonly<Record<string, string | undefined>> = { f: "f", d: "", e: "L" };

/** From `L` to `E`: a constant, or the name of a function or an object. */
export function literal(parser: Parser): Part {
  parser.expect("L");
  const value = literalValue(parser);
  parser.expect("E");
  return value;
}

function literalValue(parser: Parser): Part {
  if (parser.accept("_Z")) return parser.encoding();
  if (parser.accept("Dn0") || parser.accept("Dn")) return named("nullptr");
  if (parser.accept("b")) return named(parser.accept("0") ? "false" : parser.accept("1") ? "true" : fail());
  if (parser.accept("Ul")) return parser.wrap("[]", lambda(parser).declarator, "{...}");
  const code = parser.peek();
  if (code === "A") return parser.wrap('"<', parser.type(), '>"');
  const type = parser.type();
  if (code in FLOAT_SUFFIXES) {
    const digits = parser.take(Math.max(0, parser.text.indexOf("E", parser.at) - parser.at));
    return new Part(hexFloat(digits) + FLOAT_SUFFIXES[code]);
  }
  const value = parser.signedDigits();
  if (!/\d/.test(value)) fail();
  if (code in INTEGER_SUFFIXES) return new Part(value + INTEGER_SUFFIXES[code]);
  return parser.derive(type, ({ text }) => new Part(parenthesized(text) + value));
}

/** A value given as the hex digits of its bits, as C's `%a` prints it. */
function hexFloat(digits: string): string {
  const layout = FLOAT_LAYOUTS[digits.length];
  if (!layout || !/^[0-9a-f]+$/.test(digits)) fail();
  const { exponentBits, fractionBits, leadingBits } = layout;
  const field = (from: number, width: number): bigint => BigInt.asUintN(width, BigInt(`0x${digits}`) >> BigInt(from));
  const sign = field(4 * digits.length - 1, 1) ? "-" : "";
  const stored = Number(field(fractionBits + leadingBits, exponentBits));
  const fraction = field(0, fractionBits);
  if (stored === 2 ** exponentBits - 1)
    return sign + (fraction || field(fractionBits, leadingBits) > 8 ? "nan" : "inf");
  const leading = leadingBits ? field(fractionBits, leadingBits) : stored === 0 ? 0n : 1n;
  const bias = 2 ** (exponentBits - 1) - 1 + Math.max(0, leadingBits - 1);
  const exponent = leading || fraction ? Math.max(stored, 1) - bias : 0;
  const width = Math.ceil(fractionBits / 4);
  const places = (fraction << BigInt(4 * width - fractionBits)).toString(16).padStart(width, "0").replace(/0+$/, "");
  return `${sign}0x${leading.toString(16)}${places && `.${places}`}p${exponent < 0 ? "" : "+"}${exponent}`;
}
