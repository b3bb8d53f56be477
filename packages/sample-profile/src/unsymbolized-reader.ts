import type { ProfiledBinary } from "./binary/profiled-binary.js";
import { PLAIN_CONTEXTS, type ProfileOptions } from "./generate/options.js";
import { type GeneratedProfile, makeProfile, nothingDescribed } from "./make-profile.js";
import { OPEN_END } from "./recording/source.js";
import { parseUnsymbolized, type UnsymbolizedOptions } from "./recording/unsymbolized.js";

const LF = 0x0a;

/**
 * Makes a profile from the counts of ranges and branches that `llvm-profgen --skip-symbolization` writes. Without
 * `steps`, contexts stay as the file has them.
 */
export function readUnsymbolizedProfile(
  bytes: Uint8Array,
  binary: ProfiledBinary,
  options: UnsymbolizedOptions = {},
  steps: ProfileOptions = PLAIN_CONTEXTS,
): GeneratedProfile & { readonly ranges: number; readonly usedRanges: number } {
  const { traffic, ranges, usedRanges } = parseUnsymbolized(bytes, binary.parts, options);
  const made = makeProfile(binary.parts, traffic, steps);
  if (!made) throw nothingDescribed(binary.parts);
  const warnings = bytes.at(-1) === LF ? made.warnings : [OPEN_END, ...made.warnings];
  return { ...made, warnings, ranges, usedRanges };
}
