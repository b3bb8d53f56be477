import { locationText, type SampleProfile, type Samples } from "@profkit/sample-profile";

/** Counts by the place of a probe: its function, its chain of inlined calls and its index. */
type Weights = Map<string, number>;

/** How near estimated weights are to exact ones. Each is from 0 to 1. */
export interface Scores {
  /** The sum over all probes of the smaller of the two shares, as in `llvm-profdata overlap`. */
  readonly overlap: number;
  /** The same for each function by itself, averaged by the functions' exact weights. */
  readonly overlapInFunctions: number;
  /** The share of all executions whose probe's share is estimated within a factor of two. */
  readonly withinTwofold: number;
  /** The share of all executions whose probe has the count 0, or whose function is absent. */
  readonly takenForCold: number;
}

export function score(estimated: SampleProfile, exact: SampleProfile): Scores {
  const [ours, truth] = [estimated, exact].map(({ functions }) => weightsOf(functions));
  const [ourTotal, trueTotal] = [ours, truth].map((weights) => sum(weights.values()));
  const shareWhere = (holds: (ratio: number, place: string) => boolean): number =>
    sum(
      Array.from(truth, ([place, count]) =>
        holds((ours.get(place) ?? 0) / ourTotal / (count / trueTotal), place) ? count / trueTotal : 0,
      ),
    );
  const byName = new Map(estimated.functions.map((samples) => [samples.name, weightsOf([samples])]));
  const inFunctions = exact.functions.map((samples) => {
    const weights = weightsOf([samples]);
    return (overlap(byName.get(samples.name) ?? new Map(), weights) * sum(weights.values())) / trueTotal;
  });
  const sampled = new Set(estimated.functions.map(({ name }) => name));
  return {
    overlap: overlap(ours, truth),
    overlapInFunctions: sum(inFunctions),
    withinTwofold: shareWhere((ratio) => ratio >= 0.5 && ratio <= 2),
    takenForCold: shareWhere((_, place) => ours.get(place) === 0 || !sampled.has(place.split(" ")[0])),
  };
}

function weightsOf(functions: readonly Samples[]): Weights {
  const weights: Weights = new Map();
  const add = ({ body, inlinees }: Samples, path: string): void => {
    for (const sample of body) weights.set(`${path} ${locationText(sample)}`, Number(sample.count));
    for (const inlinee of inlinees) add(inlinee, `${path} ${locationText(inlinee)} ${inlinee.name}`);
  };
  for (const samples of functions) add(samples, samples.name);
  return weights;
}

function overlap(a: Weights, b: Weights): number {
  const [totalA, totalB] = [a, b].map((weights) => sum(weights.values()) || 1);
  return sum(Array.from(a, ([place, count]) => Math.min(count / totalA, (b.get(place) ?? 0) / totalB)));
}

function sum(values: Iterable<number>): number {
  return [...values].reduce((total, value) => total + value, 0);
}
