import { type Coverage, coverageOfChanges } from "@profkit/coverage";
import * as bundle from "#coverage-bundle";
import { writeDocument } from "../document.js";
import { visible } from "../names.js";
import { FileWriter } from "./file-writer.js";
import type { CoverageSiteOptions } from "./options.js";
import { Shards, type SiteFile } from "./shards.js";
import type { ListedFile, SiteData } from "./site-data.js";

// A page on disk may load scripts but not fetch, so the data is in scripts.
const ALLOWANCES = ["'strict-dynamic'"];

/** The files of an HTML coverage report, one at a time. The last is `index.html`, which loads the others on demand. */
export function* coverageSite(coverage: Coverage, options: CoverageSiteOptions): Generator<SiteFile> {
  const { files = coverage.files, functionFilter, createdAt } = options;
  const changes = coverageOfChanges(coverage, options.changedLines ?? new Map());
  const changed = new Map(changes.files.map(({ file, lines }) => [file, lines]));
  const writer = new FileWriter(coverage, options);
  const shards = new Shards();
  const listed: ListedFile[] = [];
  for (const file of files) {
    const groups = writer.groupsOf(file);
    if (functionFilter && groups.length === 0) continue;
    const summary = coverage.summaryOf(file, functionFilter);
    listed.push({ index: file.index, path: visible(file.path), summary, changed: changed.get(file) });
    yield* shards.add(file.index, writer.write(file, groups));
  }
  for (const index of writer.macroFiles) {
    if (!(index in shards.shardOf)) yield* shards.add(index, writer.writeSourceAlone(coverage.files[index]));
  }
  yield* shards.close();
  const data: SiteData = {
    title: visible(options.title ?? "Coverage"),
    subtitle: [options.title && "Coverage", createdAt].filter(Boolean).join(", "),
    notes: (options.notes ?? []).map(visible),
    tabSize: options.tabSize ?? 2,
    watermarks: options.watermarks ?? [80, 100],
    binaryCounts: options.binaryCounts || coverage.binaryCounts,
    showsMacros: options.expansions === true,
    files: listed,
    shards: shards.urls,
    shardOf: shards.shardOf,
  };
  yield { path: "index.html", bytes: writeDocument(bundle, data, ALLOWANCES) };
}
