import { type HeapFrame, listContexts } from "@profkit/memprof-format";
import { withInput } from "@profkit/primitives";
import { openEach } from "../job/binaries.js";
import { type BuildOptions, type Findings, type Fit, fitOf } from "../job/fit.js";
import type { LabelledInput } from "../job/job.js";
import { placedFunctions, placeKey } from "../job/source-places.js";
import { frameName } from "./frame-text.js";
import type { HeapReadOptions } from "./heap-binaries.js";
import { loadHeap } from "./load.js";

const NO_NEW_FUNCTIONS =
  "A heap profile has only the functions that allocate or call one that does, so new ones cannot be told.";
const UNNAMED =
  "Without the profiled binaries, a function that is gone shows as a hash, and is not found under a new name.";

/**
 * clang finds each frame by its function, its line within that, and its column. A context applies if all its frames are
 * still there, and is otherwise charged to the innermost function that lacks one.
 */
export function checkHeap(input: LabelledInput, options: BuildOptions & HeapReadOptions): Fit {
  const { profile } = loadHeap(input, options);
  const build = placedFunctions(openEach(options.binary, options), { withColumns: true }, options);
  const isLost = ({ guid, lineOffset, column }: HeapFrame): boolean =>
    !build.get(guid)?.places.has(placeKey(lineOffset, column));
  const lost = new Map<bigint, { frame: HeapFrame; weight: bigint }>();
  let totalWeight = 0n;
  for (const { frames, totals } of withInput(input.label, () => listContexts(profile))) {
    totalWeight += totals.bytes;
    for (const [index, frame] of frames.filter(isLost).entries()) {
      const weight = (lost.get(frame.guid)?.weight ?? 0n) + (index === 0 ? totals.bytes : 0n);
      lost.set(frame.guid, { frame, weight });
    }
  }
  const stale: Findings["stale"] = Array.from(lost, ([guid, { frame, weight }]) => ({
    name: build.get(guid)?.name ?? frame.name ?? frameName(frame),
    status: build.has(guid) ? "changed" : "gone",
    weight,
  }));
  const profiled = new Set(profile.frames.guid);
  const hasUnnamed = [...lost].some(([guid, { frame }]) => !build.has(guid) && frame.name === undefined);
  return fitOf({
    kind: "heap",
    unit: "bytes",
    totalWeight,
    functions: profiled.size,
    stale,
    unprofiled: [...build].flatMap(([guid, { name }]) => (profiled.has(guid) ? [] : { name })),
    listsAll: false,
    causes: [],
    unknown: hasUnnamed ? [NO_NEW_FUNCTIONS, UNNAMED] : [NO_NEW_FUNCTIONS],
  });
}
