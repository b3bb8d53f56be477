import type { NamedFunction } from "@profkit/profiles";
import type { NameTable } from "../names.js";
import type { NameIndex, StackComparison } from "../page-data.js";

// What differs between two builds of one function: a static's folder and separator, and the suffixes of LTO and Rust.
const FOLDER = /^[^\s:;<(]*[/\\]/;
const SEPARATOR = /^([^\s:;<(]*\.\w+);/;
const SUFFIX = / ?[([]?(?:clone )?\.llvm\.\w+[)\]]?|::h[0-9a-f]{16}$/;

/** The stacks of two profiles in one tree. Frames pair by their functions' names, so lines may move. */
export class StackPairs {
  private readonly parents: number[] = [];
  private readonly frames: NameIndex[] = [];
  private readonly nodes = new Map<string, number>();
  private readonly spellings = new Map<string, NameIndex>();
  private readonly bySymbol = new Map<string, NameIndex>();
  private readonly amounts = new Map<number, Record<"older" | "newer", number[]>>();

  constructor(private readonly names: NameTable) {}

  /** `frames` start at the innermost. `amounts` has one for each measure. */
  add(side: "older" | "newer", frames: readonly NamedFunction[], amounts: readonly bigint[]): void {
    const stack = frames.reduceRight((parent, frame) => this.child(parent, this.nameOf(frame)), -1);
    const sums = this.amounts.get(stack) ?? { older: amounts.map(() => 0), newer: amounts.map(() => 0) };
    for (const [measure, amount] of amounts.entries()) sums[side][measure] += Number(amount);
    this.amounts.set(stack, sums);
  }

  finish(): StackComparison {
    const ends = Array.from(this.amounts, ([stack, sums]) => ({ stack, ...sums }));
    return { stacks: { parents: this.parents, frames: this.frames }, ends };
  }

  private nameOf({ name, demangled }: NamedFunction): NameIndex {
    let index = this.bySymbol.get(name);
    if (index === undefined) {
      const spelling = demangled.replace(FOLDER, "").replace(SEPARATOR, "$1:").replace(SUFFIX, "");
      index = this.spellings.get(spelling) ?? this.names.add(name, demangled);
      this.spellings.set(spelling, index);
      this.bySymbol.set(name, index);
    }
    return index;
  }

  private child(parent: number, name: NameIndex): number {
    const key = `${parent} ${name}`;
    const known = this.nodes.get(key);
    if (known !== undefined) return known;
    this.nodes.set(key, this.parents.push(parent) - 1);
    return this.frames.push(name) - 1;
  }
}
