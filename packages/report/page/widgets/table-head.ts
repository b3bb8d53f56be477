import { address } from "../address.js";
import { button, element, fill, withAttributes } from "../dom.js";
import { slugOf } from "./choice.js";
import type { Column } from "./columns.js";

const NAME_CHARACTERS = 27;
const CELL_PADDING_PIXELS = 16;

/** A table's titles: the order of its rows, and which of its columns have room. */
export class TableHead<Row> {
  readonly element = withAttributes(element("div.row.head"), { role: "row", "aria-rowindex": 1 });
  /** Reaches the columns that have no room. */
  readonly menu = document.createElement("select");
  shown: readonly Column<Row>[];

  constructor(
    private readonly columns: readonly Column<Row>[],
    private readonly defaultTitle: string,
    private readonly key: string,
  ) {
    this.shown = columns;
    this.menu.ariaLabel = "Sort by";
    this.menu.append(...columns.map(({ title }) => new Option(`By ${title.toLowerCase()}`, title)));
    this.menu.addEventListener("change", () => this.sortBy(columns[this.menu.selectedIndex]));
  }

  get hidden(): Column<Row>[] {
    return this.columns.filter((column) => !this.shown.includes(column));
  }

  sorted(rows: readonly Row[]): Row[] {
    const { column, rising } = this.order;
    const keyed = rows.map((row) => ({ row, key: column.key(row) }));
    keyed.sort((a, b) => (a.key === b.key ? 0 : a.key < b.key === rising ? -1 : 1));
    return keyed.map(({ row }) => row);
  }

  /** Keeps the name, the sorted column and as many others as fit, so that nothing scrolls sideways. Gives the tracks. */
  fit(pixels: number, characterPixels: number): string {
    const { column: sorted, rising } = this.order;
    const widthOf = ({ width = NAME_CHARACTERS, title }: Column<Row>): number =>
      Math.max(width, title.length + (title === sorted.title ? 1 : 0)) * characterPixels + CELL_PADDING_PIXELS;
    let room = pixels;
    const kept = [...new Set([this.columns[0], sorted, ...this.columns])].filter((column, rank) => {
      room -= widthOf(column);
      return room >= 0 || rank < 2;
    });
    this.shown = this.columns.filter((column) => kept.includes(column));
    const focused = this.element.querySelector(":focus")?.textContent;
    fill(this.element, ...this.shown.map((column) => this.title(column, column === sorted ? rising : undefined)));
    for (const sorter of this.element.querySelectorAll("button")) if (sorter.textContent === focused) sorter.focus();
    this.menu.value = sorted.title;
    this.menu.hidden = kept.length === this.columns.length;
    return this.shown.map((column) => (column.width ? `${widthOf(column)}px` : "minmax(0, 1fr)")).join(" ");
  }

  private get order(): { column: Column<Row>; rising: boolean } {
    const [slug, reversed] = (address.get(this.key) ?? slugOf(this.defaultTitle)).split(".");
    const column = this.columns.find(({ title }) => slugOf(title) === slug) ?? this.columns[0];
    return { column, rising: (column.risesFirst ?? !column.width) === (reversed === undefined) };
  }

  private sortBy(column: Column<Row>): void {
    const reverses = column === this.order.column && !address.get(this.key)?.includes(".");
    address.amend({ [this.key]: slugOf(column.title) + (reverses ? ".reversed" : "") });
  }

  private title(column: Column<Row>, rising: boolean | undefined): HTMLElement {
    const sorter = button(column.title, () => this.sortBy(column));
    const title = element(column.width ? "div" : "div.name", sorter);
    if (rising !== undefined) title.ariaSort = rising ? "ascending" : "descending";
    return withAttributes(title, { role: "columnheader", title: column.hint });
  }
}
