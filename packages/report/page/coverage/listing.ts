import { partitionPoint } from "@profkit/primitives";
import { element, fill } from "../dom.js";
import type { SourceText } from "./source-text.js";

const BLOCK_LINES = 100;
const EAGER_BLOCKS = 10;
const NEARBY = "100% 0px";

/** Lines of source. Far from the window a block of them is plain text, which the browser's own search still finds. */
export class Listing {
  readonly element: HTMLElement;
  private readonly blocks: HTMLElement[] = [];
  private readonly observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries)
        if (isIntersecting) this.build(this.blocks.indexOf(target as HTMLElement));
    },
    { rootMargin: NEARBY },
  );

  constructor(
    source: SourceText,
    readonly lines: readonly number[],
    private readonly rowOf: (line: number) => HTMLElement,
  ) {
    for (let block = 0; block * BLOCK_LINES < lines.length; block++) {
      const texts = this.linesIn(block).map((line) => `${source.line(line)}\n`);
      this.blocks.push(element("div.plain", texts.join("")));
      if (lines.length <= EAGER_BLOCKS * BLOCK_LINES || block === 0) this.build(block);
      else this.observer.observe(this.blocks[block]);
    }
    this.element = element("div.listing.code", ...this.blocks);
    this.element.style.setProperty("--digits", String(String(lines.at(-1)).length));
  }

  /** The row of a line, or of the next that is listed. Its neighbours are built too, so that it does not move later. */
  reach(line: number): Element | undefined {
    const at = partitionPoint(this.lines.length, (row) => this.lines[row] < line);
    const block = Math.floor(at / BLOCK_LINES);
    for (const near of [block - 1, block, block + 1]) this.build(near);
    return this.blocks[block]?.children[at % BLOCK_LINES];
  }

  /** The rows that exist so far, with their lines. */
  *rows(): Generator<[line: number, row: Element]> {
    for (const [block, { children }] of this.blocks.entries()) {
      for (const [at, row] of [...children].entries()) yield [this.lines[block * BLOCK_LINES + at], row];
    }
  }

  private linesIn(block: number): number[] {
    return this.lines.slice(block * BLOCK_LINES, (block + 1) * BLOCK_LINES);
  }

  private build(block: number): void {
    const holder = this.blocks[block];
    if (!holder?.matches(".plain")) return;
    this.observer.unobserve(holder);
    fill(holder, ...this.linesIn(block).map(this.rowOf)).classList.remove("plain");
  }
}
