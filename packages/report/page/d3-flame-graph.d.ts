// The package ships no types. These cover the calls that flame-graph.ts makes.
declare module "d3-flame-graph" {
  import type { Selection } from "d3-selection";

  interface Chart<Datum> {
    (selection: Selection<HTMLElement, Datum, null, undefined>): void;
    width(pixels: number): this;
    cellHeight(pixels: number): this;
    inverted(rootAtTop: boolean): this;
    transitionDuration(milliseconds: number): this;
    getName(name: (node: { data: Datum }) => string): this;
    setLabelHandler(tooltip: (node: { data: Datum }) => string): this;
  }

  export default function flamegraph<Datum>(): Chart<Datum>;
}
