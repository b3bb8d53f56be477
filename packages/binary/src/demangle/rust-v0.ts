// https://doc.rust-lang.org/rustc/symbol-mangling/v0.html
import { decodePunycode } from "./punycode.js";
import { fail, limited, Reader } from "./reader.js";

const BASIC_TYPES: Readonly<Record<string, string | undefined>> = {
  a: "i8",
  b: "bool",
  c: "char",
  d: "f64",
  e: "str",
  f: "f32",
  h: "u8",
  i: "isize",
  j: "usize",
  l: "i32",
  m: "u32",
  n: "i128",
  o: "u128",
  p: "_",
  s: "i16",
  t: "u16",
  u: "()",
  v: "...",
  x: "i64",
  y: "u64",
  z: "!",
};
const NAMESPACES: Readonly<Record<string, string | undefined>> = { C: "closure", S: "shim" };
const CHARACTER_ESCAPES: Readonly<Record<number, string | undefined>> = {
  9: "\\t",
  10: "\\n",
  13: "\\r",
  39: "\\'",
  92: "\\\\",
};
const BASE_62 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LETTERS = 26;
const CHARACTERS_A_STEP = 16;

/** Reads what follows `_R`. */
export function readRustV0(mangled: string): string {
  const [, name, suffix] = /^(\w*)(\..*)?$/s.exec(mangled) ?? fail();
  const reader = new SymbolReader(name);
  const path = reader.path("::");
  // The crate that instantiated a generic function is not shown.
  if (!reader.atEnd) reader.path("");
  if (!reader.atEnd) fail();
  return suffix ? `${path} (${suffix})` : path;
}

class SymbolReader extends Reader {
  private boundLifetimes = 0;

  /** `beforeArguments` is `::` in an expression, and nothing in a type. */
  path(beforeArguments: string): string {
    return limited(this.nested(() => this.pathOfKind(this.next(), beforeArguments)));
  }

  private pathOfKind(kind: string, beforeArguments: string): string {
    if (kind === "B") return this.earlier(() => this.path(beforeArguments));
    if (kind === "N") return this.member(this.next(), this.path(beforeArguments));
    if (kind === "I") return `${this.path(beforeArguments)}${beforeArguments}<${this.genericArguments().join(", ")}>`;
    if (kind === "Y") return `<${this.type()} as ${this.path("")}>`;
    this.tagged("s");
    if (kind === "C") return this.identifier();
    if (kind !== "M" && kind !== "X") fail();
    // Where an `impl` block stands is not shown.
    this.path("");
    return kind === "M" ? `<${this.type()}>` : `<${this.type()} as ${this.path("")}>`;
  }

  private member(namespace: string, parent: string): string {
    const number = this.tagged("s");
    const name = this.identifier();
    if (/[a-z]/.test(namespace)) return name ? `${parent}::${name}` : parent;
    if (!/[A-Z]/.test(namespace)) fail();
    return `${parent}::{${NAMESPACES[namespace] ?? namespace}${name && `:${name}`}#${number}}`;
  }

  private genericArguments(): string[] {
    return this.items(() => {
      if (this.accept("L")) return this.lifetime(this.base62());
      return this.accept("K") ? this.constant() : this.type();
    });
  }

  private type(): string {
    const kind = this.next();
    return BASIC_TYPES[kind] ?? limited(this.nested(() => this.typeOfKind(kind)));
  }

  private typeOfKind(kind: string): string {
    switch (kind) {
      case "A":
        return `[${this.type()}; ${this.constant()}]`;
      case "S":
        return `[${this.type()}]`;
      case "T": {
        const types = this.items(() => this.type());
        return `(${types.join(", ")}${types.length === 1 ? "," : ""})`;
      }
      case "R":
      case "Q": {
        const lifetime = this.accept("L") ? this.base62() : 0;
        return `&${lifetime ? `${this.lifetime(lifetime)} ` : ""}${kind === "Q" ? "mut " : ""}${this.type()}`;
      }
      case "P":
        return `*const ${this.type()}`;
      case "O":
        return `*mut ${this.type()}`;
      case "F":
        return this.withBinder(() => this.signature());
      case "D": {
        const bounds = this.withBinder(() => this.items(() => this.traitBound()).join(" + "));
        this.expect("L");
        const lifetime = this.base62();
        return `dyn ${bounds}${lifetime ? ` + ${this.lifetime(lifetime)}` : ""}`;
      }
      case "B":
        return this.earlier(() => this.type());
      default:
        return this.pathOfKind(kind, "");
    }
  }

  private signature(): string {
    const unsafe = this.accept("U") ? "unsafe " : "";
    const abi = this.accept("K") ? `extern "${this.accept("C") ? "C" : this.identifier().replaceAll("_", "-")}" ` : "";
    const parameters = this.items(() => this.type()).join(", ");
    return `${unsafe}${abi}fn(${parameters})${this.accept("u") ? "" : ` -> ${this.type()}`}`;
  }

  private traitBound(): string {
    const trait = this.path("");
    let bindings = "";
    while (this.accept("p")) bindings = limited(`${bindings}, ${this.identifier()} = ${this.type()}`);
    if (bindings === "") return trait;
    return trait.endsWith(">") ? `${trait.slice(0, -1)}${bindings}>` : `${trait}<${bindings.slice(2)}>`;
  }

  private withBinder(read: () => string): string {
    const length = this.tagged("G");
    if (length > this.text.length) fail();
    this.spend(length);
    this.boundLifetimes += length;
    const lifetimes = Array.from({ length }, (_, index) => this.lifetime(length - index));
    const text = read();
    this.boundLifetimes -= length;
    return length > 0 ? `for<${lifetimes.join(", ")}> ${text}` : text;
  }

  /** Index 1 is the lifetime that was bound last. */
  private lifetime(index: number): string {
    if (index === 0) return "'_";
    const level = this.boundLifetimes - index;
    if (level < 0) fail();
    return level < LETTERS ? `'${BASE_62[10 + level]}` : `'z${level - LETTERS + 1}`;
  }

  private constant(): string {
    const kind = this.next();
    if (kind === "B") return this.earlier(() => this.constant());
    if (kind === "p") return "_";
    const type = BASIC_TYPES[kind] ?? fail();
    const sign = type[0] === "i" && this.accept("n") ? "-" : "";
    const hex = this.takeUntil("_");
    if (!/^(0|[1-9a-f][0-9a-f]*)$/.test(hex)) fail();
    if (/^[iu]/.test(type)) return sign + (hex.length > 16 ? `0x${hex}` : BigInt(`0x${hex}`));
    const code = Number.parseInt(hex, 16);
    if (type === "bool") return ["false", "true"][code] ?? fail();
    if (type !== "char" || hex.length > 6) fail();
    return `'${CHARACTER_ESCAPES[code] ?? (code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : `\\u{${hex}}`)}'`;
  }

  private identifier(): string {
    const isPunycode = this.accept("u");
    const length = this.accept("0") ? 0 : Number(this.digits()) || fail();
    this.accept("_");
    if (!isPunycode) return this.take(length);
    // Decoding inserts each character among the others.
    this.spend((length / CHARACTERS_A_STEP) ** 2);
    return decodePunycode(this.take(length));
  }

  /** Items up to an `E`, whose lengths together stay within the limit. */
  private items(read: () => string): string[] {
    let all = "";
    return this.listUntil("E", () => {
      const item = read();
      all = limited(all + item);
      return item;
    });
  }

  /** Reads again what stands at an earlier offset. */
  private earlier(read: () => string): string {
    const start = this.at - 1;
    const offset = this.base62();
    const { at } = this;
    this.at = offset < start ? offset : fail();
    const text = this.nested(read);
    this.spend((this.at - offset) / CHARACTERS_A_STEP);
    this.at = at;
    return text;
  }

  /** 0 if the tag is absent, and otherwise one more than the number after it. */
  private tagged(tag: string): number {
    return this.accept(tag) ? this.base62() + 1 : 0;
  }

  // Only a crate's hash passes 2^53, and it is not shown.
  private base62(): number {
    const digits = this.takeUntil("_");
    let value = 0;
    for (const digit of digits) value = 62 * value + BASE_62.indexOf(digit);
    return digits === "" ? 0 : value + 1;
  }
}
