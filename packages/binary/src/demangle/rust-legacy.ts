import { fail, Reader } from "./reader.js";

const ESCAPES: Readonly<Record<string, string | undefined>> = {
  SP: "@",
  BP: "*",
  RF: "&",
  LT: "<",
  GT: ">",
  LP: "(",
  RP: ")",
  C: ",",
};

/** Reads what follows `_ZN` in rustc's older scheme: C++'s nested names, with escapes, and a hash that is left out. */
export function readRustLegacy(mangled: string): string {
  const reader = new Reader(mangled);
  const path = reader.listUntil("E", () => reader.take(Number(reader.digits()) || fail()));
  const suffix = mangled.slice(reader.at);
  if (!/^h[0-9a-f]{16}$/.test(path.pop() ?? "") || path.length === 0 || !/^($|\.)/.test(suffix)) fail();
  return path.map(unescaped).join("::") + (suffix && ` (${suffix})`);
}

function unescaped(identifier: string): string {
  return identifier
    .replace(/^_\$/, "$")
    .replaceAll("..", "::")
    .replace(/\$(?:u([0-9a-f]{2,5})|([A-Z]{1,2}))\$/g, (whole, hex, code) =>
      hex ? String.fromCodePoint(Number.parseInt(hex, 16)) : (ESCAPES[code] ?? whole),
    );
}
