import { demangle } from "@profkit/binary/demangle";
import type { Tally } from "@profkit/coverage";
import { decodeName } from "@profkit/primitives";
import { visible } from "../../src/names.js";
import { address } from "../address.js";
import { element, withAttributes } from "../dom.js";
import { counted, formatCount } from "../format.js";
import { NameList } from "../names.js";
import { longList } from "../widgets/layout.js";
import type { Instantiation, ViewRef } from "./file-data.js";
import { meter, shareOf } from "./meters.js";
import { type FileContext, type Opener, SourceRows } from "./source-rows.js";

type Group = readonly Instantiation[];

/** A file's functions: the list of them all, and the instantiations of each template. */
export class FileFunctions {
  private nameList?: NameList;

  constructor(private readonly context: FileContext) {}

  /** Those that never ran come first. */
  list(): HTMLElement {
    const { groups } = this.context.file;
    const unrun = groups.filter((group) => callsOf(group) === 0n);
    const entry = (group: Group): HTMLElement => {
      const [{ name, line }] = group;
      const link = element(
        "a.line",
        element("span.muted", String(line)),
        this.names.label(name, false),
        this.calls(group),
      );
      return withAttributes(link, { href: address.link({ line: String(line) }) });
    };
    const title = `${counted(groups.length, "function")}${unrun.length > 0 ? `, ${formatCount(unrun.length)} never ran` : ""}`;
    const ordered = [...unrun, ...groups.filter((group) => callsOf(group) > 0n)];
    return lazyDetails("details.functions", element("summary", title), () => longList(ordered, entry, 200));
  }

  opener(group: Group): Opener {
    const unrun = group.filter(({ count }) => count === 0n).length;
    const viewed = group.flatMap((one) => (one.view ? { one, view: one.view } : []));
    return {
      label: counted(group.length, "instantiation") + (unrun > 0 ? `, ${formatCount(unrun)} never ran` : ""),
      hint: "The counts here are their sum. Open to see each.",
      isIncomplete: unrun > 0,
      content: () => [longList(viewed, ({ one, view }) => this.instantiation(one, view), 20)],
    };
  }

  private get names(): NameList {
    if (!this.nameList) {
      const symbols = this.context.file.symbols.map((bytes) => decodeName(bytes));
      this.nameList = new NameList({ symbols, demangled: symbols.map((symbol) => visible(demangle(symbol))) });
    }
    return this.nameList;
  }

  private instantiation(one: Instantiation, view: ViewRef): HTMLElement {
    const tally = linesOf(view);
    const lines = element("span.metered", meter(tally, this.context.site.watermarks), element("span", shareOf(tally)));
    lines.title = "Of its lines";
    const summary = element("summary", element("div.line", this.names.label(one.name), this.calls([one]), lines));
    return lazyDetails("details.branch", summary, () =>
      element("div", element("p.code.muted", this.names.full(one.name)), new SourceRows(this.context, view).listing()),
    );
  }

  private calls(group: Group): HTMLElement {
    const count = callsOf(group);
    if (count === 0n) return element("span.figure.zero", "never ran");
    return element(
      "span.figure",
      this.context.site.binaryCounts ? "ran" : counted(count === 1n ? 1 : String(count), "call"),
    );
  }
}

function linesOf({ views, index }: ViewRef): Tally {
  const { starts, counts } = views.lines;
  const own = counts.subarray(starts[index], starts[index + 1]);
  return { covered: own.filter((count) => count > 0n).length, total: own.length };
}

function callsOf(group: Group): bigint {
  return group.reduce((sum, { count }) => sum + count, 0n);
}

function lazyDetails(selector: string, summary: HTMLElement, content: () => HTMLElement): HTMLElement {
  const details = element(selector, summary);
  details.addEventListener("toggle", () => details.append(content()), { once: true });
  return details;
}
