import { compareU64 } from "@profkit/primitives";
import type { AllocationContext, HeapFrame } from "./contexts.js";
import { type AllocationSite, groupBySite, type SiteOptions, siteOf } from "./sites.js";

/**
 * Groups contexts by the source line that allocates, whatever its template instance, function or column. A frame with
 * no file counts as a line of its function.
 */
export function groupByLine(
  contexts: readonly AllocationContext[],
  { skip }: Pick<SiteOptions, "skip"> = {},
): AllocationSite[] {
  const lines = new Map<string, AllocationSite[]>();
  for (const instance of groupBySite(contexts, { by: "line", skip })) {
    const key = instance.frames.map(lineKeyOf).join();
    if (!lines.get(key)?.push(instance)) lines.set(key, [instance]);
  }
  return Array.from(lines, ([key, instances]) => {
    instances.sort((a, b) => compareU64(b.totals.bytes, a.totals.bytes));
    const ofLine = instances.flatMap((instance) => instance.contexts);
    return { ...siteOf(key, instances[0].frames, ofLine), instances };
  });
}

// Line 0 is code that the compiler made up, which has only its function to go by.
function lineKeyOf({ file, line, guid, lineOffset }: HeapFrame): string {
  return file === undefined || !line ? `${guid.toString(16)}:${lineOffset}` : `${normalPath(file)}:${line}`;
}

/** Units reach one header by different paths, such as `src/../include/a.h`. */
function normalPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]+/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}
