import {
  BubbleController,
  Chart,
  type ChartConfiguration,
  type ChartType,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
} from "chart.js";
import { element, withAttributes } from "../dom.js";
import { onThemeChange, themeColor } from "../theme.js";

Chart.register(BubbleController, LineController, LineElement, PointElement, LinearScale, LogarithmicScale, Tooltip);
Object.assign(Chart.defaults, { animation: false, maintainAspectRatio: false });

/** A canvas that is drawn again when the theme changes. */
export class ChartBox<Type extends ChartType> {
  private readonly canvas = document.createElement("canvas");
  readonly element = element("div.chart", this.canvas);
  private chart?: Chart<Type>;

  constructor(
    description: string,
    private readonly configure: () => ChartConfiguration<Type>,
  ) {
    withAttributes(this.canvas, { role: "img", "aria-label": description });
    onThemeChange(() => this.draw());
  }

  draw(): void {
    Chart.defaults.color = themeColor("muted");
    Chart.defaults.borderColor = themeColor("rule");
    Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
    this.chart?.destroy();
    this.chart = new Chart(this.canvas, this.configure());
  }

  /** Runs the plugins again, without a new layout. */
  repaint(): void {
    this.chart?.draw();
  }
}
