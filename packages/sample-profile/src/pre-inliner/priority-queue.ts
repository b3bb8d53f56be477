/** A binary heap. Equal items leave in the order that libstdc++'s heap gives them, and so as they do in llvm-profgen. */
export class PriorityQueue<Item> {
  private readonly items: Item[] = [];
  private readonly isLess: (a: Item, b: Item) => boolean;

  constructor(isLess: (a: Item, b: Item) => boolean) {
    this.isLess = isLess;
  }

  push(item: Item): void {
    this.raise(item, this.items.length);
  }

  /** Takes out the greatest item. */
  pop(): Item | undefined {
    const { items } = this;
    const [greatest] = items;
    const last = items.pop();
    if (last === undefined || items.length === 0) return greatest;
    let hole = 0;
    for (let left = 1; left < items.length; left = 2 * hole + 1) {
      const child = left + 1 === items.length || this.isLess(items[left + 1], items[left]) ? left : left + 1;
      items[hole] = items[child];
      hole = child;
    }
    this.raise(last, hole);
    return greatest;
  }

  private raise(item: Item, from: number): void {
    const { items } = this;
    let hole = from;
    for (; hole > 0 && this.isLess(items[(hole - 1) >> 1], item); hole = (hole - 1) >> 1) {
      items[hole] = items[(hole - 1) >> 1];
    }
    items[hole] = item;
  }
}
