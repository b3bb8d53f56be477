import { hash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, relative, resolve } from "node:path";
import { withInput } from "@profkit/primitives";
import {
  isSameFile,
  joinPath,
  lockPathOf,
  realPlaceOf,
  STATE_FOLDER,
  stampOf,
  syncFolder,
  unlessGone,
} from "@profkit/profiles/files";
import { CommandError } from "../failure.js";
import { files } from "../io/files.js";
import { warn } from "../terminal/messages.js";
import { counted } from "../terminal/text.js";
import { holdLock } from "./lock.js";
import type { WatchedFile, WatchedFolder } from "./watched-folder.js";

/** A file that was moved out of its writers' reach. A program that opens its old name now starts a new file. */
export interface Claim extends WatchedFile {
  readonly originalPath: string;
}

/** What is about to be saved. If the output has this digest, it was saved. docs/ci.md describes the format. */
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

/** Moves counts from files into the output so that, wherever the process is killed, each is in exactly one of the two. */
export class Claims {
  /** How many inputs the output has gained since this watch first started. */
  merged = 0;
  private readonly state: string;
  private readonly held: string;
  private readonly journalPath: string;
  private readonly realState: string;
  private readonly folder: WatchedFolder;
  private readonly output: string;
  /** The digest of the output as this watch last read or wrote it. */
  private digest: string | undefined;

  private constructor(folder: WatchedFolder, output: string) {
    this.folder = folder;
    this.output = output;
    this.realState = joinPath(folder.realPath, STATE_FOLDER);
    this.state = joinPath(folder.path, STATE_FOLDER);
    this.held = joinPath(this.state, "claimed");
    this.journalPath = joinPath(this.state, "journal.json");
  }

  /** Locks the folder and the output, and completes any save that a kill interrupted. */
  static async open(folder: WatchedFolder, output: string): Promise<Claims> {
    const claims = new Claims(folder, output);
    withInput(claims.held, () => mkdirSync(claims.held, { recursive: true }));
    await holdLock(joinPath(claims.realState, "lock"), "watching this folder");
    try {
      await holdLock(lockPathOf(realPlaceOf(output)), `adding to ${output}`);
    } catch (error) {
      claims.abandon();
      throw error;
    }
    claims.digest = digestOf(output);
    if (existsSync(claims.journalPath)) claims.recover();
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
    throw new CommandError(`${this.state} was removed while the folder was being watched`, {
      remedy: "Clear the folder before the watch starts, not in its command.",
    });
  }

  /** Gives no claim if the file has gone: its writer may have renamed it. */
  claim({ path }: WatchedFile): Claim | undefined {
    const claimed = joinPath(this.held, `${randomUUID()}-${basename(path).slice(-50)}`);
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
    const { output } = this;
    // The lock does not stop a plain merge, or a watch in another container.
    const sha256Before = digestOf(output);
    if (sha256Before !== undefined && sha256Before !== this.digest) {
      throw new CommandError(`${output} was written by something else during the watch, and is left as it is`, {
        remedy: "It may lack counts that this watch had saved. Give each watch its own -o, and merge those.",
      });
    }
    const journal: Journal = {
      format: 1,
      output: relative(this.realState, realPlaceOf(output)),
      sha256: hash("sha256", bytes),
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

  /** Removes the state, which is empty once every claim is saved or released. */
  close(): void {
    if (readdirSync(this.held).length === 0) rmSync(this.state, { recursive: true });
  }

  /** Removes the state of a watch that could not start, unless an earlier one left something in it. */
  abandon(): void {
    if (!existsSync(this.journalPath)) this.close();
  }

  private describe(path: string, originalPath: string): Claim {
    return { path, originalPath, weight: 1n, stamp: stampOf(statSync(path, { bigint: true })) };
  }

  private remove({ path, originalPath, stamp }: Claim): void {
    if (stampOf(statSync(path, { bigint: true })) !== stamp) {
      warn(
        `${originalPath} was written after it was counted, so ${this.output} lacks those counts`,
        WRITER_OUT_OF_SIGHT,
      );
      process.exitCode = 1;
    }
    rmSync(path);
  }

  private recover(): void {
    const journal = readJournal(this.journalPath);
    const output = resolve(this.realState, journal.output);
    if (!existsSync(output)) {
      if (journal.mergedBefore === 0) return;
      warn(`${output} is gone, and with it the counts of ${counted(journal.mergedBefore, "file")} or more`);
      return;
    }
    if (!isSameFile(output, this.output)) {
      throw new CommandError(`${this.state}: a watch that wrote to ${output} was killed here`, {
        remedy: "Run it again with that -o, or remove that output to start afresh.",
      });
    }
    const saved = this.digest === journal.sha256;
    const unsettled = journal.files
      .map((name) => joinPath(this.held, basename(name)))
      .filter((path) => existsSync(path));
    if (!saved && this.digest !== journal.sha256Before && unsettled.length > 0) {
      throw new CommandError(`${output} has changed since a watch was killed as it saved`, {
        remedy: `It may already hold the ${counted(unsettled.length, "file")} that ${this.journalPath} lists. If so, remove them from ${this.held}; if not, remove the journal.`,
      });
    }
    if (saved) for (const path of unsettled) rmSync(path);
    syncFolder(this.held);
    this.merged = journal.mergedBefore + (saved || unsettled.length === 0 ? journal.files.length : 0);
  }
}

const WRITER_OUT_OF_SIGHT = "Its writer runs in another container or as another user. Put %p in LLVM_PROFILE_FILE.";

function digestOf(path: string): string | undefined {
  return withInput(path, () => unlessGone(() => hash("sha256", readFileSync(path))));
}

function readJournal(path: string): Journal {
  try {
    const journal: Journal = JSON.parse(readFileSync(path, "utf8"));
    if (journal.format === 1 && Array.isArray(journal.files)) return journal;
  } catch {}
  throw new CommandError(`${path}: the journal is damaged, or a newer profkit wrote it`, {
    remedy: "Without it, the files in the folder beside it may or may not be in the output already.",
  });
}
