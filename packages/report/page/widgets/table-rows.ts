/** A row at its place in a table whose rows may open into others. */
export interface Line<Row> {
  readonly row: Row;
  readonly depth: number;
  readonly parent?: Line<Row>;
  /** Undefined for a row that has nothing to open into. */
  readonly isOpen?: boolean;
}

export interface RowTree<Row> {
  childrenOf(row: Row): readonly Row[];
  isOpen(row: Row): boolean;
  sorted(rows: readonly Row[]): readonly Row[];
}

/** The rows in their order, each open one followed by its children. */
export function linesOf<Row>(roots: readonly Row[], tree: RowTree<Row>): Line<Row>[] {
  const lines: Line<Row>[] = [];
  const add = (rows: readonly Row[], depth: number, parent?: Line<Row>): void => {
    for (const row of tree.sorted(rows)) {
      const children = tree.childrenOf(row);
      const line = { row, depth, parent, isOpen: children.length > 0 ? tree.isOpen(row) : undefined };
      lines.push(line);
      if (line.isOpen) add(children, depth + 1, line);
    }
  };
  add(roots, 0);
  return lines;
}

/** The wanted row, after those that it lies in. Empty if there is none. */
export function pathTo<Row>(
  rows: readonly Row[],
  childrenOf: (row: Row) => readonly Row[],
  isWanted: (row: Row) => boolean,
): Row[] {
  for (const row of rows) {
    if (isWanted(row)) return [row];
    const below = pathTo(childrenOf(row), childrenOf, isWanted);
    if (below.length > 0) return [row, ...below];
  }
  return [];
}
