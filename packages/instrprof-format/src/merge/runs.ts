/** Ranges of an input's column, each with the place in the totals to add it to. Ranges that adjoin become one. */
export class Runs {
  /** Three cells a run: the start in the input, the start in the totals, the length. */
  private readonly cells: number[] = [];

  add(source: number, target: number, length: number): void {
    const { cells } = this;
    const last = cells.length - 3;
    if (last >= 0 && cells[last] + cells[last + 2] === source && cells[last + 1] + cells[last + 2] === target) {
      cells[last + 2] += length;
    } else {
      cells.push(source, target, length);
    }
  }

  forEach(visit: (source: number, target: number, length: number) => void): void {
    const { cells } = this;
    for (let at = 0; at < cells.length; at += 3) visit(cells[at], cells[at + 1], cells[at + 2]);
  }
}
