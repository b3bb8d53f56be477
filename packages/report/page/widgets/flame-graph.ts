import flamegraph from "d3-flame-graph";
import { select } from "d3-selection";
import "d3-transition";
import { address } from "../address.js";
import { button, element, fill, onKeys, withAttributes } from "../dom.js";
import { counted, formatShare } from "../format.js";
import type { NameList } from "../names.js";
import { type Filter, ZOOM_KEYS } from "../view.js";
import { Choice } from "./choice.js";
import { buildFlameTree, type FlameNode, type FlameSource, type Stack, type Zoom } from "./flame-tree.js";

const ROW_PIXELS = 20;
const CHARACTER_PIXELS = 6.4;
const WHOLE: Zoom = { path: [] };
const KEYS = "Click a frame to zoom. Arrow keys move, Enter zooms, Escape zooms out.";

export interface FlameContent<S extends Stack> extends FlameSource<S> {
  /** The weight of the whole profile, if a frame is to give its share of that. */
  readonly total?: number;
  /** For each name, whether the search found it. */
  readonly found: readonly boolean[] | undefined;
  /** A CSS colour. */
  color(node: FlameNode<S>): string;
  describe(node: FlameNode<S>): string;
}

/** A flame graph that grows downward. The library draws the boxes; each zoom gives it only those wide enough to see. */
export class FlameGraph<S extends Stack> implements Filter {
  readonly keys = ZOOM_KEYS;
  /** Whether the innermost frames come first. */
  readonly direction = new Choice("Direction", { "Top down": false, "Bottom up": true }, ZOOM_KEYS);
  readonly resetButton = button("Reset zoom", () => this.zoomTo(WHOLE));
  private readonly picture = element("div.flame");
  private readonly readout = withAttributes(element("div.readout"), { "aria-live": "polite" });
  readonly element = element("div", this.picture, this.readout);
  private readonly boxes = new Map<FlameNode<S>, SVGGElement>();
  private content?: FlameContent<S>;
  private focus?: FlameNode<S>;
  private cursor?: FlameNode<S>;
  private drawnWidth = 0;

  constructor(private readonly names: NameList) {
    withAttributes(this.picture, { tabindex: 0, role: "application", "aria-label": `Flame graph. ${KEYS}` });
    onKeys(this.picture, {
      ArrowUp: () => this.moveTo(this.cursor?.parent),
      ArrowDown: () => this.moveTo(this.cursor?.children[0]),
      ArrowLeft: () => this.moveAlongRow(-1),
      ArrowRight: () => this.moveAlongRow(1),
      Enter: () => this.zoomTo(this.cursor?.zoom ?? WHOLE),
      Escape: () => this.zoomTo(WHOLE),
    });
    this.picture.addEventListener("mouseleave", () => this.explain(this.cursor));
    address.watch(ZOOM_KEYS, () => this.draw());
    new ResizeObserver(() => {
      if (this.picture.clientWidth !== this.drawnWidth) requestAnimationFrame(() => this.draw());
    }).observe(this.picture);
  }

  show(content: FlameContent<S>): void {
    this.content = content;
    this.draw();
  }

  label(): string | undefined {
    return this.focus?.parent && `Zoom: ${this.boxLabel(this.focus, 50 * CHARACTER_PIXELS)}`;
  }

  private get zoom(): Zoom {
    const keys = address.get("zoom")?.split(".") ?? [];
    const [, from, to] = /^(\d+)-(\d+)$/.exec(address.get("bundle") ?? "") ?? [];
    return { path: keys.map((key) => this.names.withKey(key) ?? -1), range: from ? [+from, +to] : undefined };
  }

  private zoomTo({ path, range }: Zoom): void {
    address.go({ zoom: path.map((name) => this.names.key(name)).join(".") || undefined, bundle: range?.join("-") });
  }

  private draw(): void {
    const { content, picture } = this;
    if (!content) return;
    const { root, focus } = buildFlameTree(content, this.zoom);
    this.focus = focus;
    this.drawnWidth = picture.clientWidth;
    this.resetButton.toggleAttribute("disabled", focus === root);
    this.boxes.clear();
    fill(picture, root.weight === 0 && element("p.empty", "No stacks to show."));
    if (root.weight > 0) this.drawBoxes(content, root);
    for (let above = focus.parent; above; above = above.parent) this.boxes.get(above)?.classList.add("above");
    this.moveTo(focus);
    picture.scrollTop = (focus.zoom.path.length - 2) * ROW_PIXELS;
  }

  private drawBoxes(content: FlameContent<S>, root: FlameNode<S>): void {
    const widthOf = ({ value }: FlameNode<S>): number => (this.drawnWidth * value) / root.value;
    const chart = flamegraph<FlameNode<S>>()
      .width(this.drawnWidth)
      .cellHeight(ROW_PIXELS)
      .inverted(true)
      .transitionDuration(0)
      .getName(({ data }) => this.boxLabel(data, widthOf(data)))
      .setLabelHandler(({ data }) => this.fullLabel(data));
    select(this.picture)
      .datum(root)
      .call(chart)
      .selectAll<SVGGElement, { data: FlameNode<S> }>("g")
      .on("click", (_, { data }) => this.zoomTo(data.zoom))
      .on("mouseover", (_, { data }) => this.explain(data))
      .classed("found", ({ data }) => data.name !== undefined && content.found?.[data.name] === true)
      .classed("bundle", ({ data }) => data.zoom.range !== undefined)
      .style("--fill", ({ data }) => content.color(data))
      .each(({ data }, index, boxes) => this.boxes.set(data, boxes[index]))
      .select("rect")
      // The library grows each new box from nothing, whatever the duration that it is given.
      .interrupt()
      .attr("width", ({ data }) => widthOf(data));
  }

  private boxLabel({ name, zoom: { range } }: FlameNode<S>, pixels = 0): string {
    if (name !== undefined) return this.names.short(name, pixels / CHARACTER_PIXELS - 2);
    return range ? counted(range[1] - range[0], "small frame") : "all";
  }

  private fullLabel(node: FlameNode<S>): string {
    return node.name === undefined ? this.boxLabel(node) : this.names.full(node.name);
  }

  private moveAlongRow(step: number): void {
    const depthOf = (node?: FlameNode<S>): number => (node?.parent ? depthOf(node.parent) + 1 : 0);
    // The library draws row by row, from the left.
    const nodes = [...this.boxes.keys()];
    const neighbour = this.cursor && nodes[nodes.indexOf(this.cursor) + step];
    if (depthOf(neighbour) === depthOf(this.cursor)) this.moveTo(neighbour);
  }

  private moveTo(node: FlameNode<S> | undefined): void {
    if (!node) return;
    this.picture.querySelector(".cursor")?.classList.remove("cursor");
    const box = this.boxes.get(node);
    box?.classList.add("cursor");
    if (this.picture.matches(":focus-visible")) box?.scrollIntoView({ block: "nearest" });
    this.cursor = node;
    this.explain(node);
  }

  private explain(node: FlameNode<S> | undefined): void {
    if (!node || !this.content) return;
    const { total, describe } = this.content;
    const figures = total === undefined ? describe(node) : `${formatShare(node.weight, total)} · ${describe(node)}`;
    fill(
      this.readout,
      element("p.code", this.fullLabel(node)),
      element("p", element("span", figures), element("span.muted.hint", KEYS)),
    );
  }
}
