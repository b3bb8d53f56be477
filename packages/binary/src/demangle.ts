import { decodeName, encodeText } from "@profkit/primitives";
import { readItanium } from "./demangle/itanium/symbol.js";
import { attempt, limited, MAX_LENGTH } from "./demangle/reader.js";
import { readRustLegacy } from "./demangle/rust-legacy.js";
import { readRustV0 } from "./demangle/rust-v0.js";

// Mach-O adds an underscore, and the function of one of Apple's blocks has two more.
const PREFIX = /^(_{1,4})Z|^_{1,2}R/;
// Profiles name a local function `file:name` or `file;name`.
const LOCAL_NAME = /^(.*[:;])?(_{1,4}[ZR][^:;]+)$/s;
// What -funique-internal-linkage-names adds to a static function.
const PATH_HASH = /\.__uniq\.\d+/;
const RUST_LEGACY = /^_{1,2}ZN(?=.*17h[0-9a-f]{16}E)/;
const NOT_ASCII = /[^\0-\x7f]/;

/**
 * A C++ (Itanium) or Rust symbol as `llvm-cxxfilt` prints it. Any other name stays exactly as it was, as does one
 * that cannot be read, nests over 512 deep, has or would have over 256 KiB, or takes far more work than any real name.
 */
export function demangleSymbol(symbol: string): string {
  const [prefix, underscores] = PREFIX.exec(symbol) ?? [];
  if (prefix === undefined || symbol.length > MAX_LENGTH) return symbol;
  const mangled = symbol.slice(prefix.length);
  if (underscores === undefined) return attempt(() => readRustV0(mangled)) ?? symbol;
  return attempt(() => asBytes(mangled, (bytes) => readItanium(bytes, underscores.length > 2))) ?? symbol;
}

/**
 * A function's name from a profile, for people. Beyond {@link demangleSymbol}, it keeps a local function's `file:`,
 * spells out Rust's older scheme less its hash, and drops the hash of `-funique-internal-linkage-names`.
 */
export function demangle(name: string): string {
  const plain = name.replace(PATH_HASH, "");
  const [, file = "", symbol] = LOCAL_NAME.exec(plain) ?? [];
  if (symbol === undefined || symbol.length > MAX_LENGTH) return plain;
  const rustPrefix = RUST_LEGACY.exec(symbol)?.[0];
  const rust = rustPrefix && attempt(() => limited(readRustLegacy(symbol.slice(rustPrefix.length))));
  return file + (rust || demangleSymbol(symbol));
}

// The length before an identifier counts bytes, so the reader gets one character for each.
function asBytes(text: string, read: (bytes: string) => string): string {
  const bytes = NOT_ASCII.test(text)
    ? Array.from(encodeText(text), (byte) => String.fromCharCode(byte)).join("")
    : text;
  const result = read(bytes);
  return NOT_ASCII.test(result) ? decodeName(Uint8Array.from(result, (byte) => byte.charCodeAt(0))) : result;
}
