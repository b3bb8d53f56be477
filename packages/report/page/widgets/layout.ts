import type { NameIndex } from "../../src/page-data.js";
import { button, type Child, element, withAttributes } from "../dom.js";
import { formatCount } from "../format.js";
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

/** Buttons of which one is pressed, at first the first. */
export function choice<Value>(
  label: string,
  options: Record<string, Value>,
  onChoose: (value: Value) => void,
): HTMLElement {
  const press = (chosen: number): void => {
    for (const [index, option] of buttons.entries()) option.ariaPressed = String(index === chosen);
  };
  const buttons = Object.entries(options).map(([text, value], index) =>
    button(text, () => {
      press(index);
      onChoose(value);
    }),
  );
  press(0);
  return withAttributes(element("div.choice", ...buttons), { role: "group", "aria-label": label });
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

/** The top of a detail pane: a function's whole name, its symbol and some facts. */
export function functionHeading(names: NameList, name: NameIndex, ...facts: Child[]): HTMLElement {
  const symbol = names.symbol(name);
  return element(
    "div.subject",
    element("h3.code", names.full(name)),
    ...[names.file(name), ...facts].map((fact) => fact && element("p.muted", fact)),
    symbol !== "" && element("details", element("summary", "Symbol"), element("p.code", symbol)),
  );
}
