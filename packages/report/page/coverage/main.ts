import type { SiteData } from "../../src/coverage/site-data.js";
import { address } from "../address.js";
import type { Query } from "../query.js";
import { showView } from "../shell.js";
import { readPageData } from "../unpack.js";
import { FileLoader } from "./file-loader.js";
import { FileTree } from "./file-tree.js";
import { FileView } from "./file-view.js";
import { SOURCE_KEYS } from "./links.js";
import { Overview } from "./overview.js";

const site = await readPageData<SiteData>();
const tree = new FileTree(site.files);
const overview = new Overview(site, tree);
const fileView = new FileView(site, tree, new FileLoader(site));

document.documentElement.style.tabSize = String(site.tabSize);
showView(site.title, site.notes, {
  subtitle: site.subtitle,
  searchHint: "Search files",
  parts: [overview.element, fileView.element],
  filters: overview.filters,
  keys: ["source", ...overview.keys],
  searchEnds: SOURCE_KEYS,
  render(query: Query | undefined): void {
    const path = address.get("source");
    document.title = [path, site.title, "profkit"].filter(Boolean).join(" · ");
    document.body.classList.toggle("in-file", path !== undefined);
    void fileView.show(path);
    if (path === undefined) overview.show(query);
  },
});
