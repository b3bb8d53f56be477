import type { NamedCount, NameIndex } from "../../src/page-data.js";
import { sumOf } from "../collections.js";
import { button, type Child, element, onKeys, withAttributes } from "../dom.js";
import { formatCount, formatShortCount } from "../format.js";
import type { NameList } from "../names.js";

const LIST_STEP = 50;

export type Fact = readonly [label: string, value: string, detail?: string];

/** The headline figures. */
export function tiles(facts: readonly Fact[]): HTMLElement {
  const tile = ([label, value, detail]: Fact): HTMLElement =>
    element("div", element("dt", label), element("dd.value", value), element("dd.muted", detail));
  return element("dl.tiles", ...facts.map(tile));
}

export function panel(title: string, controls: readonly Child[], ...body: Child[]): HTMLElement {
  const heading = element("div.heading", element("h2", title), ...controls);
  return withAttributes(element("section", heading, ...body), { "aria-label": title });
}

export function legend(colors: Record<string, string>): HTMLElement {
  const entries = Object.entries(colors).map(([label, color]) => {
    const swatch = element("i");
    swatch.style.background = `var(--${color})`;
    return element("span", swatch, label);
  });
  return element("div.legend", ...entries);
}

/** Shades the part of an element's width that `share` says. */
export function withBar(target: HTMLElement, share: number): HTMLElement {
  target.classList.add("bar");
  target.style.setProperty("--share", `${100 * (share || 0)}%`);
  return target;
}

/** A line of a ranked list. */
export function barLine(label: string | HTMLElement, figure: string, share: number): HTMLElement {
  return withBar(
    element("div.line", typeof label === "string" ? element("span", label) : label, element("span.figure", figure)),
    share,
  );
}

/** Functions ranked by a count. With `onPress`, each is a button. */
export function functionList(
  title: string,
  entries: readonly NamedCount[],
  names: NameList,
  onPress?: (name: NameIndex) => void,
): Child {
  const total = sumOf(entries, ({ count }) => Number(count));
  const line = ({ name, count }: NamedCount): HTMLElement => {
    const made = barLine(names.label(name), formatShortCount(count), Number(count) / total);
    if (!onPress) return made;
    made.addEventListener("click", () => getSelection()?.isCollapsed === false || onPress(name));
    onKeys(made, { Enter: () => onPress(name) });
    return withAttributes(made, { role: "link", tabindex: 0 });
  };
  const ranked = entries.toSorted((a, b) => Number(b.count) - Number(a.count));
  const list = element("div", element("h4", title), longList(ranked, line, 10));
  return entries.length > 0 && withAttributes(list, { role: "group", "aria-label": title });
}

/** `file:line` without the folder. Where room is short, the file's name gives way and the line stays. */
export function placeLabel(file: string | undefined, line: string): HTMLElement {
  const name = file?.replace(/^.*[/\\]/s, "");
  const label = element("span.place", name && element("span", name), element("span", name ? `:${line}` : line));
  return withAttributes(label, { title: file ? `${file}:${line}` : line });
}

/** A list that makes its lines a few at a time. */
export function longList<Item>(
  items: readonly Item[],
  line: (item: Item) => HTMLElement,
  step: number = LIST_STEP,
): HTMLElement {
  const list = element("div.list");
  let shown = 0;
  const extend = (count: number): void => {
    more.before(...items.slice(shown, shown + count).map(line));
    shown += count;
    more.textContent = `Show more (${formatCount(items.length - shown)} left)`;
    if (shown >= items.length) more.remove();
  };
  const more = list.appendChild(button("", () => extend(Math.min(shown * 2, 2000))));
  extend(step);
  return list;
}

function copyButton(text: string): Child {
  const made = button("Copy", async () => {
    await navigator.clipboard.writeText(text);
    made.textContent = "Copied";
  });
  // A page that is served over plain HTTP has no clipboard.
  return isSecureContext && withAttributes(made, { title: "Copy the whole name" });
}

/** The top of a detail pane: a function's whole name, its symbol and some facts. */
export function functionHeading(names: NameList, name: NameIndex, ...facts: Child[]): HTMLElement {
  const symbol = names.symbol(name);
  return element(
    "div.subject",
    copyButton(names.full(name)),
    element("h3.code", names.full(name)),
    ...[names.file(name), ...facts].map((fact) => fact && element("p.muted", fact)),
    symbol !== "" && element("details", element("summary", "Symbol"), element("p.code", symbol)),
  );
}
