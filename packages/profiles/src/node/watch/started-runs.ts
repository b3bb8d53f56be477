import { chmodSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename } from "node:path";
import { type FileStatus, statusOf } from "../file-identity.js";
import { joinPath } from "../paths.js";
import { unlessGone } from "../system-errors.js";
import { isRunning } from "./processes.js";

const MARKS_FOLDER = ".profkit-started";
const PROFILE_NAME = "%p-%m.profraw";
const REMOVAL = { recursive: true, force: true, maxRetries: 3 };

/**
 * Notices the runs that start and leave no profile, as a crash does. With %m in its name, a profile is not made until
 * the program exits, but the folders on its path are made at the start. So the path leads through one named for the pid.
 */
export class StartedRuns {
  readonly marks: string;
  private readonly folder: string;
  private readonly withProfile = new Set<string>();
  private isOpen = false;

  /** `folder` is a real path. */
  constructor(folder: string) {
    this.marks = joinPath(folder, MARKS_FOLDER);
    this.folder = folder;
  }

  /** Gives the value for LLVM_PROFILE_FILE. The marks of a killed watch go: their profiles may be counted and gone. */
  open(): string {
    const { folder, marks } = this;
    try {
      rmSync(marks, REMOVAL);
      mkdirSync(marks);
    } catch (error) {
      // A folder that only others write to can still be watched.
      if (!/^(EACCES|EPERM|EROFS)$/.test(`${(error as NodeJS.ErrnoException).code}`)) throw error;
      return joinPath(folder, PROFILE_NAME);
    }
    // Whoever may write a profile must be able to leave a mark.
    chmodSync(marks, statSync(folder).mode);
    this.isOpen = true;
    return `${marks}/%p/../../${PROFILE_NAME}`;
  }

  /** Takes note of the profiles that are there, and removes the marks that are needed no more. */
  see(files: readonly { readonly path: string; readonly stats: FileStatus }[]): void {
    const marked = new Set(this.withoutProfile());
    for (const { path, stats } of marked.size > 0 ? files : []) {
      const [pid] = basename(path).split("-", 1);
      const mark = marked.has(pid) ? statusOf(joinPath(this.marks, pid)) : undefined;
      // An older file is that of an earlier process with the same pid.
      if (mark && stats.mtimeNs >= mark.mtimeNs) this.withProfile.add(pid);
    }
    for (const pid of this.withProfile) {
      // A program's libraries write their profiles one after another, through the same path.
      if (isRunning(pid)) continue;
      rmSync(joinPath(this.marks, pid), REMOVAL);
      this.withProfile.delete(pid);
    }
  }

  /** The pids of the runs that have started, but whose profile has not been seen. */
  withoutProfile(): string[] {
    const marked = this.isOpen ? unlessGone(() => readdirSync(this.marks)) : undefined;
    return (marked ?? []).filter((pid) => !this.withProfile.has(pid));
  }

  close(): void {
    if (this.isOpen) rmSync(this.marks, REMOVAL);
  }
}
