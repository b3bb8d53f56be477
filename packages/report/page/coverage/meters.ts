import type { Tally } from "@profkit/coverage";
import type { ListedFile, SiteData } from "../../src/coverage/site-data.js";
import { element } from "../dom.js";
import { formatCount, formatShare } from "../format.js";
import { type Measure, tallyOf } from "./file-tree.js";

type Watermarks = SiteData["watermarks"];

export const MEASURES = {
  lines: { title: "Lines", hint: "The lines of code that ran" },
  changed: { title: "Changed", hint: "The changed lines of code that ran" },
  functions: { title: "Functions", hint: "The functions that ran; a template counts once" },
  regions: { title: "Regions", hint: "The stretches of code with a count of their own that ran" },
  branches: { title: "Branches", hint: "The outcomes of conditions, true and false, that occurred" },
  mcdc: { title: "MC/DC", hint: "The conditions that were shown to decide an outcome alone" },
  instantiations: { title: "Instantiations", hint: "The functions that ran, with each instantiation of a template" },
} as const satisfies Record<Measure, object>;

/** Those that the files have anything of. */
export function measuresOf(files: readonly ListedFile[]): Measure[] {
  const totalOf = (measure: Measure): number => tallyOf(files, measure).total;
  return (Object.keys(MEASURES) as Measure[]).filter(
    (measure) => measure === "lines" || totalOf(measure) > (measure === "instantiations" ? totalOf("functions") : 0),
  );
}

export function shareOf({ covered, total }: Tally): string {
  return total === 0 ? "–" : formatShare(covered, total);
}

export function fractionOf({ covered, total }: Tally): string {
  return `${formatCount(covered)} of ${formatCount(total)}`;
}

export function meter({ covered, total }: Tally, [low, high]: Watermarks): HTMLElement {
  const percent = (100 * covered) / total;
  const made = element(
    total === 0 ? "span" : `span.meter.${percent >= high ? "high" : percent < low ? "low" : "middle"}`,
  );
  made.style.setProperty("--share", `${percent || 0}%`);
  return made;
}

/** The headline figures of some files. */
export function meterTiles(files: readonly ListedFile[], watermarks: Watermarks): HTMLElement {
  const tile = (measure: Measure): HTMLElement => {
    const tally = tallyOf(files, measure);
    const made = element(
      "div",
      element("dt", MEASURES[measure].title),
      element("dd.value", shareOf(tally)),
      element("dd.muted", fractionOf(tally)),
      element("dd.gauge", meter(tally, watermarks)),
    );
    made.title = MEASURES[measure].hint;
    return made;
  };
  return element("dl.tiles", ...measuresOf(files).map(tile));
}
