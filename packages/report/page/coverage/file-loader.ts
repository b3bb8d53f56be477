import { RECEIVER, type SiteData } from "../../src/coverage/site-data.js";
import { fromBase64 } from "../unpack.js";
import { type FileData, readFileData } from "./file-data.js";

declare const trustedTypes: { createPolicy(name: string, rules: UrlPolicy): UrlPolicy } | undefined;
type UrlPolicy = { createScriptURL(url: string): string };

/** Loads the scripts that hold the files' data, each when it is first needed. */
export class FileLoader {
  private readonly packed = new Map<number, string>();
  private readonly files = new Map<number, Promise<FileData>>();
  private readonly policy: UrlPolicy;

  constructor(private readonly site: SiteData) {
    const rules: UrlPolicy = { createScriptURL: (url) => url };
    this.policy = typeof trustedTypes === "undefined" ? rules : trustedTypes.createPolicy("data", rules);
    Reflect.set(globalThis, RECEIVER, (index: number, base64: string) => this.packed.set(index, base64));
  }

  load(index: number): Promise<FileData> {
    const file = this.files.get(index) ?? this.read(index);
    this.files.set(index, file);
    return file;
  }

  private async read(index: number): Promise<FileData> {
    const url = this.site.shards[this.site.shardOf[index]];
    if (!this.packed.has(index)) await this.run(url);
    const base64 = this.packed.get(index);
    if (base64 !== undefined) return readFileData(fromBase64(base64));
    throw new Error(`${url.split("?")[0]} is missing, or is of another report. Keep the report's folder whole.`);
  }

  private async run(url: string): Promise<void> {
    const script = document.createElement("script");
    script.src = this.policy.createScriptURL(url);
    await new Promise((done) => {
      script.onload = script.onerror = done;
      document.head.append(script);
    });
    script.remove();
  }
}
