import type { Count, NameIndex } from "../../src/page-data.js";
import { type Child, element } from "../dom.js";
import { formatShare, formatShortCount } from "../format.js";
import type { NameList } from "../names.js";
import { withBar } from "./layout.js";

export interface Column<Row> {
  readonly title: string;
  readonly hint: string;
  /** In characters. A column of text has none: it takes the room that is left, and sorts rising first. */
  readonly width?: number;
  readonly risesFirst?: boolean;
  key(row: Row): number | string;
  cell(row: Row): HTMLElement;
}

export function nameColumn<Row>(
  title: string,
  names: NameList,
  nameOf: (row: Row) => NameIndex,
  suffix?: (row: Row) => Child,
  marksTwins = true,
): Column<Row> {
  return {
    title,
    hint: "Sort by name",
    key: (row: Row): string => names.full(nameOf(row)).toLowerCase(),
    cell: (row: Row): HTMLElement => element("div.name", names.label(nameOf(row), marksTwins), suffix?.(row)),
  };
}

export function numberColumn<Row, Value extends Count>(
  title: string,
  hint: string,
  width: number,
  valueOfRow: (row: Row) => Value,
  format: (value: Value) => string = formatShortCount,
): Column<Row> {
  return {
    title,
    hint,
    width,
    key: (row: Row): number => Number(valueOfRow(row)),
    cell: (row: Row): HTMLElement => element(valueOfRow(row) === 0 ? "div.muted" : "div", format(valueOfRow(row))),
  };
}

export function shareColumn<Row>(title: string, hint: string, shareOf: (row: Row) => number): Column<Row> {
  const key = (row: Row): number => shareOf(row) || 0;
  const column = numberColumn(title, hint, Math.max(title.length, 6), key, formatShare);
  return { ...column, cell: (row: Row): HTMLElement => withBar(column.cell(row), key(row)) };
}

/** The width of a column whose counts reach `largest`. */
export function widthFor(title: string, largest: Count): number {
  return Math.max(title.length, formatShortCount(Math.min(Number(largest), 1e12 - 1)).length);
}
