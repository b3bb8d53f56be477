import { diffTallies, type ProfileDiff, Tally } from "@profkit/llvm-support";
import { FormatError } from "@profkit/primitives";
import { profileKindOf } from "../flags.js";
import type { InstrProfile } from "../profile.js";
import { type CompareOptions, comparableRecords } from "./comparable.js";

// Clang 22 cuts front-end hashes to this many bits, which is no change of the function.
const FRONT_END_HASH_BITS = 60;

/** The functions that differ, by name. A function's count is the sum of its counters. Unlike kinds are refused. */
export function diffProfiles(
  older: InstrProfile,
  newer: InstrProfile,
  options: CompareOptions = {},
): ProfileDiff<string> {
  const [oldKind, newKind] = [profileKindOf(older.flags), profileKindOf(newer.flags)];
  if (oldKind !== newKind) {
    throw new FormatError({
      code: "mismatch",
      message: `unlike kinds: the old profile is ${oldKind}, but the new one is ${newKind}`,
      remedy: "Their counters mean different things. Compare builds with the same instrumentation flags.",
    });
  }
  return diffTallies(tallyOf(older, options), tallyOf(newer, options));
}

function tallyOf(profile: InstrProfile, options: CompareOptions): Tally<string> {
  const tally = new Tally<string>();
  for (const { name, nameHash, hash, counters } of comparableRecords(profile, options)) {
    const comparableHash = profile.flags.ir ? hash : BigInt.asUintN(FRONT_END_HASH_BITS, hash);
    tally.add(`${name}\0${nameHash}`, name, comparableHash, counters.entries());
  }
  return tally;
}
