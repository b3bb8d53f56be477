import { encodeText, FormatError } from "@profkit/primitives";
import { compressZlib } from "@profkit/primitives/compression";
import { SCRIPT, SCRIPT_HASH, STYLE, STYLE_HASH } from "#page-bundle";
import { type NameOptions, NameTable, visible } from "../names.js";
import type { Count, PageContent, PageData } from "../page-data.js";

/** What every page takes. */
export interface PageOptions extends NameOptions {
  /** The heading, such as the file's name. Defaults to "Profile". */
  readonly title?: string;
  /** Sentences to show above everything else. */
  readonly notes?: readonly string[];
  /** The most functions that the tables of an instrumentation or probe page list. Defaults to 100,000. */
  readonly maxFunctions?: number;
  readonly onProgress?: (done: number, total: number) => void;
}

const DEFAULT_MAX_FUNCTIONS = 100_000;
const COMPRESSION_LEVEL = 3;
// A multiple of 3, so that only the last piece of base64 is padded.
const BASE64_PIECE_BYTES = 3 * 4096;
const POLICY = [
  "default-src 'none'",
  `script-src ${SCRIPT_HASH}`,
  `style-src ${STYLE_HASH}`,
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

export function countOf(count: bigint): Count {
  return count <= Number.MAX_SAFE_INTEGER ? Number(count) : count.toString();
}

/** Collects a page's names and notes. Whatever comes from a profile reaches the page only inside its base64 data. */
export class PageBuilder {
  readonly names = new NameTable();
  readonly notes: string[];
  readonly maxFunctions: number;

  constructor(private readonly options: PageOptions) {
    this.notes = [...(options.notes ?? [])];
    this.maxFunctions = options.maxFunctions ?? DEFAULT_MAX_FUNCTIONS;
    if (!(this.maxFunctions >= 1)) throw new RangeError("maxFunctions must be 1 or more");
  }

  /** Says so if a table has only `listed` of `total` rows. `which` is, for example, "hottest functions". */
  noteOmitted(listed: number, total: number, which: string): void {
    if (listed === total) return;
    const [part, whole] = [listed, total].map((count) => count.toLocaleString("en"));
    this.notes.push(`Only the ${part} ${which} of ${whole} are listed. The totals cover all of them.`);
  }

  finish(content: PageContent): Uint8Array {
    const { title = "Profile", onProgress } = this.options;
    const names = this.names.finish(this.options, onProgress);
    const json = toJson({ title: visible(title), notes: this.notes.map(visible), names, content });
    return encodeText(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>profkit</title>
<style>${STYLE}</style>
</head>
<body>
<main><p class="empty">Loading. This page needs JavaScript, and a host that allows inline scripts.</p></main>
<script id="data" type="application/octet-stream">${toBase64(compressZlib(encodeText(json), COMPRESSION_LEVEL))}</script>
<script type="module">${SCRIPT}</script>
</body>
</html>
`);
  }
}

function toJson(data: PageData): string {
  try {
    return JSON.stringify(data);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new FormatError({
      code: "limit",
      message: "the page's data would pass the 512 MiB that a browser can parse",
      remedy: "List fewer functions, or filter the profile first.",
    });
  }
}

function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += BASE64_PIECE_BYTES) {
    text += btoa(String.fromCharCode(...bytes.subarray(at, at + BASE64_PIECE_BYTES)));
  }
  return text;
}
