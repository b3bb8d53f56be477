import { button, type Child, element, fill, onKeys, withAttributes } from "../dom.js";
import { counted, formatCount } from "../format.js";
import type { Column } from "./columns.js";

const ROW_PIXELS = 27;
const VISIBLE_ROWS = 16;
// Browsers cap an element's height, Firefox at 17 million pixels.
const MAX_SCROLL_PIXELS = 8_000_000;

export interface TableOptions<Row> {
  /** What one row is, as a noun. */
  readonly noun: string;
  readonly columns: readonly Column<Row>[];
  /** The title of the column to sort by at first. */
  readonly sortBy: string;
  /** Fills the pane beside the table. */
  detail(row: Row): Child[];
  onSelect?(row: Row | undefined): void;
}

/** A sortable table of any length. Only the rows in view exist, in a window that stays put while a spacer scrolls. */
export class Table<Row> {
  readonly element: HTMLElement;
  /** How many rows there are, for a panel's heading. */
  readonly status = withAttributes(element("span.muted"), { role: "status" });
  private readonly grid = element("div.grid");
  private readonly body = withAttributes(element("div"), { role: "rowgroup" });
  private readonly spacer = element("div");
  private readonly pane = withAttributes(element("aside"), { tabindex: 0 });
  private readonly headers: HTMLElement[];
  private unsorted: readonly Row[] = [];
  private rows: readonly Row[] = [];
  private order: { column: Column<Row>; rising: boolean };
  private selected = 0;

  constructor(private readonly options: TableOptions<Row>) {
    const { columns, noun, sortBy } = options;
    this.order = { column: columns.find(({ title }) => title === sortBy) ?? columns[0], rising: false };
    this.headers = columns.map((column) => this.header(column));
    const head = withAttributes(element("div.row.head", ...this.headers), { role: "row", "aria-rowindex": 1 });
    fill(this.grid, element("div.window", head, this.body), this.spacer);
    withAttributes(this.grid, { role: "grid", tabindex: 0, "aria-label": `${noun}s` });
    const tracks = columns.map(({ width }) => (width ? `calc(${width}ch + 24px)` : "minmax(16ch, 1fr)"));
    this.grid.style.setProperty("--columns", tracks.join(" "));
    this.grid.addEventListener("scroll", () => this.draw());
    onKeys(this.grid, {
      ArrowDown: () => this.select(this.selected + 1),
      ArrowUp: () => this.select(this.selected - 1),
      PageDown: () => this.select(this.selected + VISIBLE_ROWS),
      PageUp: () => this.select(this.selected - VISIBLE_ROWS),
      Home: () => this.select(0),
      End: () => this.select(this.rows.length),
    });
    this.pane.ariaLabel = `The selected ${noun}`;
    this.element = element("div.browser", this.grid, this.pane);
    this.element.style.setProperty("--row", `${ROW_PIXELS}px`);
    this.element.style.setProperty("--rows", String(VISIBLE_ROWS));
  }

  /** Shows `rows`, which a search or a filter has left of `total`. */
  show(rows: readonly Row[], total: number): void {
    this.unsorted = rows;
    const part = rows.length === total ? "" : `${formatCount(rows.length)} of `;
    this.status.textContent = part + counted(total, this.options.noun);
    this.grid.ariaRowCount = String(rows.length + 1);
    this.sort();
  }

  private header(column: Column<Row>): HTMLElement {
    const sorter = button(column.title, () => {
      this.order = { column, rising: column === this.order.column ? !this.order.rising : !column.width };
      this.sort();
    });
    return withAttributes(element(column.width ? "div" : "div.name", sorter), {
      role: "columnheader",
      title: column.hint,
    });
  }

  private sort(): void {
    const { column, rising } = this.order;
    const keyed = this.unsorted.map((row) => ({ row, key: column.key(row) }));
    keyed.sort((a, b) => (a.key === b.key ? 0 : a.key < b.key === rising ? -1 : 1));
    this.rows = keyed.map(({ row }) => row);
    for (const [index, header] of this.headers.entries()) {
      header.ariaSort = this.options.columns[index] !== column ? null : rising ? "ascending" : "descending";
    }
    this.spacer.style.height = `${Math.max(this.rows.length - VISIBLE_ROWS, 0) * this.pixelsPerRow}px`;
    this.select(0);
  }

  private get pixelsPerRow(): number {
    return Math.min(ROW_PIXELS, MAX_SCROLL_PIXELS / this.rows.length);
  }

  private get firstVisible(): number {
    return Math.round(this.grid.scrollTop / this.pixelsPerRow);
  }

  private select(wanted: number): void {
    this.selected = Math.max(0, Math.min(wanted, this.rows.length - 1));
    const first = Math.min(this.selected, Math.max(this.firstVisible, this.selected - VISIBLE_ROWS + 1));
    this.grid.scrollTop = first * this.pixelsPerRow;
    this.draw();
    const row = this.rows.at(this.selected);
    fill(this.pane, ...(row === undefined ? [] : this.options.detail(row))).scrollTop = 0;
    this.options.onSelect?.(row);
  }

  private draw(): void {
    const first = this.firstVisible;
    const lines = this.rows.slice(first, first + VISIBLE_ROWS).map((row, offset) => this.line(row, first + offset));
    fill(this.body, ...lines, lines.length === 0 && element("p.empty", `No ${this.options.noun}s to show.`));
    this.grid.ariaActiveDescendantElement = lines[this.selected - first] ?? null;
  }

  private line(row: Row, index: number): HTMLElement {
    const cells = this.options.columns.map((column) => withAttributes(column.cell(row), { role: "gridcell" }));
    const line = element("div.row", ...cells);
    line.addEventListener("click", () => this.select(index));
    return withAttributes(line, { role: "row", "aria-rowindex": index + 2, "aria-selected": index === this.selected });
  }
}
