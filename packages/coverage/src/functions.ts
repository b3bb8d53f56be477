import { decodeName } from "@profkit/primitives";
import { tallyConditions } from "./mcdc/decision.js";
import type { CoveredFunction, Part, SourceFile, Summary, Tally } from "./model.js";
import { FUNC, REGION, type Store } from "./store.js";

/** A function in the kernel, read as it is asked about. */
export class StoredFunction implements CoveredFunction {
  private readonly store: Store;
  readonly address: number;

  constructor(store: Store, address: number) {
    this.store = store;
    this.address = address;
  }

  get name(): string {
    return decodeName(this.nameBytes);
  }

  get nameBytes(): Uint8Array {
    const start = this.field(FUNC.name);
    return this.store.kernel.bytes.subarray(start, start + this.field(FUNC.nameLength));
  }

  get count(): bigint {
    return this.store.wideField(this.field(FUNC.entry), REGION.count);
  }

  get line(): number {
    return this.field(FUNC.line);
  }

  get column(): number {
    return this.field(FUNC.column);
  }

  get endLine(): number {
    return this.store.kernel.exports.lastLineOf(this.address);
  }

  get body(): Part {
    return this.field(FUNC.body);
  }

  get summary(): Summary {
    this.store.kernel.exports.summarize(this.address);
    return summarizeGroups(this.store, Uint32Array.of(this.address));
  }

  private field(field: number): number {
    return this.store.field(this.address, field);
  }
}

/** The functions whose body is in a file, summarized, in the order of where they start. */
export function membersOf(store: Store, file: SourceFile): Uint32Array {
  return store.addressesIn(store.kernel.exports.summarizeFunctions(store.addressOf(file)));
}

/** Splits members into the runs that start at one place. */
export function splitGroups(store: Store, members: Uint32Array): Uint32Array[] {
  const groups: Uint32Array[] = [];
  for (let start = 0, end = 0; start < members.length; start = end) {
    end = groupEnd(store.words, members, start);
    groups.push(members.subarray(start, end));
  }
  return groups;
}

function groupEnd(words: Uint32Array, members: Uint32Array, start: number): number {
  const first = members[start] >>> 2;
  const agrees = (func: number, field: number): boolean => words[(func >>> 2) + field] === words[first + field];
  let end = start + 1;
  while (end < members.length && agrees(members[end], FUNC.line) && agrees(members[end], FUNC.column)) end++;
  return end;
}

/** llvm-cov's figures: each group adds the largest total and the largest covered number among its instantiations. */
export function summarizeGroups(store: Store, members: Uint32Array): Summary {
  const { kernel } = store;
  const sums = kernel.scoped(() =>
    kernel.view(Uint32Array, kernel.exports.sumGroups(kernel.put(members), members.length), 10),
  );
  const [lines, regions, branches, instantiations, functions] = [0, 2, 4, 6, 8].map((at) => ({
    covered: sums[at],
    total: sums[at + 1],
  }));
  return { lines, functions, instantiations, regions, branches, mcdc: sumConditions(store, members) };
}

// llvm-cov leaves the decisions inside macros out of its totals.
function sumConditions(store: Store, members: Uint32Array): Tally {
  const sum = { covered: 0, total: 0 };
  if (store.decisions.size === 0) return sum;
  for (const group of splitGroups(store, members)) {
    const tallies = Array.from(group, (func) => tallyConditions(store.decisionsInPart(store.field(func, FUNC.body))));
    sum.covered += tallies.reduce((most, { covered }) => Math.max(most, covered), 0);
    sum.total += tallies.reduce((most, { total }) => Math.max(most, total), 0);
  }
  return sum;
}
