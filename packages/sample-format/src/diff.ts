import { diffTallies, type ProfileDiff, Tally } from "@profkit/llvm-support";
import { FormatError } from "@profkit/primitives";
import { locationText, SAMPLE_ATTRIBUTES, type SampleProfile, type Samples } from "./model.js";
import { distinctNames, hashText } from "./names.js";

/**
 * The functions that differ, by name. A function counts the samples of its own code, wherever that was inlined or
 * called from, so any two layouts compare. A profile of probes does not compare with one of lines.
 */
export function diffSampleProfiles(older: SampleProfile, newer: SampleProfile): ProfileDiff<string> {
  if (older.probeBased !== newer.probeBased && older.functions.length > 0 && newer.functions.length > 0) {
    throw new FormatError({
      code: "mismatch",
      message: `unlike kinds: the ${older.probeBased ? "old" : "new"} profile counts probes, but the other counts lines`,
      remedy: "Compare builds that both have, or both lack, -fpseudo-probe-for-profiling.",
    });
  }
  const byHash = older.md5Names !== newer.md5Names;
  const diff = diffTallies(tallyOf(older, byHash), tallyOf(newer, byHash));
  if (!byHash || older.md5Names) return diff;
  // Only the old profile has the names.
  const names = new Map(Array.from(distinctNames(older), (name) => [hashText(name), name]));
  const nameOf = (hash: string): string => names.get(hash) ?? hash;
  return { ...diff, changes: diff.changes.map((change) => ({ ...change, subject: nameOf(change.subject) })) };
}

function tallyOf({ functions, md5Names }: SampleProfile, byHash: boolean): Tally<string> {
  const tally = new Tally<string>();
  const add = ({ name, checksum, body, inlinees }: Samples): void => {
    const counts = body.map((sample) => [locationText(sample), sample.count] as const);
    // A caller that is only a step in a context has no samples, and may have no checksum.
    if (counts.length > 0) tally.add(byHash && !md5Names ? hashText(name) : name, name, checksum, counts);
    for (const inlinee of inlinees) if (!(inlinee.attributes & SAMPLE_ATTRIBUTES.duplicatedIntoBase)) add(inlinee);
  };
  for (const samples of functions) add(samples);
  return tally;
}
