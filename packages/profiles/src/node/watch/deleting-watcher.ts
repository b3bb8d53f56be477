import { existsSync, statSync } from "node:fs";
import { FormatError } from "@profkit/primitives";
import { bytesOf } from "../../text/content.js";
import { stampOf } from "../file-identity.js";
import { FileMerge } from "../file-merge.js";
import type { MergeInput } from "../inputs.js";
import { InputLog } from "../merge-report.js";
import { removePartialOutputs } from "../output.js";
import { type Claim, Claims } from "./claims.js";
import type { WatchedFile, WatchedFolder } from "./watched-folder.js";
import type { Watcher, WatcherOptions, WatchStatus } from "./watcher.js";

// Long enough for a writer that was in the middle of opening a file when it was claimed to show up as having it open.
const GRACE_MILLISECONDS = 50;

/** The output is the running sum, and a file goes once its counts are in it. */
export class DeletingWatcher implements Watcher {
  readonly log: InputLog;
  private waiting: Claim[];
  private readonly mergedBefore: number;

  private constructor(
    private readonly folder: WatchedFolder,
    private readonly claims: Claims,
    private readonly merge: FileMerge,
    private readonly options: WatcherOptions,
  ) {
    this.log = new InputLog(options);
    this.mergedBefore = claims.merged;
    this.log.carryOver(claims.merged);
    this.waiting = claims.leftOver();
  }

  static async create(folder: WatchedFolder, options: WatcherOptions): Promise<DeletingWatcher> {
    const merge = new FileMerge(options);
    let claims: Claims | undefined;
    try {
      claims = await Claims.open(folder, options);
      const resumed = resume(merge, options);
      folder.list();
      return new DeletingWatcher(folder, claims, merge, resumed ? { ...options, allowEmpty: true } : options);
    } catch (error) {
      claims?.abandon();
      merge.close();
      throw error;
    }
  }

  get status(): WatchStatus {
    return { mergedFiles: this.claims.merged - this.mergedBefore, freedBytes: this.claims.freedBytes };
  }

  step(): void {
    this.claims.checkIntact();
    const counted = this.addWaiting();
    if (counted.length > 0) this.save(counted);
    for (const file of this.folder.finished(this.folder.list(), this.merge)) this.claim(file);
  }

  async finish(): Promise<readonly MergeInput[]> {
    this.claims.checkIntact();
    const { free, inUse } = this.folder.byUse(this.folder.list());
    for (const file of free) {
      const outcome = this.merge.checkRaw(file);
      if (outcome.status === "merged") this.claim(file);
      else this.log.record(file, outcome);
    }
    await new Promise((resolve) => setTimeout(resolve, GRACE_MILLISECONDS));
    const counted = this.addWaiting({ last: true });
    if (counted.length > 0 || this.options.allowEmpty || this.claims.isOutputAstray()) this.save(counted);
    if (this.log.total === 0) {
      const remedy = "Check that the programs are instrumented, and that any LLVM_PROFILE_FILE points into it.";
      this.options.onDiagnostic?.({ code: "no-input", message: `no profile came from ${this.folder.path}`, remedy });
    }
    const released = this.waiting.map((claim) => this.claims.release(claim));
    this.claims.finish();
    return [...inUse, ...released];
  }

  close(): void {
    this.claims.unlock();
    this.merge.close();
  }

  private claim(file: WatchedFile): void {
    const claim = this.claims.claim(file);
    if (claim) this.waiting.push(claim);
  }

  private addWaiting({ last = false } = {}): Claim[] {
    const { free, inUse } = this.folder.byUse(this.waiting);
    const counted: Claim[] = [];
    this.waiting = inUse;
    for (const waited of free) {
      // A writer that had the file open when it was claimed has finished with it since.
      const claim = { ...waited, stamp: stampOf(statSync(waited.path, { bigint: true })) };
      const input = { path: claim.originalPath, weight: claim.weight };
      const outcome = this.merge.add(input, () => this.options.files.read(claim.path));
      if (outcome.status === "merged") counted.push(claim);
      else this.folder.giveUpOn(this.claims.release(claim));
      if (outcome.status === "merged" || last) this.log.record(input, outcome);
    }
    return counted;
  }

  private save(counted: readonly Claim[]): void {
    this.claims.save(bytesOf(this.log.makeOutput((onDiagnostic) => this.merge.write(onDiagnostic))), counted);
  }
}

/** Adds what the output holds. Returns false if there is none yet. */
function resume(merge: FileMerge, { output, onDiagnostic }: WatcherOptions): boolean {
  removePartialOutputs(output);
  if (!existsSync(output) || statSync(output).size === 0) return false;
  const outcome = merge.add({ path: output, weight: 1n });
  if ("message" in outcome) throw new FormatError({ ...outcome, code: "malformed" });
  onDiagnostic?.({ code: "resumed", level: "note", message: `adding to the counts that are already in ${output}` });
  return true;
}
