import type { StackComparison, StackFrame } from "../../src/page-data.js";
import { sumOf } from "../collections.js";
import type { NameList } from "../names.js";
import { framesOf } from "../stacks.js";
import { Choice } from "../widgets/choice.js";
import { FlameGraph } from "../widgets/flame-graph.js";
import type { FlameNode } from "../widgets/flame-tree.js";
import { legend, panel } from "../widgets/layout.js";
import { growthOf, type Scale } from "./scale.js";

type PairedStack = StackComparison["ends"][number] & { readonly frames: readonly StackFrame[] };

// By default a stack is as wide as on its larger side, so that what is gone shows as well as what is new.
const WIDTHS: Record<string, (older: number, newer: number) => number> = {
  Both: (older, newer) => Math.max(older, newer),
  Old: (older) => older,
  New: (_, newer) => newer,
  Change: (older, newer) => Math.abs(newer - older),
};

/** A flame graph of two profiles, red where the new one has more and blue where it has less. */
export class DifferentialGraph {
  readonly flame: FlameGraph<PairedStack>;
  readonly element: HTMLElement;
  readonly keys: readonly string[];
  private readonly width = new Choice("Width", WIDTHS, ["bundle"]);
  private readonly measure: Choice<Scale>;
  private readonly stacks: readonly PairedStack[];

  constructor({ stacks, ends }: StackComparison, scales: readonly Scale[], names: NameList) {
    const frames: StackFrame[] = [];
    for (const name of stacks.frames) frames[name] ??= { name, inlined: false };
    this.stacks = ends.map((end) => ({ ...end, frames: framesOf(stacks, frames, end.stack) }));
    this.flame = new FlameGraph(names);
    this.measure = new Choice("Measure", Object.fromEntries(scales.map((scale) => [scale.title, scale])), ["bundle"]);
    this.keys = [this.width, this.measure, this.flame.direction].flatMap(({ keys }) => keys);
    const controls = [
      legend({ less: "cold", same: "steady", more: "hot" }),
      scales.length > 1 && this.measure.element,
      this.width.element,
      this.flame.direction.element,
      this.flame.resetButton,
    ];
    this.element = panel("Flame graph", controls, this.flame.element);
  }

  show(found: readonly boolean[] | undefined): void {
    const [scale, width] = [this.measure.value, this.width.value];
    const weight = ({ older, newer }: PairedStack): number =>
      width(scale.level(scale.of(older), "older"), scale.level(scale.of(newer), "newer"));
    const sumsOf = ({ stacks }: FlameNode<PairedStack>) => {
      const [older, newer] = [sumOf(stacks, (one) => scale.of(one.older)), sumOf(stacks, (one) => scale.of(one.newer))];
      return { older, newer, before: scale.level(older, "older"), after: scale.level(newer, "newer") };
    };
    this.flame.show({
      stacks: found ? this.stacks.filter(({ frames }) => frames.some(({ name }) => found[name])) : this.stacks,
      weight,
      innermostFirst: this.flame.direction.value,
      // A highlight would hide the colors.
      found: undefined,
      color(node: FlameNode<PairedStack>): string {
        const { before, after } = sumsOf(node);
        // The root makes a small change visible.
        const strength = Math.round(100 * Math.sqrt(Math.abs(after - before) / Math.max(before, after)));
        return `color-mix(in oklab, var(--${after > before ? "hot" : "cold"}) ${strength}%, var(--steady))`;
      },
      describe(node: FlameNode<PairedStack>): string {
        const { older, newer, before, after } = sumsOf(node);
        const change = `${scale.formatChange(after - before)} (${growthOf(before, after)})`;
        return `${scale.describe(older, "older")} → ${scale.describe(newer, "newer")} · ${change}`;
      },
    });
  }
}
