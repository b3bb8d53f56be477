import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { examples } from "../arguments/values.js";
import { loadCatalog } from "../help/catalog.js";
import { manPage } from "../help/man-page.js";
import { printLines } from "../io/output.js";

export const command = new Command()
  .addHelpText("after", examples("profkit man | man -l -", "profkit man > /usr/local/share/man/man1/profkit.1"))
  .action(async () => printLines(manPage(await loadCatalog(), manifest.version)));
