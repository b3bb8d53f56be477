import type { ChartConfiguration, ChartDataset } from "chart.js";
import type { CurvePoint, InstrumentationData } from "../../src/page-data.js";
import { element } from "../dom.js";
import { formatCount, formatRounded, formatShare } from "../format.js";
import { themeColor } from "../theme.js";
import { ChartBox } from "../widgets/chart.js";
import { legend, panel } from "../widgets/layout.js";

/** How few functions and counters hold most of the counts. `draw` needs `element` to be in the document. */
export function concentrationPanel(data: InstrumentationData): { element: HTMLElement; draw(): void } {
  const chart = new ChartBox("The share of all counts in the hottest functions and counters", () => configure(data));
  const body = element("div.pair", chart.element, cutoffTable(data));
  return {
    element: panel("How the counts concentrate", [legend({ functions: "accent", counters: "hot" })], body),
    draw: (): void => chart.draw(),
  };
}

function cutoffTable({ cutoffs }: InstrumentationData): HTMLElement {
  const row = (tag: string, cells: string[]): HTMLElement => element("tr", ...cells.map((cell) => element(tag, cell)));
  const rows = cutoffs.map(({ share, functions, counters, minCount }) =>
    row("td", [`${Number((share * 100).toFixed(4))}%`, ...[functions, counters, minCount].map(formatCount)]),
  );
  return element("table", row("th", ["Of all counts", "Functions", "Counters", "Least counter"]), ...rows);
}

function curve(label: string, color: string, points: readonly CurvePoint[]): ChartDataset<"line"> {
  const data = points.map(([x, y]) => ({ x, y }));
  const paint = themeColor(color);
  return {
    label,
    data,
    borderColor: paint,
    backgroundColor: paint,
    borderWidth: 2,
    pointRadius: data.length > 20 ? 0 : 3,
    clip: 4,
  };
}

function configure(data: InstrumentationData): ChartConfiguration<"line"> {
  return {
    type: "line",
    data: { datasets: [curve("functions", "accent", data.functionCurve), curve("counters", "hot", data.counterCurve)] },
    options: {
      interaction: { mode: "nearest", intersect: false },
      scales: {
        x: {
          type: "logarithmic",
          min: 1,
          max: Math.max(data.executedCounters, 10),
          title: { display: true, text: "The hottest N" },
          afterBuildTicks(axis): void {
            axis.ticks = axis.ticks.filter(({ value }) => Number.isInteger(Math.log10(value)));
          },
          ticks: { callback: (value) => formatRounded(Number(value)) },
        },
        y: { min: 0, max: 1, ticks: { stepSize: 0.25, callback: (value) => `${Number(value) * 100}%` } },
      },
      plugins: {
        tooltip: {
          callbacks: {
            title: () => "",
            label: ({ parsed, dataset }) =>
              `The hottest ${formatCount(parsed.x ?? 0)} ${dataset.label}: ${formatShare(parsed.y ?? 0)} of all counts`,
          },
        },
      },
    },
  };
}
