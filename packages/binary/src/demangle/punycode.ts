import { fail } from "./reader.js";

// The parameters of RFC 3492.
const [BASE, T_MIN, T_MAX, SKEW, DAMP, INITIAL_BIAS, INITIAL_CODE] = [36, 1, 26, 38, 700, 72, 0x80];
const DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789";
const MAX_CODE_POINT = 0x10_ffff;

/** Decodes a Rust identifier that is not ASCII. Rust writes `_` for Punycode's `-`. */
export function decodePunycode(encoded: string): string {
  const delimiter = encoded.lastIndexOf("_");
  const characters = [...encoded.slice(0, Math.max(delimiter, 0))];
  let [code, index, bias] = [INITIAL_CODE, 0, INITIAL_BIAS];
  for (let at = delimiter + 1, damp = DAMP; at < encoded.length; damp = 2) {
    let delta = 0;
    for (let weight = 1, k = BASE; ; k += BASE) {
      const digit = DIGITS.indexOf(encoded[at++] ?? fail());
      if (digit < 0) fail();
      delta += digit * weight;
      const threshold = Math.min(Math.max(k - bias, T_MIN), T_MAX);
      if (digit < threshold) break;
      weight *= BASE - threshold;
    }
    const length = characters.length + 1;
    code += Math.floor((index + delta) / length);
    if (!(code <= MAX_CODE_POINT)) fail();
    index = (index + delta) % length;
    characters.splice(index++, 0, String.fromCodePoint(code));
    bias = adapt(Math.floor(delta / damp), length);
  }
  return characters.join("");
}

function adapt(damped: number, length: number): number {
  let delta = damped + Math.floor(damped / length);
  let bias = 0;
  for (; delta > ((BASE - T_MIN) * T_MAX) / 2; bias += BASE) delta = Math.floor(delta / (BASE - T_MIN));
  return bias + Math.floor(((BASE - T_MIN + 1) * delta) / (delta + SKEW));
}
