import { lstatSync, mkdirSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { FormatError, withInput } from "@profkit/primitives";
import { stampOf } from "../file-identity.js";
import type { FileMerge } from "../file-merge.js";
import { filesUnder } from "../folders.js";
import type { MergeInput } from "../inputs.js";
import { filesInUse } from "../open-files.js";
import { StartedRuns } from "./started-runs.js";

export interface WatchedFile extends MergeInput {
  readonly stamp: string;
}

const SETTLE_MILLISECONDS = 250;

/** Tells which files of a folder their writers have finished with. */
export class WatchedFolder {
  readonly path: string;
  readonly realPath: string;
  readonly startedRuns: StartedRuns;
  private readonly ownFiles: readonly (string | undefined)[];
  private readonly isEmptied: boolean;
  private seen = new Map<string, { stamp: string; since: number; unusable?: true }>();

  /** `ownFiles` are those that the watch itself writes. */
  constructor(path: string, ownFiles: readonly (string | undefined)[], { isEmptied }: { readonly isEmptied: boolean }) {
    withInput(path, () => mkdirSync(path, { recursive: true }));
    this.path = path;
    this.realPath = realpathSync.native(path);
    this.startedRuns = new StartedRuns(this.realPath);
    this.ownFiles = [...ownFiles, this.startedRuns.marks];
    this.isEmptied = isEmptied;
  }

  list(): WatchedFile[] {
    const files = filesUnder(this.path, this.ownFiles, {
      changing: true,
      onEntry: this.isEmptied ? refuseLink : undefined,
    });
    this.startedRuns.see(files);
    const before = this.seen;
    this.seen = new Map();
    return files.map(({ path, stats }) => {
      const stamp = stampOf(stats);
      const known = before.get(path);
      this.seen.set(path, known?.stamp === stamp ? known : { stamp, since: performance.now() });
      return { path, weight: 1n, stamp };
    });
  }

  /** Splits files by whether another process has them open. */
  byUse<T extends { readonly path: string }>(files: readonly T[]): { free: T[]; inUse: T[] } {
    const open = files.length > 0 ? filesInUse(this.realPath) : new Set();
    const isInUse = ({ path }: T): boolean => open.has(join(this.realPath, relative(this.path, path)));
    return { free: files.filter((file) => !isInUse(file)), inUse: files.filter(isInUse) };
  }

  /** Of the listed files, those that have stopped changing, are not open, and are whole raw profiles. */
  finished(files: readonly WatchedFile[], merge: FileMerge): WatchedFile[] {
    const settled = files.filter(({ path }) => {
      const state = this.seen.get(path);
      return state && !state.unusable && performance.now() - state.since >= SETTLE_MILLISECONDS;
    });
    const whole: WatchedFile[] = [];
    for (const file of this.byUse(settled).free) {
      const outcome = merge.checkRaw(file);
      // A file that ends where its value data begins may get more.
      if (outcome.status === "merged" && !outcome.warnings.some(({ code }) => code === "no-value-data"))
        whole.push(file);
      else this.giveUpOn(file);
    }
    return whole;
  }

  /** Passes a file over until it changes or the watch ends. */
  giveUpOn({ path, stamp }: WatchedFile): void {
    this.seen.set(path, { stamp, since: 0, unusable: true });
  }
}

function refuseLink(path: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  throw new FormatError({
    code: "unsupported",
    input: path,
    message: "a link, and only files that lie in the watched folder are deleted",
    remedy: "Remove the link, or watch its target.",
  });
}
