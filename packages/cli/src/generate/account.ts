// What is said of how much of an input went into the profiles.
import { type BinaryUsage, type RecordingUsage, usageOfBinary } from "@profkit/sample-profile";
import { note } from "../terminal/messages.js";
import { counted, formatCount, formatShare } from "../terminal/text.js";

const KINDS = {
  branches: "branch records",
  stacks: "branch records with stacks",
  addresses: "addresses only, so counts are estimates",
};
const UNSURE_STACK = "in a prologue or epilogue, where the stack is unsure";
const INCOMPLETE = "without the branch records or stack that the others have";

export function noteOneBinary(usage: RecordingUsage, binary: BinaryUsage): void {
  const { kind, total, incomplete } = usage;
  const { used, outside } = usageOfBinary(usage, binary);
  note(
    `used ${formatCount(used)} of ${counted(total, "sample")} (${formatShare(used / total)}): ${KINDS[kind]}`,
    unlessNone(outside, "in other files or the kernel"),
    unlessNone(binary.unsureStack, UNSURE_STACK),
    unlessNone(incomplete, INCOMPLETE),
  );
}

export function noteBinaries(usage: RecordingUsage, binaries: readonly (BinaryUsage & { path: string })[]): void {
  const { kind, total, elsewhere, incomplete } = usage;
  const share = (count: number): string => `${formatShare(count / total).padStart(6)} (${formatCount(count)})`;
  note(
    `${counted(total, "sample")}: ${KINDS[kind]}`,
    ...binaries.map(({ path, running }) => `${share(running)} in ${path}`),
    `${share(elsewhere)} in none of them`,
    unlessNone(
      binaries.reduce((sum, { unsureStack }) => sum + unsureStack, 0),
      `left out: ${UNSURE_STACK}`,
    ),
    unlessNone(incomplete, `left out: ${INCOMPLETE}`),
  );
}

export function noteRanges(ranges: number, usedRanges: number): void {
  note(`used ${formatCount(usedRanges)} of ${counted(ranges, "sampled range")}`);
}

function unlessNone(count: number, text: string): string | undefined {
  return count > 0 ? `${formatCount(count)} ${text}` : undefined;
}
