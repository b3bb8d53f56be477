import { InstrAccumulator, type InstrMergeOptions } from "../instrumentation/accumulator.js";
import { readInput } from "../io/input.js";
import { writeOutput } from "../io/output.js";
import type { MergeInput } from "../merge/accumulator.js";
import { addInput } from "../merge/add-input.js";
import { Ledger } from "../merge/ledger.js";
import type { Fold } from "./fold.js";
import { tryRaw, type WatchedFile, type WatchedFolder } from "./watched-folder.js";

/** `--watch` alone: the output is the merge of the files that are in the folder, so a restart needs no state. */
export class KeepingFold implements Fold {
  ledger: Ledger;
  /** The stamp that each file had when it was counted. */
  private counted = new Map<string, string>();

  private constructor(
    private readonly folder: WatchedFolder,
    private accumulator: InstrAccumulator,
    private readonly options: InstrMergeOptions,
  ) {
    this.ledger = this.newLedger();
  }

  static async create(folder: WatchedFolder, options: InstrMergeOptions): Promise<KeepingFold> {
    return new KeepingFold(folder, await InstrAccumulator.create(options), options);
  }

  async step(): Promise<void> {
    const fresh = this.folder.list().filter(({ path }) => !this.counted.has(path));
    const countedBefore = this.counted.size;
    for (const file of await this.folder.finished(fresh, this.accumulator)) await this.add(file, { last: false });
    if (this.counted.size > countedBefore) this.save();
  }

  async finish(): Promise<readonly MergeInput[]> {
    const { free, inUse } = this.folder.byUse(this.folder.list());
    const stamps = new Map(free.map(({ path, stamp }) => [path, stamp]));
    // A sum cannot give a file's old counts back, so one that changed, as a %m pool does, means starting over.
    if ([...this.counted].some(([path, stamp]) => stamps.get(path) !== stamp)) {
      this.accumulator = await InstrAccumulator.create(this.options);
      this.ledger = this.newLedger();
      this.counted = new Map();
    }
    for (const file of free.filter(({ path }) => !this.counted.has(path))) {
      const outcome = await tryRaw(file, this.accumulator);
      if (outcome.fate === "merged") await this.add(file, { last: true });
      else this.ledger.record(file, outcome);
    }
    if (this.counted.size > 0 || this.options.allowEmpty) this.save();
    return inUse;
  }

  private async add(file: WatchedFile, { last }: { last: boolean }): Promise<void> {
    const outcome = await addInput(this.accumulator, file, () => readInput(file.path));
    if (outcome.fate === "merged") this.counted.set(file.path, file.stamp);
    else this.folder.giveUpOn(file);
    if (outcome.fate === "merged" || last) this.ledger.record(file, outcome);
  }

  private save(): void {
    writeOutput(this.options.output, this.ledger.finishOutput(this.accumulator));
  }

  private newLedger(): Ledger {
    return new Ledger(this.options, { failure: `${this.options.output} is incomplete` });
  }
}
