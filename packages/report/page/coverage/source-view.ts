import type { LineRange } from "@profkit/coverage";
import { partitionPoint } from "@profkit/primitives";
import { address } from "../address.js";
import { groupBy } from "../collections.js";
import { button, element, withAttributes } from "../dom.js";
import { formatCount } from "../format.js";
import { FileFunctions } from "./functions.js";
import { Listing } from "./listing.js";
import { type FileContext, SourceRows } from "./source-rows.js";
import { type Stops, stopFrom, stopsOf } from "./stops.js";

const MAP_STEPS = 400;

/** A file's source with its counts, the selected lines, and the ways to the next line that did not run. */
export class SourceView {
  readonly functions: FileFunctions;
  readonly element: HTMLElement;
  readonly jumps: HTMLElement;
  readonly missedLines: number;
  private readonly listing: Listing;
  private readonly stops: readonly Stops[];

  constructor(context: FileContext) {
    const { file } = context;
    const { only, excluded, changed } = file.header;
    const rows = new SourceRows(context, file.whole);
    const isShown = (line: number): boolean => !only || isIn(only, line);
    const beyond = rows.counts.counted.filter((line) => line > file.text.lineCount);
    const lines = [...Array.from({ length: file.text.lineCount }, (_, at) => at + 1), ...beyond].filter(isShown);
    const templates = groupBy(
      file.groups.filter(([{ view }]) => view),
      ([{ line }]) => line,
    );
    this.functions = new FileFunctions(context);
    this.listing = new Listing(file.text, lines, (line) => {
      const row = rows.row(
        line,
        lineLink(line),
        templates.get(line)?.map((group) => this.functions.opener(group)),
      );
      row.classList.toggle("selected", isIn(selection(), line));
      row.classList.toggle("changed", isIn(changed, line));
      row.classList.toggle("excluded", isIn(excluded, line));
      return row;
    });
    this.stops = stopsOf(file, rows.counts, isShown);
    this.missedLines = lines.filter((line) => rows.counts.stateOf(line) === "missed").length;
    this.jumps = element("div.jumps", ...this.stops.map((stops) => this.jumpButtons(stops)));
    this.element = element("div.source-view", this.listing.element, this.map());
  }

  /** Marks the lines that the address names, and brings the first into the window. */
  showSelection(): void {
    const ranges = selection();
    const first = ranges[0] && this.listing.reach(ranges[0].first);
    for (const [line, row] of this.listing.rows()) row.classList.toggle("selected", isIn(ranges, line));
    if (first && !this.element.querySelector(".number-of-line:focus")) first.scrollIntoView({ block: "center" });
  }

  /** A key goes to the next stop of its kind, and with Shift to the one before. `p` is Shift and `n`. */
  press(key: string): boolean {
    const stops = this.stops.find((one) => one.key === (key === "p" ? "n" : key.toLowerCase()));
    if (stops) this.jump(stops, key === stops.key ? 1 : -1);
    return stops !== undefined;
  }

  private jump(stops: Stops, direction: 1 | -1): void {
    const line = stopFrom(stops, this.currentLine(), direction);
    if (line !== undefined) this.goTo(line);
  }

  private goTo(line: number): void {
    this.element.querySelector<HTMLElement>(":focus")?.blur();
    if (address.get("line") === String(line)) this.showSelection();
    else address.amend({ line: String(line) });
  }

  /** The selected line or, once the reader has scrolled away from it, the one above the window. */
  private currentLine(): number {
    const top = this.jumps.getBoundingClientRect().bottom;
    const inWindow = [...this.listing.rows()].filter(([, row]) => {
      const box = row.getBoundingClientRect();
      return box.bottom > top && box.top < innerHeight;
    });
    const selected = selection()[0]?.first;
    return inWindow.some(([line]) => line === selected) ? selected : (inWindow[0]?.[0] ?? 1) - 1;
  }

  private jumpButtons(stops: Stops): HTMLElement {
    const { title, key, kind, lines } = stops;
    const label = element(
      "span",
      element(`i.${kind}`),
      `${title} `,
      element("b", formatCount(lines.length)),
      element("kbd.hint", key),
    );
    const [back, on] = [button("↑", () => this.jump(stops, -1)), button(label, () => this.jump(stops, 1))];
    withAttributes(on, { title: `Go to the next such place (${key})` });
    withAttributes(back, { title: `Go to the one before (Shift+${key})`, "aria-label": `${title}: previous` });
    const group = element("div.choice", on, back);
    group.hidden = lines.length === 0 && kind !== "missed";
    for (const one of [on, back]) one.toggleAttribute("disabled", lines.length === 0);
    return group;
  }

  /** A strip that shows where in the file the stops lie. */
  private map(): HTMLElement {
    const { lines } = this.listing;
    const stepOf = (line: number): number =>
      Math.floor((MAP_STEPS * partitionPoint(lines.length, (at) => lines[at] < line)) / lines.length);
    const ticks = this.stops.toReversed().flatMap(({ kind, lines: stops }) =>
      Array.from(groupBy(stops, stepOf), ([step, [line]]) => {
        const tick = withAttributes(element(`i.${kind}`), { title: `Line ${line}` });
        tick.style.top = `${(100 * step) / MAP_STEPS}%`;
        tick.addEventListener("click", () => this.goTo(line));
        return tick;
      }),
    );
    return withAttributes(element("div.map", ...ticks), { "aria-hidden": true });
  }
}

function isIn(ranges: readonly LineRange[], line: number): boolean {
  return ranges.some(({ first, last }) => first <= line && line <= last);
}

/** No range, or one. */
function selection(): LineRange[] {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(address.get("line") ?? "") ?? [];
  return first ? [{ first: Number(first), last: Number(last) }] : [];
}

/** With Shift, a click selects from the selected line to this one. */
function lineLink(line: number): HTMLElement {
  const link = withAttributes(element("a", String(line)), { href: address.link({ line: String(line) }), tabindex: -1 });
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    link.focus();
    const other = (event.shiftKey && selection()[0]?.first) || line;
    address.amend({ line: other === line ? String(line) : `${Math.min(line, other)}-${Math.max(line, other)}` });
  });
  return link;
}
