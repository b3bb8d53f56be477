import type { Chart, ChartConfiguration, ChartOptions, Point } from "chart.js";
import type { HeapContext, HeapData, Verdict } from "../../src/page-data.js";
import { groupBy, largestOf, sumOf } from "../collections.js";
import { element, fill, onKeys, withAttributes } from "../dom.js";
import { counted, formatDuration, formatRounded } from "../format.js";
import { themeColor } from "../theme.js";
import { ChartBox } from "../widgets/chart.js";

// Both axes count powers of ten. Zero, and what is too near it to matter, sits on the first tick.
const LIFETIME_FLOOR = -1;
const DENSITY_FLOOR = -3;
const CELLS_A_DECADE = { x: 16, y: 5 };
const KEYS = "Click a bubble to see only its contexts. Arrow keys move, Enter picks.";
const RADIUS_PIXELS = { least: 2.5, most: 20 };

/** Contexts of one verdict that would be drawn on top of each other. */
interface Bubble<C> extends Point {
  readonly x: number;
  readonly y: number;
  readonly cell: string;
  readonly contexts: readonly C[];
  readonly verdict: Verdict;
  readonly weight: number;
}

export interface ScatterOptions<C> {
  /** The lines of a bubble's tooltip. */
  describe(contexts: readonly C[]): string[];
  /** Takes the {@link cellOf} of a bubble's contexts, or nothing to show all again. */
  onPick(cell: string | undefined): void;
}

/** Lifetime against access density, with clang's thresholds. */
export class HeapScatter<C extends HeapContext> {
  private readonly box = new ChartBox(
    "Mean lifetime against access density, a bubble for contexts that are alike",
    () => this.configure(),
  );
  private readonly readout = withAttributes(element("div.readout"), { "aria-live": "polite" });
  readonly element = element("div", this.box.element, this.readout);
  private cursor = 0;
  private bubbles: Bubble<C>[] = [];
  private marked: readonly Bubble<C>[] = [];

  constructor(
    private readonly data: HeapData,
    private readonly options: ScatterOptions<C>,
  ) {
    const plot = withAttributes(this.box.element, {
      tabindex: 0,
      role: "application",
      "aria-label": `Bubbles. ${KEYS}`,
    });
    onKeys(plot, {
      ArrowRight: () => this.step("x", 1),
      ArrowLeft: () => this.step("x", -1),
      ArrowUp: () => this.step("y", 1),
      ArrowDown: () => this.step("y", -1),
      Enter: () => options.onPick(this.bubbles.at(this.cursor)?.cell),
      Escape: () => options.onPick(undefined),
    });
    for (const event of ["focus", "blur"]) plot.addEventListener(event, () => this.moveTo(this.cursor));
  }

  show(contexts: readonly C[], weight: (context: C) => number): void {
    this.bubbles = bubblesOf(contexts, weight).sort((a, b) => b.weight - a.weight);
    this.marked = [];
    this.box.draw();
    this.moveTo(0);
  }

  /** Rings the bubbles that hold any of these contexts. */
  mark(contexts: readonly C[]): void {
    const wanted = new Set(contexts);
    this.marked = this.bubbles.filter((bubble) => bubble.contexts.some((context) => wanted.has(context)));
    this.box.repaint();
  }

  /** Goes to the next bubble along an axis. Ties have an order too, so that every bubble is reached. */
  private step(axis: "x" | "y", direction: 1 | -1): void {
    const order = [...this.bubbles.keys()].sort((a, b) => this.bubbles[a][axis] - this.bubbles[b][axis]);
    this.moveTo(order[order.indexOf(this.cursor) + direction] ?? this.cursor);
  }

  private get focused(): Bubble<C> | undefined {
    return this.box.element.matches(":focus-visible") ? this.bubbles[this.cursor] : undefined;
  }

  private moveTo(cursor: number): void {
    this.cursor = cursor;
    const bubble = this.focused;
    const lines = bubble ? [titleOf(bubble), ...this.options.describe(bubble.contexts)] : [KEYS];
    fill(this.readout, element(bubble ? "p" : "p.muted", lines.join(" · ")));
    this.box.repaint();
  }

  private radius({ weight }: Bubble<C>): number {
    const { least, most } = RADIUS_PIXELS;
    return Math.max(least, most * Math.sqrt(weight / this.bubbles[0].weight || 0));
  }

  private configure(): ChartConfiguration<"bubble"> {
    const { bubbles, options } = this;
    const colors = { cold: themeColor("cold", 0.6), notcold: themeColor("notcold", 0.6), hot: themeColor("hot", 0.6) };
    const data = bubbles.map((bubble) => ({ x: bubble.x, y: bubble.y, r: this.radius(bubble) }));
    const backgroundColor = bubbles.map(({ verdict }) => colors[verdict]);
    return {
      type: "bubble",
      data: { datasets: [{ data, backgroundColor, borderWidth: 0, clip: false }] },
      options: {
        scales: scalesOf(this.data),
        interaction: { mode: "nearest", intersect: true },
        layout: { autoPadding: false, padding: 8 },
        // The chart cannot be replaced while it handles an event.
        onClick: (_, [hit]) => hit && setTimeout(() => options.onPick(bubbles[hit.index].cell)),
        plugins: {
          tooltip: {
            displayColors: false,
            callbacks: {
              title: ([{ dataIndex }]) => titleOf(bubbles[dataIndex]),
              label: ({ dataIndex }) => options.describe(bubbles[dataIndex].contexts),
            },
          },
        },
      },
      plugins: [
        {
          id: "annotations",
          beforeDatasetsDraw: (chart) => drawThresholds(chart, this.data),
          afterDatasetsDraw: (chart) => this.drawMarks(chart),
        },
      ],
    };
  }

  private drawMarks({ ctx, scales }: Chart): void {
    ctx.strokeStyle = themeColor("text", 0.8);
    const { focused } = this;
    for (const bubble of this.marked.concat(focused ?? [])) {
      ctx.lineWidth = bubble === focused ? 3 : 1;
      ctx.beginPath();
      ctx.arc(
        scales.x.getPixelForValue(bubble.x),
        scales.y.getPixelForValue(bubble.y),
        this.radius(bubble),
        0,
        2 * Math.PI,
      );
      ctx.stroke();
    }
  }
}

function positionOf(lifetime: number, density: number): { x: number; y: number } {
  return { x: Math.max(Math.log10(lifetime), LIFETIME_FLOOR), y: Math.max(Math.log10(density), DENSITY_FLOOR) };
}

function titleOf({ contexts, verdict }: Bubble<HeapContext>): string {
  return `${counted(contexts.length, "context")}, ${verdict}`;
}

/** The same for the contexts of one bubble. */
export function cellOf({ lifetime, density, verdict }: HeapContext): string {
  const { x, y } = positionOf(lifetime, density);
  return `${verdict}_${Math.round(x * CELLS_A_DECADE.x)}_${Math.round(y * CELLS_A_DECADE.y)}`;
}

function bubblesOf<C extends HeapContext>(all: readonly C[], weight: (context: C) => number): Bubble<C>[] {
  return Array.from(groupBy(all, cellOf), ([cell, contexts]) => {
    const { lifetime, density, verdict } = contexts.reduce((a, b) => (weight(b) > weight(a) ? b : a));
    return { ...positionOf(lifetime, density), cell, contexts, verdict, weight: sumOf(contexts, weight) };
  });
}

function scalesOf({ contexts, thresholds }: HeapData): ChartOptions<"bubble">["scales"] {
  const far = positionOf(
    Math.max(
      largestOf(contexts, ({ lifetime }) => lifetime),
      (thresholds?.coldLifetime ?? 0) * 3,
      10,
    ),
    Math.max(
      largestOf(contexts, ({ density }) => density),
      (thresholds?.hotDensity ?? 0) * 3,
      10,
    ),
  );
  const axis = (text: string, floor: number, most: number, format: (value: number) => string): object => ({
    min: floor - 0.4,
    max: most + 0.4,
    title: { display: true, text },
    afterBuildTicks(scale: { ticks: { value: number }[] }): void {
      scale.ticks = Array.from({ length: Math.floor(most + 0.4) - floor + 1 }, (_, step) => ({ value: floor + step }));
    },
    ticks: {
      callback: (power: number): string => (power === floor ? `≤ ${format(10 ** power)}` : format(10 ** power)),
    },
  });
  return {
    x: axis("Mean lifetime", LIFETIME_FLOOR, far.x, formatDuration),
    y: axis("Accesses a byte a second", DENSITY_FLOOR, far.y, formatRounded),
  };
}

function drawThresholds({ ctx, scales, chartArea: area }: Chart, { thresholds }: HeapData): void {
  if (!thresholds) return;
  const pixels = (scale: string, value: number, floor: number): number =>
    scales[scale].getPixelForValue(Math.max(Math.log10(value), floor - 0.4));
  const coldLeft = pixels("x", thresholds.coldLifetime, LIFETIME_FLOOR);
  const coldTop = pixels("y", thresholds.coldDensity, DENSITY_FLOOR);
  const hotBottom = pixels("y", thresholds.hotDensity, DENSITY_FLOOR);
  const region = (verdict: Verdict, left: number, top: number, bottom: number): void => {
    ctx.fillStyle = themeColor(verdict, 0.1);
    ctx.fillRect(left, top, area.right - left, bottom - top);
    ctx.fillStyle = themeColor(verdict);
    ctx.textAlign = "right";
    ctx.fillText(verdict, area.right - 6, top + 14);
  };
  ctx.save();
  ctx.font = `600 12px ${getComputedStyle(document.body).fontFamily}`;
  region("cold", coldLeft, coldTop, area.bottom);
  region("hot", area.left, area.top, hotBottom);
  ctx.restore();
}
