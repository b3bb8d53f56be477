import type { CorrelatedColumns, RawHeader } from "@profkit/instrprof-format";
import type { CorrelationWarning } from "./warnings.js";

const TIMESTAMP_ALIGNMENT = 8;

/** How many of a profile's counters belong to none of the functions, and so would be lost. */
export function countUnclaimed(functions: CorrelatedColumns, header: RawHeader, paddingBytes: number): number {
  const { byteCoverage, temporal } = header.flags;
  const counterSize = byteCoverage ? 1 : 8;
  const alignment = temporal ? TIMESTAMP_ALIGNMENT : counterSize;
  let claimed = header.claimedCounterBytes ?? 0;
  const { counterCounts } = functions;
  for (let row = 0; row < counterCounts.length; row++) {
    claimed += Math.ceil((counterCounts[row] * counterSize) / alignment) * alignment;
  }
  return Math.max(header.counterByteLength - paddingBytes - claimed, 0) / counterSize;
}

/** Says what a profile holds that the functions do not account for. */
export function* lossWarnings(
  functions: CorrelatedColumns,
  header: RawHeader,
  paddingBytes: number,
): Generator<CorrelationWarning> {
  const unclaimed = countUnclaimed(functions, header, paddingBytes);
  if (unclaimed > terminateHelperCounters(header)) {
    const total = header.counterByteLength / (header.flags.byteCoverage ? 1 : 8);
    yield {
      code: "unclaimed-counters",
      message: `no function is described for ${unclaimed} of the ${total} counters, which are left out`,
      remedy: "Compile every file with the same correlation flags. Debug-info correlation misses nodebug functions.",
    };
  }
  if (
    header.counterOnly &&
    header.bitmapByteLength > paddingBytes &&
    functions.bitmapByteLengths.every((byteLength) => byteLength === 0)
  ) {
    yield {
      code: "bitmaps-lost",
      message: "the MC/DC bitmaps are left out: debug info describes them only from LLVM 23 on",
      remedy: "Compile with `-mllvm -profile-correlate=binary` to keep them.",
    };
  }
}

// Most C++ programs have `__clang_call_terminate`, which is given one counter and no debug info.
function terminateHelperCounters({ flags }: RawHeader): number {
  if (!flags.temporal) return 1;
  return flags.byteCoverage ? 2 * TIMESTAMP_ALIGNMENT : 2;
}
