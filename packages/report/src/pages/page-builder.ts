import * as bundle from "#page-bundle";
import { writeDocument } from "../document.js";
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
    const data: PageData = { title: visible(title), notes: this.notes.map(visible), names, content };
    return writeDocument(bundle, data);
  }
}
