import type { Tally } from "@profkit/coverage";
import type { ListedFile, SiteData } from "../../src/coverage/site-data.js";
import { address } from "../address.js";
import { element, withAttributes } from "../dom.js";
import type { Query } from "../query.js";
import type { Filter } from "../view.js";
import { Choice } from "../widgets/choice.js";
import { type Column, numberColumn } from "../widgets/columns.js";
import { panel } from "../widgets/layout.js";
import { Table } from "../widgets/table.js";
import { type Entry, type FileTree, type Measure, tallyOf } from "./file-tree.js";
import { linkTo } from "./links.js";
import { fractionOf, MEASURES, measuresOf, meter, meterTiles, shareOf } from "./meters.js";

type FileTest = (file: ListedFile) => boolean;

// With more files than this, folders start closed.
const OPEN_FILES = 150;

/** The totals, and the tree of folders and files. */
export class Overview {
  readonly element: HTMLElement;
  readonly filters: readonly Filter[];
  readonly keys: readonly string[];
  private readonly which: Choice<FileTest>;
  private readonly layout = new Choice("Layout", { Folders: "nested", Flat: "flat" } as const);
  private readonly table: Table<Entry>;
  private shownFiles?: number;

  constructor(
    private readonly site: SiteData,
    private readonly tree: FileTree,
  ) {
    const measures = measuresOf(site.files).filter((measure) => measure !== "instantiations");
    const isIncomplete: FileTest = (file) => measures.some((measure) => missedOf(tallyOf([file], measure)) > 0);
    this.which = new Choice<FileTest>("Files", {
      All: () => true,
      Incomplete: isIncomplete,
      "Never ran": ({ summary }) => summary.lines.covered === 0,
      ...(measures.includes("changed") && { Changed: ({ changed }) => changed !== undefined }),
    });
    this.table = new Table<Entry>({
      noun: "file",
      columns: columnsOf(measures, site),
      sortBy: "Name",
      id: ({ path }) => path,
      children: ({ children }) => children,
      startsOpen: ({ files }) => (this.shownFiles ?? 0) <= OPEN_FILES || 2 * files.length > (this.shownFiles ?? 0),
      onEnter: ({ path }) => address.go({ ...address.cleared, source: path }),
    });
    const controls = [...this.table.controls, this.which.element, this.layout.element];
    const root = tree.root.length > 1 && element("p.root.code.muted", tree.root);
    const files = panel("Files", controls, root, this.table.element);
    this.element = element("div.overview", meterTiles(site.files, site.watermarks), files);
    this.filters = [this.which];
    this.keys = [...this.which.keys, ...this.layout.keys];
  }

  show(query: Query | undefined): void {
    const { site, tree, table } = this;
    const files = site.files.filter(this.which.value).filter((file) => query?.matches(tree.pathOf(file)) ?? true);
    if (files.length !== this.shownFiles) table.resetOpened();
    this.shownFiles = files.length;
    table.show(tree[this.layout.value](files), site.files.length, files.length);
    if (!document.activeElement?.matches("header *, .overview *")) table.focus();
  }
}

function missedOf({ covered, total }: Tally): number {
  return total - covered;
}

function columnsOf(measures: readonly Measure[], { watermarks }: SiteData): Column<Entry>[] {
  const [lines, ...others] = measures.map((measure) => ({
    ...MEASURES[measure],
    width: 14,
    risesFirst: true,
    key({ files }: Entry): number {
      const { covered, total } = tallyOf(files, measure);
      return total === 0 ? 2 : covered / total;
    },
    cell({ files }: Entry): HTMLElement {
      const tally = tallyOf(files, measure);
      const cell = element("div.metered", meter(tally, watermarks), element("span", shareOf(tally)));
      return withAttributes(cell, { title: fractionOf(tally) });
    },
  }));
  const name: Column<Entry> = {
    title: "Name",
    hint: "Sort by name",
    key: ({ name, children }) => `${children.length > 0 ? 0 : 1}${name.toLowerCase()}`,
    cell: nameCell,
  };
  return [
    name,
    lines,
    numberColumn("Not run", "The lines that did not run", 8, ({ files }) => missedOf(tallyOf(files, "lines"))),
    numberColumn("Total", "All lines of code", 8, ({ files }) => tallyOf(files, "lines").total),
    ...others,
  ];
}

function nameCell({ path, name, children }: Entry): HTMLElement {
  const [, folders, base] = /^(.*?)([^/]*\/?)$/s.exec(name) ?? [];
  const parts = element("span.path", element("span.scope", element("bdi", folders)), element("span.base", base));
  const label =
    children.length > 0 ? element("b", parts) : withAttributes(linkTo({ source: path }, parts), { tabindex: -1 });
  label.classList.add("label");
  return withAttributes(element("div.name", label), { title: path });
}
