import type { ListedFile, SiteData } from "../../src/coverage/site-data.js";
import { address } from "../address.js";
import { element, fill, withAttributes } from "../dom.js";
import { counted, formatCount } from "../format.js";
import type { FileData } from "./file-data.js";
import type { FileLoader } from "./file-loader.js";
import type { FileTree } from "./file-tree.js";
import { linkTo } from "./links.js";
import { meterTiles } from "./meters.js";
import { SourceView } from "./source-view.js";

/** The page of one file: where it lies, its figures, its functions and its source. */
export class FileView {
  readonly element = element("div.file");
  private path?: string;
  private source?: SourceView;

  constructor(
    private readonly site: SiteData,
    private readonly tree: FileTree,
    private readonly loader: FileLoader,
  ) {
    address.watch(["line"], () => this.source?.showSelection());
    document.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
      if (this.path !== undefined && event.key === "u") address.go({ ...address.cleared, file: this.path });
      else if (this.source?.press(event.key)) event.preventDefault();
    });
  }

  async show(path: string | undefined): Promise<void> {
    if (path === this.path) return;
    [this.path, this.source] = [path, undefined];
    fill(this.element, path !== undefined && element("p.empty", "Loading…"));
    if (path === undefined) return;
    try {
      const listed = this.tree.fileAt(path);
      if (!listed) throw new Error("This report has no such file.");
      const file = await this.loader.load(listed.index);
      if (path === this.path) this.fillWith(listed, file, path);
    } catch (error) {
      if (path === this.path) fill(this.element, trail(path), element("p.empty", (error as Error).message));
    }
  }

  private fillWith(listed: ListedFile, file: FileData, path: string): void {
    const source = new SourceView({ site: this.site, loader: this.loader, file });
    const remarks = remarksOn(listed, file, source.missedLines).map((remark) => remark && element("p.muted", remark));
    const about = element("div.about", source.functions.list(), ...remarks);
    const section = element("section", element("div.toolbar", trail(path), source.jumps), about, source.element);
    this.source = source;
    fill(this.element, meterTiles([listed], this.site.watermarks), withAttributes(section, { "aria-label": "Source" }));
    scrollTo(0, 0);
    source.showSelection();
  }
}

function trail(path: string): HTMLElement {
  const parts = path.split(/(?<=\/)/);
  const folders = parts.slice(0, -1).map((part, at) => linkTo({ file: parts.slice(0, at + 1).join("") }, part));
  const all = withAttributes(linkTo({ file: path }, "All files"), { title: "Back to the list (u)" });
  return element("nav.trail", all, element("span.muted", " › "), ...folders, element("h2", parts.at(-1)));
}

function remarksOn({ summary: { lines } }: ListedFile, { header }: FileData, missedHere: number): (string | false)[] {
  const missed = lines.total - lines.covered;
  return [
    !header.hasSource &&
      `${header.path} could not be read, so only its counts are shown. The figures are not affected.`,
    missed !== missedHere &&
      `The figures count ${counted(missed, "line")} as not run, and the source shows ${formatCount(missedHere)}. ` +
        "Figures go function by function, and take a template by its best instantiation; the source sums all.",
  ];
}
