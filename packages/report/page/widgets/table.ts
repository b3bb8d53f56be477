import { address, without } from "../address.js";
import { type Child, element, fill, onKeys, withAttributes } from "../dom.js";
import { counted, formatCount } from "../format.js";
import { SEARCH_KEY, ZOOM_KEYS } from "../view.js";
import { slugOf } from "./choice.js";
import type { Column } from "./columns.js";
import { TableHead } from "./table-head.js";
import { type Line, linesOf, pathTo } from "./table-rows.js";

const ROW_PIXELS = 27;
// Browsers cap an element's height, Firefox at 17 million pixels.
const MAX_SCROLL_PIXELS = 8_000_000;

export interface TableOptions<Row> {
  /** What one row is, as a noun. It is also the selection's key in the address. */
  readonly noun: string;
  readonly columns: readonly Column<Row>[];
  /** The title of the column to sort by at first. */
  readonly sortBy: string;
  /** How many rows the page was not given. */
  readonly unlisted?: number;
  /** Stands for a row in the address. */
  id(row: Row): string;
  /** Fills the pane beside the table. */
  detail?(row: Row): Child[];
  children?(row: Row): readonly Row[];
  startsOpen?(row: Row): boolean;
  onSelect?(row: Row | undefined): void;
  /** What a click or Enter does on a row without children, besides selecting it. */
  onEnter?(row: Row): void;
}

/** A sortable table of any length. Only the rows in view exist, in a window that stays put while a spacer scrolls. */
export class Table<Row> {
  readonly element: HTMLElement;
  /** For a panel's heading: how many rows there are, and in a narrow window the menu of columns. */
  readonly controls: readonly HTMLElement[];
  private readonly status = withAttributes(element("span.muted"), { role: "status" });
  private readonly grid = element("div.grid");
  private readonly body = withAttributes(element("div"), { role: "rowgroup" });
  private readonly spacer = element("div.spacer");
  private readonly pane = withAttributes(element("aside"), { tabindex: 0 });
  private readonly head: TableHead<Row>;
  private readonly key: string;
  private readonly opened = new Map<string, boolean>();
  private roots: readonly Row[] = [];
  private lines: readonly Line<Row>[] = [];
  private selected = 0;
  private visibleRows = 1;
  private drawnFirst?: number;
  private drawnSize = "";

  constructor(private readonly options: TableOptions<Row>) {
    const { columns, noun, sortBy, detail, children } = options;
    this.key = slugOf(noun);
    this.head = new TableHead(columns, sortBy, `${this.key}-order`);
    this.controls = [this.status, this.head.menu];
    fill(this.grid, element("div.window", this.head.element, this.body), this.spacer);
    withAttributes(this.grid, { role: children ? "treegrid" : "grid", tabindex: 0, "aria-label": `${noun}s` });
    this.pane.ariaLabel = `The selected ${noun}`;
    this.element = element("div.browser", this.grid, detail && this.pane);
    this.element.style.setProperty("--row", `${ROW_PIXELS}px`);
    this.grid.addEventListener("scroll", () => this.draw());
    this.listenToKeys();
    address.watch([this.key], () => this.idOf(this.selected) === address.get(this.key) || this.arrange());
    address.watch([`${this.key}-order`], () => {
      this.arrange();
      this.scrollTo(0);
    });
    new ResizeObserver(() => requestAnimationFrame(() => this.size === this.drawnSize || this.fit())).observe(
      this.grid,
    );
  }

  /** Shows `rows`, which a search or a filter has left of `total`. `count` is their number, if a row is a folder. */
  show(rows: readonly Row[], total: number, count: number = rows.length): void {
    const { noun, unlisted = 0 } = this.options;
    const whole = counted(total, unlisted > 0 ? `listed ${noun}` : noun);
    const rest = unlisted > 0 ? `, and ${formatCount(unlisted)} more` : "";
    this.status.textContent = `${count === total ? "" : `${formatCount(count)} of `}${whole}${rest}`;
    this.roots = rows;
    this.grid.scrollTop = 0;
    this.arrange();
  }

  /** Selects a row for the reader. If it is hidden, that ends the search and the `filters`. */
  goTo(id: string, filters: readonly string[] = []): void {
    const isListed = this.pathTo(id).length > 0;
    address.go({ [this.key]: id, ...(isListed ? {} : without([SEARCH_KEY, ...filters, ...ZOOM_KEYS])) });
    this.focus();
  }

  focus(): void {
    this.grid.focus({ preventScroll: true });
    this.bringIntoWindow();
  }

  /** Forgets which rows the reader has opened or closed. */
  resetOpened(): void {
    this.opened.clear();
  }

  private listenToKeys(): void {
    const move = (index: number): void => {
      this.choose(index);
      this.bringIntoWindow();
    };
    const line = (): Line<Row> | undefined => this.lines[this.selected];
    const parent = (): number => this.lines.indexOf(line()?.parent ?? this.lines[this.selected]);
    onKeys(this.grid, {
      ArrowDown: () => move(this.selected + 1),
      ArrowUp: () => move(this.selected - 1),
      PageDown: () => move(this.selected + this.visibleRows),
      PageUp: () => move(this.selected - this.visibleRows),
      Home: () => move(0),
      End: () => move(this.lines.length),
      ArrowRight: () => line()?.isOpen === false && this.enter(this.selected),
      ArrowLeft: () => (line()?.isOpen ? this.enter(this.selected) : move(parent())),
      Enter: () => line() && this.enter(this.selected),
    });
  }

  private readonly childrenOf = (row: Row): readonly Row[] => this.options.children?.(row) ?? [];

  private idOf(index: number): string | undefined {
    return this.lines[index] && this.options.id(this.lines[index].row);
  }

  private pathTo(id: string | undefined): Row[] {
    return id === undefined ? [] : pathTo(this.roots, this.childrenOf, (row) => this.options.id(row) === id);
  }

  /** Puts the rows in order, and selects the one that the address names or else the first. */
  private arrange(): void {
    const { id, startsOpen } = this.options;
    const path = this.pathTo(address.get(this.key));
    for (const row of path.slice(0, -1)) this.opened.set(id(row), true);
    this.lines = linesOf(this.roots, {
      childrenOf: this.childrenOf,
      isOpen: (row) => this.opened.get(id(row)) ?? startsOpen?.(row) ?? false,
      sorted: (rows) => this.head.sorted(rows),
    });
    this.selected = Math.max(
      this.lines.findIndex(({ row }) => row === path.at(-1)),
      0,
    );
    this.grid.ariaRowCount = String(this.lines.length + 1);
    this.element.style.setProperty("--lines", String(this.lines.length));
    this.fit();
    this.select(this.selected);
  }

  private enter(index: number): void {
    const { row, isOpen } = this.lines[index];
    this.choose(index);
    if (isOpen === undefined) {
      this.options.onEnter?.(row);
    } else {
      this.opened.set(this.options.id(row), !isOpen);
      this.arrange();
    }
  }

  private get size(): string {
    return `${this.grid.clientWidth} ${this.grid.clientHeight}`;
  }

  private fit(): void {
    const { grid, head, spacer } = this;
    const hiddenBefore = head.hidden.length;
    this.drawnSize = this.size;
    // The spacer is one character wide.
    grid.style.setProperty("--columns", head.fit(grid.clientWidth, spacer.getBoundingClientRect().width));
    this.visibleRows = Math.max(Math.floor(grid.clientHeight / ROW_PIXELS) - 1, 1);
    spacer.style.height = `${Math.max(this.lines.length - this.visibleRows, 0) * this.pixelsPerRow}px`;
    this.drawnFirst = undefined;
    this.draw();
    if (head.hidden.length !== hiddenBefore) this.fillPane();
  }

  private get pixelsPerRow(): number {
    return Math.min(ROW_PIXELS, MAX_SCROLL_PIXELS / this.lines.length);
  }

  private get firstVisible(): number {
    return Math.round(this.grid.scrollTop / this.pixelsPerRow);
  }

  private scrollTo(first: number): void {
    this.grid.scrollTop = first * this.pixelsPerRow;
    this.draw();
  }

  private bringIntoWindow(): void {
    this.body.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }

  private choose(index: number): void {
    this.select(Math.max(0, Math.min(index, this.lines.length - 1)));
    address.amend({ [this.key]: this.idOf(this.selected) });
  }

  private select(index: number): void {
    this.selected = index;
    this.scrollTo(Math.min(index, Math.max(this.firstVisible, index - this.visibleRows + 1)));
    this.fillPane();
    this.options.onSelect?.(this.lines[index]?.row);
  }

  private fillPane(): void {
    const { detail } = this.options;
    const row = this.lines[this.selected]?.row;
    if (!detail || row === undefined) return void fill(this.pane);
    const [heading, ...rest] = detail(row);
    const figures = this.head.hidden.map((column) =>
      element("div", element("span.muted", column.title), column.cell(row)),
    );
    fill(this.pane, heading, figures.length > 0 && element("div.figures", ...figures), ...rest).scrollTop = 0;
  }

  /** Rows are made anew only when others come into view, so that text that the reader has selected stays so. */
  private draw(): void {
    const first = this.firstVisible;
    if (first !== this.drawnFirst) {
      const rows = this.lines.slice(first, first + this.visibleRows).map((line, at) => this.rowOf(line, first + at));
      fill(this.body, ...rows, rows.length === 0 && element("p.empty", `No ${this.options.noun}s to show.`));
      this.drawnFirst = first;
    }
    const rows = [...this.body.querySelectorAll(".row")];
    for (const [at, row] of rows.entries()) row.ariaSelected = String(first + at === this.selected);
    this.grid.ariaActiveDescendantElement = rows[this.selected - first] ?? null;
  }

  private rowOf({ row, depth, isOpen }: Line<Row>, index: number): HTMLElement {
    const cells = this.head.shown.map((column) => withAttributes(column.cell(row), { role: "gridcell" }));
    const made = withAttributes(element("div.row", ...cells), { role: "row", "aria-rowindex": index + 2 });
    if (this.options.children) {
      cells[0].prepend(element("span.fold"));
      made.style.setProperty("--depth", String(depth));
      made.ariaLevel = String(depth + 1);
      made.ariaExpanded = isOpen === undefined ? null : String(isOpen);
    }
    made.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      // Where a click shows a row's details, only the triangle opens it.
      const onlySelects = this.options.detail && !(event.target as Element).matches(".fold");
      if (onlySelects || (getSelection()?.containsNode(made, true) === true && !getSelection()?.isCollapsed))
        this.choose(index);
      else this.enter(index);
    });
    return made;
  }
}
