// A decision is a graph of conditions. Each path from condition 0 to an outcome has one bit in the function's bitmap.

/** For each condition by id, the next one if it is false and if it is true. A negative id is an outcome. */
export type Graph = readonly (readonly [number, number])[];

/** The conditions that one evaluation met, in order, each as twice its id plus its value. */
export type Path = readonly number[];

/** A step from a condition, which stands for the paths numbered from `first` at the place where it leads. */
interface Step {
  readonly step: number;
  readonly first: number;
}

/** How clang 19 and later number a decision's paths. */
export interface Numbering {
  readonly pathCount: number;
  /** The steps into each condition. */
  readonly incoming: readonly Step[][];
  /** The steps into an outcome. */
  readonly final: readonly Step[];
}

/** Numbers the paths, or gives `undefined` if they have a cycle or are too many. */
export function numberPaths(graph: Graph): Numbering | undefined {
  const waiting = graph.map(() => 0);
  for (const next of graph.flat()) {
    if (next === 0 || next >= graph.length) return undefined;
    if (next > 0) waiting[next]++;
  }
  const widths = graph.map((_, id): number => (id === 0 ? 1 : 0));
  const incoming = graph.map((): Step[] => []);
  const finalSteps: number[] = [];
  const ready = [0];
  for (const id of ready) {
    for (const [value, next] of graph[id].entries()) {
      if (next < 0) {
        finalSteps.push(2 * id + value);
        continue;
      }
      incoming[next].push({ step: 2 * id + value, first: widths[next] });
      widths[next] += widths[id];
      if (--waiting[next] === 0) ready.push(next);
    }
  }
  let pathCount = 0;
  const final = finalSteps
    .sort((a, b) => widths[b >> 1] - widths[a >> 1])
    .map((step) => {
      pathCount += widths[step >> 1];
      return { step, first: pathCount - widths[step >> 1] };
    });
  const isAcyclic = incoming.every((steps, id) => steps.length === 0 || waiting[id] === 0);
  return isAcyclic && pathCount < 2 ** 31 ? { pathCount, incoming, final } : undefined;
}

/** The paths that ran, in the order of their bits, which end at `endBit`. Only set bits cost time. */
export function pathsByNumber(numbering: Numbering, bitmap: Uint8Array, endBit: number): Path[] {
  return setBits(bitmap, endBit - numbering.pathCount, numbering.pathCount).map((number) => {
    const path: number[] = [];
    let rest = number;
    for (let steps = numbering.final; steps.length > 0; ) {
      const { step, first } = steps.findLast(({ first }) => first <= rest) as Step;
      path.push(step);
      rest -= first;
      steps = numbering.incoming[step >> 1];
    }
    return path.reverse();
  });
}

/** The same for clang 18, where a path's number has a bit for each true condition. */
export function pathsByValues(graph: Graph, bitmap: Uint8Array, startByte: number): Path[] {
  return setBits(bitmap, 8 * startByte, 2 ** Math.min(graph.length, 30)).flatMap((number) => {
    const path: number[] = [];
    let unused = number;
    for (let id = 0; id >= 0; ) {
      const value = (number >> id) & 1;
      path.push(2 * id + value);
      unused &= ~(1 << id);
      id = graph[id][value];
    }
    return unused === 0 ? [path] : [];
  });
}

function setBits(bitmap: Uint8Array, first: number, count: number): number[] {
  const numbers: number[] = [];
  const end = Math.min(first + count, 8 * bitmap.length);
  for (let bit = Math.max(first, 0); bit < end; bit++) {
    if (bitmap[bit >>> 3] & (1 << (bit & 7))) numbers.push(bit - first);
  }
  return numbers;
}
