import type { Mover } from "../../src/page-data.js";
import { largestOf } from "../collections.js";
import { type Child, element } from "../dom.js";
import { formatCount, formatShare } from "../format.js";
import type { NameList } from "../names.js";
import { type Column, nameColumn, numberColumn, widthFor } from "../widgets/columns.js";
import { functionHeading, placeLabel, withBar } from "../widgets/layout.js";
import { placeOf } from "./heap-sites.js";
import { growthOf, type Scale } from "./scale.js";

const MEANINGS: Record<Mover["status"], string> = {
  added: "Only the new profile has it.",
  gone: "Only the old profile has it.",
  changed: "Its code changed, so the old profile's counts no longer apply to it.",
  hotter: "Its share of the whole rose.",
  colder: "Its share of the whole fell.",
  grew: "It allocates more.",
  shrank: "It allocates less.",
};

export function moverColumns(movers: readonly Mover[], scales: readonly Scale[], names: NameList): Column<Mover>[] {
  const [first, second] = scales;
  const amount = (title: string, side: "older" | "newer"): Column<Mover> => {
    const largest = largestOf(movers, (mover) => first.of(mover[side]));
    const width = first.byShare ? widthFor(title, largest) : 9;
    return numberColumn(
      title,
      `${title} ${first.title.toLowerCase()}`,
      width,
      (mover) => mover[side][0],
      (count) => first.format(count),
    );
  };
  const status: Column<Mover> = {
    title: "Status",
    hint: "What happened to it",
    width: 8,
    risesFirst: true,
    key: ({ status }) => status,
    cell: ({ status }) => element("div", element(`span.badge.${status}`, status)),
  };
  const verdict: Column<Mover> = {
    title: "Verdict",
    hint: "What clang makes of it, if that changed",
    width: 14,
    key: ({ verdicts }) => verdicts ?? "",
    cell: ({ verdicts }) => element("div", verdicts),
  };
  return [
    nameColumn(
      second ? "Site" : "Function",
      names,
      ({ name }) => name,
      ({ place }) => place && placeLabel(place.file, place.line),
      // A site is a line, with all its instances.
      !second,
    ),
    changeColumn("Change", first, movers),
    status,
    amount("Old", "older"),
    amount("New", "newer"),
    ...(second ? [changeColumn(second.title, second, movers)] : []),
    ...(movers.some(({ verdicts }) => verdicts) ? [verdict] : []),
  ];
}

/** It sorts by the size of a change, up or down. */
function changeColumn(title: string, scale: Scale, movers: readonly Mover[]): Column<Mover> {
  const key = (mover: Mover): number => Math.abs(scale.change(mover));
  const largest = largestOf(movers, key);
  return {
    title,
    hint: scale.byShare
      ? "How far its share moved, in percentage points"
      : `The change in ${scale.title.toLowerCase()}`,
    width: 10,
    key,
    cell(mover: Mover): HTMLElement {
      const change = scale.change(mover);
      return withBar(element(change > 0 ? "div.grew" : "div.shrank", scale.formatChange(change)), key(mover) / largest);
    },
  };
}

export function moverDetail(mover: Mover, scales: readonly Scale[], names: NameList): Child[] {
  const { name, place, status, verdicts } = mover;
  const row = (tag: string, ...cells: string[]): HTMLElement =>
    element("tr", ...cells.map((cell) => element(tag, cell)));
  const rows = scales.flatMap((scale, index) => {
    const [before, after] = [scale.of(mover.older), scale.of(mover.newer)];
    const counts = row(
      "td",
      scale.title,
      formatCount(mover.older[index]),
      formatCount(mover.newer[index]),
      growthOf(before, after),
    );
    const shares = [scale.level(before, "older"), scale.level(after, "newer")].map((share) => formatShare(share));
    return scale.byShare ? [counts, row("td", "Share", ...shares, scale.formatChange(scale.change(mover)))] : [counts];
  });
  const meaning = verdicts ? `Its verdict changed: ${verdicts}.` : MEANINGS[status];
  return [
    functionHeading(names, name, place && placeOf({ ...place, column: 0 }), meaning),
    element("table", row("th", "", "Old", "New", ""), ...rows),
  ];
}
