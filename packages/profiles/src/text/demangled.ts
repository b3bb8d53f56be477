import { demangleSymbol } from "@profkit/binary/demangle";
import { decodeName } from "@profkit/primitives";
import { type Content, chunksOf } from "./content.js";

const MANGLED = /(?<![\w$])_{1,2}[ZR][\w$.]+/g;
const NEWLINE = 0x0a;

/** Text with each mangled name replaced, as if it were piped through llvm-cxxfilt. `escape` is applied to those names. */
export function* demangled(content: Content, escapeName: (name: string) => string): Generator<string> {
  const replaced = (text: string): string => text.replace(MANGLED, (name) => escapeName(demangleSymbol(name)));
  // A chunk may end inside a name.
  let rest = "";
  for (const chunk of chunksOf(content)) {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (end > 0) yield replaced(rest + decodeName(chunk.subarray(0, end)));
    rest = (end > 0 ? "" : rest) + decodeName(chunk.subarray(end));
  }
  yield replaced(rest);
}
