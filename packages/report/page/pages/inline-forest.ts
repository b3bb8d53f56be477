import type { InlineForest, NamedCount, NameIndex } from "../../src/page-data.js";

/** Inline trees with the totals of each subtree. A node is an index into the columns. */
export class Forest {
  readonly roots: number[];
  readonly totalProbes: Float64Array;
  readonly totalBytes: Float64Array;
  readonly heights: Uint32Array;

  constructor(readonly columns: InlineForest) {
    this.roots = this.siblings(0, columns.names.length);
    this.totalProbes = Float64Array.from(columns.probes);
    this.totalBytes = Float64Array.from(columns.bytes);
    this.heights = new Uint32Array(columns.names.length);
    for (let node = columns.names.length - 1; node >= 0; node--) {
      for (const child of this.children(node)) {
        this.totalProbes[node] += this.totalProbes[child];
        this.totalBytes[node] += this.totalBytes[child];
        this.heights[node] = Math.max(this.heights[node], this.heights[child] + 1);
      }
    }
  }

  children(node: number): number[] {
    return this.siblings(node + 1, node + this.columns.sizes[node]);
  }

  /** The functions that hold copies of one, and how many. */
  hostsOf(name: NameIndex): NamedCount[] {
    const { names, sizes } = this.columns;
    return this.roots.flatMap((root) => {
      let copies = 0;
      for (let node = root + 1; node < root + sizes[root]; node++) if (names[node] === name) copies++;
      return copies > 0 ? { name: names[root], count: copies } : [];
    });
  }

  private siblings(first: number, end: number): number[] {
    const nodes: number[] = [];
    for (let node = first; node < end; node += this.columns.sizes[node]) nodes.push(node);
    return nodes;
  }
}
