import { address, without } from "./address.js";
import { button, element, fill, onKeys, withAttributes } from "./dom.js";
import { Query } from "./query.js";
import { themeButton } from "./theme.js";
import { type Filter, SEARCH_KEY, type View, ZOOM_KEYS } from "./view.js";

const TYPING_PAUSE_MILLISECONDS = 120;

const SEARCH: Filter = {
  keys: [SEARCH_KEY],
  label: () => address.get(SEARCH_KEY) && `Search: ${address.get(SEARCH_KEY)}`,
};

/** Fills the document: a header with the search and the active filters, the notes, and the view. */
export function showView(title: string, notes: readonly string[], view: View): void {
  const render = (): void => {
    const typed = address.get(SEARCH_KEY);
    view.render(typed ? new Query(typed) : undefined);
  };
  const filters = withAttributes(element("div.filters"), { role: "group", "aria-label": "Active filters" });
  const search = searchBox(view);
  const header = element("header", element("h1", title), element("p", view.subtitle), filters, search, themeButton());
  const noteBox = withAttributes(element("div.note", ...notes.map((note) => element("p", note))), { role: "note" });
  document.title = `${title} · profkit`;
  fill(document.body, header, element("main", notes.length > 0 && noteBox, ...view.parts));
  const measureHeader = (): void => document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`);
  const showFilters = (): void => {
    fillWithFilters(filters, [SEARCH, ...view.filters]);
    measureHeader();
  };
  addEventListener("resize", measureHeader);
  address.watch([SEARCH_KEY, ...view.keys], render);
  address.watch(undefined, showFilters);
  measureHeader();
  render();
  showFilters();
}

function fillWithFilters(bar: HTMLElement, filters: readonly Filter[]): void {
  const active = filters.filter((filter) => filter.label());
  const clear = (cleared: readonly Filter[]): void =>
    address.go(without([...cleared.flatMap(({ keys }) => keys), ...ZOOM_KEYS]));
  const hadFocus = bar.contains(document.activeElement);
  const chips = active.map((filter) =>
    withAttributes(
      button(element("span", filter.label()), () => clear([filter])),
      { class: "chip", title: "Clear this filter" },
    ),
  );
  fill(bar, ...chips, active.length > 1 && button("Clear all", () => clear(active)));
  if (hadFocus) (chips.at(0) ?? document.querySelector("input"))?.focus();
}

function searchBox({ searchHint: hint, searchEnds = [] }: View): HTMLElement {
  const box = document.createElement("input");
  let timer = 0;
  const typed = (): string | undefined => box.value.trim() || undefined;
  const apply = (): void => {
    clearTimeout(timer);
    const [before, after] = [address.get(SEARCH_KEY), typed()];
    if (before === after) return;
    // One search is one step back, however many keys it took.
    address[before && after ? "amend" : "go"]({ [SEARCH_KEY]: after, ...without([...ZOOM_KEYS, ...searchEnds]) });
  };
  const goToResults = (): void => {
    apply();
    const grids = [...document.querySelectorAll<HTMLElement>("main [role$=grid]:has([role=gridcell])")];
    const results = grids.find((grid) => grid.checkVisibility());
    results?.focus({ preventScroll: true });
    results?.closest("section")?.scrollIntoView({ block: "nearest" });
  };
  const showSearch = (): void => {
    if (typed() !== address.get(SEARCH_KEY)) box.value = address.get(SEARCH_KEY) ?? "";
  };
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(apply, TYPING_PAUSE_MILLISECONDS);
  });
  onKeys(box, { Enter: goToResults, ArrowDown: goToResults });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === box) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
  address.watch([SEARCH_KEY], showSearch);
  showSearch();
  return withAttributes(box, {
    type: "search",
    placeholder: `${hint} (press /)`,
    "aria-label": hint,
    spellcheck: false,
  });
}
