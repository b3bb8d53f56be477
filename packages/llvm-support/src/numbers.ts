import { encodeText } from "@profkit/primitives";
import { withKernel } from "./support-kernel.js";

/**
 * A number of at most 64 bits as LLVM's readers take it, or undefined. All of the text must be digits: no sign or
 * space. With radix 0, a prefix chooses the base: `0x` or `0X`, `0b` or `0B`, and `0o` or a bare `0` for octal.
 */
export function parseUnsigned(text: string | Uint8Array, radix: 0 | 2 | 8 | 10 | 16): bigint | undefined {
  const bytes = encodeText(text);
  return withKernel((kernel) => {
    const start = kernel.put(bytes);
    if (!kernel.exports.parseUnsigned(start, start + bytes.length, radix)) return undefined;
    return BigInt.asUintN(64, kernel.exports.parsedValue());
  });
}
