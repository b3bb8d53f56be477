import type { HeapContext } from "../../src/page-data.js";
import { largestOf, sumOf } from "../collections.js";
import { type Child, element, withAttributes } from "../dom.js";
import { formatCount } from "../format.js";

const CELL_BYTES = 8;
const MAX_BARS = 64;

/** The accesses to each part of some contexts' allocations, if the profile has them. */
export function accessHistogram(contexts: readonly HeapContext[]): Child {
  const histograms = contexts.map(({ histogram = [] }) => histogram);
  const cells = largestOf(histograms, ({ length }) => length);
  const step = Math.ceil(cells / MAX_BARS);
  if (cells === 0) return false;
  const sums = Array.from({ length: Math.ceil(cells / step) }, (_, bar) =>
    sumOf(histograms, (histogram) => sumOf(histogram.slice(bar * step, (bar + 1) * step), Number)),
  );
  const bars = sums.map((sum, bar) => {
    const [from, to] = [bar * step, Math.min((bar + 1) * step, cells)].map((cell) => cell * CELL_BYTES);
    const made = withAttributes(element("i"), { title: `Bytes ${from} to ${to - 1}: ${formatCount(sum)}` });
    made.style.setProperty("--share", sum === 0 ? "0" : `max(2px, ${(100 * sum) / Math.max(...sums)}%)`);
    return made;
  });
  const title = `Accesses by offset, over ${formatCount(cells * CELL_BYTES)} bytes`;
  return element("div", element("h4", title), element("div.histogram", ...bars));
}
