import { FileMerge } from "../file-merge.js";
import type { MergeInput } from "../inputs.js";
import { InputLog } from "../merge-report.js";
import type { WatchedFile, WatchedFolder } from "./watched-folder.js";
import type { Watcher, WatcherOptions, WatchStatus } from "./watcher.js";

/** The output is the merge of the files that are in the folder, so a restart needs no state. */
export class KeepingWatcher implements Watcher {
  log: InputLog;
  /** The stamp that each file had when it was counted. */
  private counted = new Map<string, string>();

  private merge: FileMerge;

  constructor(
    private readonly folder: WatchedFolder,
    private readonly options: WatcherOptions,
  ) {
    this.merge = new FileMerge(options);
    this.log = new InputLog(options);
  }

  get status(): WatchStatus {
    return { mergedFiles: this.counted.size, freedBytes: 0 };
  }

  step(): void {
    const fresh = this.folder.list().filter(({ path }) => !this.counted.has(path));
    const countedBefore = this.counted.size;
    for (const file of this.folder.finished(fresh, this.merge)) this.add(file, { last: false });
    if (this.counted.size > countedBefore) this.save();
  }

  async finish(): Promise<readonly MergeInput[]> {
    const { free, inUse } = this.folder.byUse(this.folder.list());
    const stamps = new Map(free.map(({ path, stamp }) => [path, stamp]));
    // A sum cannot give a file's old counts back, so one that changed, as a %m pool does, means starting over.
    if ([...this.counted].some(([path, stamp]) => stamps.get(path) !== stamp)) {
      this.merge.close();
      this.merge = new FileMerge(this.options);
      this.log = new InputLog(this.options);
      this.counted = new Map();
    }
    for (const file of free.filter(({ path }) => !this.counted.has(path))) {
      const outcome = this.merge.checkRaw(file);
      if (outcome.status === "merged") this.add(file, { last: true });
      else this.log.record(file, outcome);
    }
    if (this.counted.size > 0 || this.options.allowEmpty) this.save();
    return inUse;
  }

  close(): void {
    this.merge.close();
  }

  private add(file: WatchedFile, { last }: { last: boolean }): void {
    const outcome = this.merge.add(file);
    if (outcome.status === "merged") this.counted.set(file.path, file.stamp);
    else this.folder.giveUpOn(file);
    if (outcome.status === "merged" || last) this.log.record(file, outcome);
  }

  private save(): void {
    this.options.files.write(
      this.options.output,
      this.log.makeOutput((onDiagnostic) => this.merge.write(onDiagnostic)),
    );
  }
}
