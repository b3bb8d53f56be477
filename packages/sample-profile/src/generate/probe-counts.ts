// A profile with no contexts, by probes. It has a row for every inlinee of every sampled function, so a kernel adds
// them up, and each row is made once, from its result.
import type { Kernel } from "@profkit/primitives/kernel";
import {
  type BodySample,
  type CallTarget,
  compareText,
  type FunctionSamples,
  type InlineeSamples,
  NO_TARGETS,
  newFunction,
} from "@profkit/sample-format";
import type { FunctionRange, Functions } from "../binary/functions.js";
import type { Probes } from "../binary/probes.js";
import { createKernel, type Exports } from "../kernels/probe-counts.wasm.js";
import {
  CALL_INDEX,
  CHILD_COUNT,
  COPY_CELLS,
  COUNT,
  DISCRIMINATOR,
  FIRST_CHILD,
  FIRST_LOCATION,
  HEAD,
  LINE,
  LOCATION_CELLS,
  LOCATION_COUNT,
  OWNER,
  ROOT_COPY,
  TOTAL,
} from "./copy-layout.js";
import { countTooLarge, exactCount } from "./counts.js";
import type { ProfileOptions } from "./options.js";
import type { PairCounts, Traffic } from "./traffic.js";

interface Call {
  /** That of its probe. */
  readonly row: number;
  readonly callee: string;
  readonly count: number;
}

let sharedKernel: Kernel<Exports> | undefined;

/** Each probe of the `listed` functions gets a count, since a count of 0 is cold, and none is unknown. */
export function countProbes(
  functions: Functions,
  probes: Probes,
  { ranges, branches }: Traffic,
  listed: Iterable<FunctionRange>,
  { totalsFromCounts = false }: ProfileOptions,
): FunctionSamples[] {
  const calls = callsOf(functions, probes, branches);
  sharedKernel ??= createKernel({ failure: countTooLarge });
  const kernel = sharedKernel;
  const { exports } = kernel;
  return kernel.scoped(() => {
    putProbes(kernel, probes, calls.length);
    const [starts, lasts] = [ranges.from, ranges.to].map((column) => kernel.put(new Int32Array(column)));
    exports.addRanges(starts, lasts, kernel.put(new Float64Array(ranges.count)), ranges.count.length);
    for (const { start, end } of listed) exports.listSpan(start, end);
    exports.markProbes();
    for (const [call, { row, count }] of calls.entries()) exports.markCall(call, row, count);
    const children = exports.settle(totalsFromCounts);
    return new EntryMaker(kernel, children, probes, targetsByLocation(exports, calls)).entries();
  });
}

function callsOf(functions: Functions, probes: Probes, branches: PairCounts): Call[] {
  const calls: Call[] = [];
  branches.visit((source, target, count) => {
    const row = probes.callRowAt(source);
    const callee = row === undefined ? undefined : functions.enteredAt(target);
    if (row !== undefined && callee) calls.push({ row, callee: probes.nameOf(callee), count });
  });
  return calls;
}

function putProbes(kernel: Kernel<Exports>, probes: Probes, callCount: number): void {
  const { tree, names, length } = probes;
  const byName = new Map(names.map((name, row) => [name, row]));
  const namesakes = kernel.put(new Uint32Array(names.map((name) => byName.get(name) as number)));
  const [parent, callIndex, owner] = [tree.parent, tree.callIndex, tree.function].map((column) => kernel.put(column));
  kernel.exports.setTree(parent, callIndex, owner, tree.length, namesakes);
  const [offset, node, site] = [probes.offset, probes.node, new Float64Array(probes.site)].map((column) =>
    kernel.put(column),
  );
  kernel.exports.setProbes(offset, node, site, length, callCount);
}

function targetsByLocation(exports: Exports, calls: readonly Call[]): Map<number, CallTarget[]> {
  const byLocation = new Map<number, CallTarget[]>();
  for (const call of [...calls.keys()].sort((a, b) => compareText(calls[a].callee, calls[b].callee))) {
    const [location, name, count] = [exports.locationOfCall(call), calls[call].callee, exactCount(calls[call].count)];
    const targets = byLocation.get(location);
    const last = targets?.at(-1);
    if (last?.name === name) last.count += count;
    else if (targets) targets.push({ name, count });
    else byLocation.set(location, [{ name, count }]);
  }
  return byLocation;
}

/** Turns what the kernel has settled into the model's objects. */
class EntryMaker {
  private readonly cells: Uint32Array;
  private readonly counts: BigUint64Array;
  // Where three lists begin among the cells.
  private readonly copies: number;
  private readonly locations: number;
  private readonly children: number;
  private readonly probes: Probes;
  private readonly targets: ReadonlyMap<number, CallTarget[]>;

  constructor(kernel: Kernel<Exports>, children: number, probes: Probes, targets: ReadonlyMap<number, CallTarget[]>) {
    this.cells = new Uint32Array(kernel.bytes.buffer);
    this.counts = new BigUint64Array(kernel.bytes.buffer);
    this.copies = kernel.exports.addressOfCopies() >>> 2;
    this.locations = kernel.exports.addressOfLocations() >>> 2;
    this.children = children >>> 2;
    this.probes = probes;
    this.targets = targets;
  }

  entries(): FunctionSamples[] {
    const root = this.copies + ROOT_COPY * COPY_CELLS;
    return Array.from({ length: this.cells[root + CHILD_COUNT] }, (_, index) => {
      const copy = this.childOf(root, index);
      const { name, total, checksum, body, inlinees } = this.inlineeAt(copy);
      return { ...newFunction(name), total, checksum, body, inlinees, head: this.countAt(copy + HEAD) };
    });
  }

  private childOf(copy: number, index: number): number {
    return this.copies + COPY_CELLS * this.cells[this.children + this.cells[copy + FIRST_CHILD] + index];
  }

  private inlineeAt(copy: number): InlineeSamples {
    const owner = this.cells[copy + OWNER];
    return {
      name: this.probes.names[owner],
      total: this.countAt(copy + TOTAL),
      checksum: this.probes.checksums[owner] as bigint,
      attributes: 0,
      body: this.bodyOf(copy),
      inlinees: this.inlineesOf(copy),
      line: this.cells[copy + CALL_INDEX],
      discriminator: 0,
    };
  }

  private bodyOf(copy: number): BodySample[] {
    const { cells } = this;
    const body = new Array<BodySample>(cells[copy + LOCATION_COUNT]);
    for (let index = 0, location = cells[copy + FIRST_LOCATION]; index < body.length; index++, location++) {
      const at = this.locations + LOCATION_CELLS * location;
      const targets = this.targets.get(location) ?? NO_TARGETS;
      body[index] = {
        line: cells[at + LINE],
        discriminator: cells[at + DISCRIMINATOR],
        count: this.countAt(at + COUNT),
        targets,
      };
    }
    return body;
  }

  private inlineesOf(copy: number): InlineeSamples[] {
    const inlinees = new Array<InlineeSamples>(this.cells[copy + CHILD_COUNT]);
    let sharesCall = false;
    for (let index = 0; index < inlinees.length; index++) {
      inlinees[index] = this.inlineeAt(this.childOf(copy, index));
      sharesCall ||= index > 0 && inlinees[index - 1].line === inlinees[index].line;
    }
    return sharesCall ? inlinees.sort((a, b) => a.line - b.line || compareText(a.name, b.name)) : inlinees;
  }

  // Most are 0, and reading one from the column would make a new `bigint` of it.
  private countAt(cell: number): bigint {
    return (this.cells[cell] | this.cells[cell + 1]) === 0 ? 0n : this.counts[cell >>> 1];
  }
}
