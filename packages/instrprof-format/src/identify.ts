import { LLVM_RELEASES, type ReleaseRange, type VersionFacts } from "@profkit/llvm-support";
import { Cursor } from "@profkit/primitives";
import { profileFormatOf } from "./read.js";
import { RELEASE_VERSIONS, RELEASES_BEFORE_13 } from "./versions.js";

const VERSION_END = 16;
const BIG_ENDIAN_FIRST_BYTE = 0xff;

/** The version of a raw or indexed profile, and the releases behind it. It takes 16 bytes, and never throws. */
export function profileVersionOf(bytes: Uint8Array): VersionFacts {
  const format = profileFormatOf(bytes);
  if (format === undefined || format === "text" || bytes.length < VERSION_END) return {};
  const littleEndian = format === "indexed" || bytes[0] !== BIG_ENDIAN_FIRST_BYTE;
  const version = Number(new Cursor(bytes, { littleEndian }).seek(8).u64() & 0xffff_ffffn);
  const releases = [...RELEASES_BEFORE_13, ...RELEASE_VERSIONS].filter((each) => each[format] === version);
  const writers = rangeOf(releases.map(({ release }) => release));
  if (format === "raw") return { version, writers, readers: writers };
  const firstReader = [...RELEASES_BEFORE_13, ...RELEASE_VERSIONS].find(({ indexed }) => indexed >= version);
  return { version, writers, readers: firstReader && version > 0 ? { oldest: firstReader.release } : undefined };
}

function rangeOf(releases: readonly number[]): ReleaseRange | undefined {
  if (releases.length === 0) return undefined;
  const newest = Math.max(...releases);
  return { oldest: Math.min(...releases), newest: newest < LLVM_RELEASES.newest ? newest : undefined };
}
