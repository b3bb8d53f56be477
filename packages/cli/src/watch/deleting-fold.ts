import { existsSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { concatBytes, encodeText } from "@profkit/primitives";
import { blameFile } from "../failure.js";
import { InstrAccumulator, type InstrMergeOptions } from "../instrumentation/accumulator.js";
import { readInput } from "../io/input.js";
import { type Content, removePartialOutputs } from "../io/output.js";
import type { MergeInput } from "../merge/accumulator.js";
import { addInput } from "../merge/add-input.js";
import { Ledger } from "../merge/ledger.js";
import { note } from "../terminal/messages.js";
import { type Claim, Claims } from "./claims.js";
import type { Fold } from "./fold.js";
import { stampOf, tryRaw, type WatchedFile, type WatchedFolder } from "./watched-folder.js";

// Long enough for a writer that was in the middle of opening a file when it was claimed to show up as having it open.
const GRACE_MILLISECONDS = 50;

/** `--watch --delete`: the output is the running sum, and a file goes once its counts are in it. */
export class DeletingFold implements Fold {
  readonly ledger: Ledger;
  private waiting: Claim[];

  private constructor(
    private readonly folder: WatchedFolder,
    private readonly claims: Claims,
    private readonly accumulator: InstrAccumulator,
    private readonly options: InstrMergeOptions,
  ) {
    this.ledger = new Ledger(options, { failure: `${options.output} is incomplete` });
    this.ledger.carryOver(claims.merged);
    this.waiting = claims.leftOver();
  }

  static async create(folder: WatchedFolder, options: InstrMergeOptions): Promise<DeletingFold> {
    const { output } = options;
    const accumulator = await InstrAccumulator.create(options);
    const claims = await Claims.open(folder, output);
    try {
      const resumed = await resume(output, accumulator);
      folder.list();
      return new DeletingFold(folder, claims, accumulator, resumed ? { ...options, allowEmpty: true } : options);
    } catch (error) {
      claims.abandon();
      throw error;
    }
  }

  async step(): Promise<void> {
    this.claims.checkIntact();
    const counted = await this.addWaiting();
    if (counted.length > 0) this.save(counted);
    for (const file of await this.folder.finished(this.folder.list(), this.accumulator)) this.claim(file);
  }

  async finish(): Promise<readonly MergeInput[]> {
    this.claims.checkIntact();
    const { free, inUse } = this.folder.byUse(this.folder.list());
    for (const file of free) {
      const outcome = await tryRaw(file, this.accumulator);
      if (outcome.fate === "merged") this.claim(file);
      else this.ledger.record(file, outcome);
    }
    await setTimeout(GRACE_MILLISECONDS);
    const counted = await this.addWaiting({ last: true });
    if (counted.length > 0 || this.options.allowEmpty || this.claims.isOutputAstray()) this.save(counted);
    if (this.ledger.total === 0) {
      const remedy = "Check that the programs are instrumented, and that any LLVM_PROFILE_FILE points into it.";
      this.ledger.warnings.add({ code: "no-input", message: `no profile came from ${this.folder.path}`, remedy });
    }
    const released = this.waiting.map((claim) => this.claims.release(claim));
    this.claims.close();
    return [...inUse, ...released];
  }

  private claim(file: WatchedFile): void {
    const claim = this.claims.claim(file);
    if (claim) this.waiting.push(claim);
  }

  private async addWaiting({ last = false } = {}): Promise<Claim[]> {
    const { free, inUse } = this.folder.byUse(this.waiting);
    const counted: Claim[] = [];
    this.waiting = inUse;
    for (const waited of free) {
      // A writer that had the file open when it was claimed has finished with it since.
      const claim = { ...waited, stamp: stampOf(statSync(waited.path)) };
      const input = { path: claim.originalPath, weight: claim.weight };
      const outcome = await addInput(this.accumulator, input, () => readInput(claim.path));
      if (outcome.fate === "merged") counted.push(claim);
      else this.folder.giveUpOn(this.claims.release(claim));
      if (outcome.fate === "merged" || last) this.ledger.record(input, outcome);
    }
    return counted;
  }

  private save(counted: readonly Claim[]): void {
    this.claims.save(bytesOf(this.ledger.finishOutput(this.accumulator)), counted);
  }
}

/** Adds what the output holds. Returns false if there is none yet. */
async function resume(output: string, accumulator: InstrAccumulator): Promise<boolean> {
  removePartialOutputs(output);
  if (!existsSync(output) || statSync(output).size === 0) return false;
  await accumulator.add(readInput(output), { path: output, weight: 1n }).catch((error) => {
    throw blameFile(output, error);
  });
  note(`adding to the counts that are already in ${output}`);
  return true;
}

function bytesOf(content: Content): Uint8Array {
  if (typeof content === "string" || content instanceof Uint8Array) return encodeText(content);
  return concatBytes(Array.from(content, encodeText));
}
