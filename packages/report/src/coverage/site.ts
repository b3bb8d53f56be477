import { type Coverage, coverageOfChanges } from "@profkit/coverage";
import { encodeText } from "@profkit/primitives";
import { toBase64 } from "#base64";
import * as bundle from "#coverage-bundle";
import { writeDocument } from "../document.js";
import { visible } from "../names.js";
import { FileWriter } from "./file-writer.js";
import type { CoverageSiteOptions } from "./options.js";
import { type ListedFile, RECEIVER, type SiteData } from "./site-data.js";

/** One file of a coverage report. */
export interface SiteFile {
  /** Relative to the report's folder, and never in a folder below it. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

const SHARD_BYTES = 2 ** 19;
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

/** Packs the data of many files into a few scripts. */
class Shards {
  readonly urls: string[] = [];
  readonly shardOf: Record<number, number> = {};
  private script = "";
  private checksum = 0;

  *add(index: number, bytes: Uint8Array): Generator<SiteFile> {
    this.shardOf[index] = this.urls.length;
    this.script += `${RECEIVER}(${index},"${toBase64(bytes)}");\n`;
    this.checksum = checksumOf(bytes, this.checksum);
    if (this.script.length >= SHARD_BYTES) yield* this.close();
  }

  *close(): Generator<SiteFile> {
    if (this.script === "") return;
    const [path, bytes] = [`data-${this.urls.length}.js`, encodeText(this.script)];
    // The query keeps a browser from joining a new index with a script that it has cached.
    this.urls.push(`${path}?${this.checksum >>> 0}`);
    this.script = "";
    yield { path, bytes };
  }
}

function checksumOf(bytes: Uint8Array, start: number): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let sum = start;
  for (let at = 0; at < words.length; at++) sum = (Math.imul(sum, 31) + words[at]) | 0;
  return sum;
}
