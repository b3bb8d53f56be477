import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, relative, resolve } from "node:path";
import { FormatError, withInput } from "@profkit/primitives";
import type { JobOptions } from "../../job/job.js";
import { counted } from "../../text/figures.js";
import { isSameFile, stampOf } from "../file-identity.js";
import type { Files } from "../files.js";
import { STATE_FOLDER } from "../folders.js";
import { takeLock } from "../lock.js";
import { lockPathOf, syncFolder } from "../output.js";
import { joinPath, realPlaceOf } from "../paths.js";
import { sha256Of } from "../shard-reports.js";
import { unlessGone } from "../system-errors.js";
import type { WatchedFile, WatchedFolder } from "./watched-folder.js";

/** A file that was moved out of its writers' reach. A program that opens its old name now starts a new file. */
export interface Claim extends WatchedFile {
  readonly originalPath: string;
}

/** What is about to be saved. If the output has this digest, it was saved. docs/watch.md describes the format. */
interface Journal {
  readonly format: 1;
  /** From the state folder, with all links resolved. */
  readonly output: string;
  readonly sha256: string;
  /** The digest of the output that it replaces, if there is one. */
  readonly sha256Before?: string;
  readonly files: readonly string[];
  readonly mergedBefore: number;
}

interface ClaimsOptions extends JobOptions {
  readonly output: string;
  readonly files: Files;
}

// A process that was just killed takes a moment to let go of its files.
const LOCK_ATTEMPTS = 20;

/** Moves counts from files into the output so that, wherever the process is killed, each is in exactly one of the two. */
export class Claims {
  /** How many inputs the output has gained since this watch first started. */
  merged = 0;
  /** The size of the files that this run has deleted. */
  freedBytes = 0;
  private readonly writtenLate: string[] = [];
  private readonly releases: (() => void)[] = [];
  private readonly options: ClaimsOptions;
  private readonly state: string;
  private readonly held: string;
  private readonly journalPath: string;
  private readonly realState: string;
  private readonly folder: WatchedFolder;
  private readonly output: string;
  /** The digest of the output as this watch last read or wrote it. */
  private digest: string | undefined;

  private constructor(folder: WatchedFolder, options: ClaimsOptions) {
    this.folder = folder;
    this.options = options;
    this.output = options.output;
    this.realState = joinPath(folder.realPath, STATE_FOLDER);
    this.state = joinPath(folder.path, STATE_FOLDER);
    this.held = joinPath(this.state, "claimed");
    this.journalPath = joinPath(this.state, "journal.json");
  }

  /** Locks the folder and the output, and completes any save that a kill interrupted. */
  static async open(folder: WatchedFolder, options: ClaimsOptions): Promise<Claims> {
    const { output } = options;
    const claims = new Claims(folder, options);
    withInput(claims.held, () => mkdirSync(claims.held, { recursive: true }));
    await claims.lock(joinPath(claims.realState, "lock"), "watching this folder");
    try {
      await claims.lock(lockPathOf(realPlaceOf(output)), `adding to ${output}`);
      claims.digest = digestOf(output);
      if (existsSync(claims.journalPath)) claims.recover();
    } catch (error) {
      claims.abandon();
      throw error;
    }
    return claims;
  }

  /** The claims of a killed run whose counts were not saved. */
  leftOver(): Claim[] {
    return readdirSync(this.held).map((name) =>
      this.describe(joinPath(this.held, name), joinPath(this.folder.path, name)),
    );
  }

  /** Throws if something removed the state, and with it any claims. */
  checkIntact(): void {
    if (existsSync(this.held)) return;
    throw new FormatError({
      code: "missing",
      message: `${this.state} was removed while the folder was being watched`,
      remedy: "Clear the folder before the watch starts, not in its command.",
    });
  }

  /** Gives no claim if the file has gone: its writer may have renamed it. */
  claim({ path }: WatchedFile): Claim | undefined {
    const claimed = joinPath(this.held, `${crypto.randomUUID()}-${basename(path).slice(-50)}`);
    return unlessGone(() => {
      renameSync(path, claimed);
      return this.describe(claimed, path);
    });
  }

  /** Puts a file back, under its unique name: its old one may be taken. */
  release(claim: Claim): WatchedFile {
    const path = joinPath(dirname(claim.originalPath), basename(claim.path));
    withInput(claim.path, () => renameSync(claim.path, path));
    return { path, weight: claim.weight, stamp: claim.stamp };
  }

  /** Writes the output, which has the counts of `added`, and then deletes those. */
  save(bytes: Uint8Array, added: readonly Claim[]): void {
    const { output, files } = this.options;
    // The lock does not stop a plain merge, or a watch in another container.
    const sha256Before = digestOf(output);
    if (sha256Before !== undefined && sha256Before !== this.digest) {
      throw new FormatError({
        code: "mismatch",
        message: `${output} was written by something else during the watch, and is left as it is`,
        remedy: "It may lack counts that this watch had saved. Give each watch its own output, and merge those.",
      });
    }
    const journal: Journal = {
      format: 1,
      output: relative(this.realState, realPlaceOf(output)),
      sha256: sha256Of(bytes),
      sha256Before,
      files: added.map(({ path }) => basename(path)),
      mergedBefore: this.merged,
    };
    for (const folder of new Set([this.held, ...added.map((claim) => dirname(claim.originalPath))])) syncFolder(folder);
    files.write(this.journalPath, JSON.stringify(journal), { durable: true });
    files.write(output, bytes, { durable: true, mayReplaceInput: true });
    this.digest = journal.sha256;
    this.merged += added.length;
    for (const claim of added) this.remove(claim);
    // The next journal must not reach the disk before these deletions.
    syncFolder(this.held);
  }

  /** Whether something else has replaced or removed the output since this watch saved counts in it. */
  isOutputAstray(): boolean {
    return this.merged > 0 && digestOf(this.output) !== this.digest;
  }

  /** Removes the state, which is empty once every claim is saved or released. Throws if any counts came too late. */
  finish(): void {
    if (readdirSync(this.held).length === 0) rmSync(this.state, { recursive: true });
    if (this.writtenLate.length === 0) return;
    throw new FormatError({
      code: "mismatch",
      message: `${this.writtenLate.join(", ")}: written after being counted, so ${this.output} lacks those counts`,
      remedy: "The writer runs in another container or as another user. Put %p in LLVM_PROFILE_FILE.",
    });
  }

  /** Removes the state of a watch that could not start, unless an earlier one left something in it. */
  abandon(): void {
    if (!existsSync(this.journalPath)) this.finish();
    this.unlock();
  }

  unlock(): void {
    for (const release of this.releases.splice(0)) release();
  }

  private async lock(path: string, activity: string): Promise<void> {
    const release = await takeLock(path, (pid, attempt) => {
      if (attempt < LOCK_ATTEMPTS) return;
      const remedy = `If it is not, remove ${path}.`;
      throw new FormatError({ code: "mismatch", message: `process ${pid} is already ${activity}`, remedy });
    });
    this.releases.push(release);
  }

  private describe(path: string, originalPath: string): Claim {
    return { path, originalPath, weight: 1n, stamp: stampOf(statSync(path, { bigint: true })) };
  }

  private remove({ path, originalPath, stamp }: Claim): void {
    const stats = statSync(path, { bigint: true });
    if (stampOf(stats) !== stamp) this.writtenLate.push(originalPath);
    rmSync(path);
    this.freedBytes += Number(stats.size);
  }

  private recover(): void {
    const journal = readJournal(this.journalPath);
    const output = resolve(this.realState, journal.output);
    if (!existsSync(output)) {
      if (journal.mergedBefore === 0) return;
      const message = `${output} is gone, and with it the counts of ${counted(journal.mergedBefore, "file")} or more`;
      this.options.onDiagnostic?.({ code: "output-gone", message });
      return;
    }
    if (!isSameFile(output, this.output)) {
      throw new FormatError({
        code: "mismatch",
        input: this.state,
        message: `a watch that wrote to ${output} was killed here`,
        remedy: "Run it again with that output, or remove that output to start afresh.",
        remedyCode: "same-watch-output",
      });
    }
    const saved = this.digest === journal.sha256;
    const unsettled = journal.files
      .map((name) => joinPath(this.held, basename(name)))
      .filter((path) => existsSync(path));
    if (!saved && this.digest !== journal.sha256Before && unsettled.length > 0) {
      throw new FormatError({
        code: "mismatch",
        message: `${output} has changed since a watch was killed as it saved`,
        remedy: `It may already hold the ${counted(unsettled.length, "file")} that ${this.journalPath} lists. If so, remove them from ${this.held}; if not, remove the journal.`,
      });
    }
    if (saved) for (const path of unsettled) rmSync(path);
    syncFolder(this.held);
    this.merged = journal.mergedBefore + (saved || unsettled.length === 0 ? journal.files.length : 0);
  }
}

function digestOf(path: string): string | undefined {
  return withInput(path, () => unlessGone(() => sha256Of(readFileSync(path))));
}

function readJournal(path: string): Journal {
  const text = readFileSync(path, "utf8");
  try {
    const journal: Journal = JSON.parse(text);
    if (journal.format === 1 && Array.isArray(journal.files)) return journal;
  } catch {}
  throw new FormatError({
    code: "malformed",
    input: path,
    message: "the journal is damaged, or a newer profkit wrote it",
    remedy: "Without it, the files in the folder beside it may or may not be in the output already.",
  });
}
