import { hash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { CommandError, unlessGone, withFile } from "../failure.js";
import { isSameFile } from "../io/file-identity.js";
import { syncFolder, writeOutput } from "../io/output.js";
import { warn } from "../terminal/messages.js";
import { counted } from "../terminal/text.js";
import { holdLock } from "./lock.js";
import { STATE_FOLDER } from "./options.js";
import { stampOf, type WatchedFile, type WatchedFolder } from "./watched-folder.js";

/** A file that was moved out of its writers' reach. A program that opens its old name now starts a new file. */
export interface Claim extends WatchedFile {
  readonly originalPath: string;
}

/** What is about to be saved. If the output has this digest, it was saved. docs/ci.md describes the format. */
interface Journal {
  readonly format: 1;
  /** Relative to the state folder. */
  readonly output: string;
  readonly sha256: string;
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
  private readonly folder: WatchedFolder;

  private constructor(folder: WatchedFolder) {
    this.folder = folder;
    this.state = join(folder.path, STATE_FOLDER);
    this.held = join(this.state, "claimed");
    this.journalPath = join(this.state, "journal.json");
  }

  /** Locks the folder, and completes any save that a kill interrupted. */
  static async open(folder: WatchedFolder, output: string): Promise<Claims> {
    const claims = new Claims(folder);
    withFile(claims.held, () => mkdirSync(claims.held, { recursive: true }));
    await holdLock(join(folder.realPath, STATE_FOLDER, "lock"));
    if (existsSync(claims.journalPath)) claims.recover(output);
    return claims;
  }

  /** The claims of a killed run whose counts were not saved. */
  leftOver(): Claim[] {
    return readdirSync(this.held).map((name) => this.describe(join(this.held, name), join(this.folder.path, name)));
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
    const claimed = join(this.held, `${randomUUID()}-${basename(path).slice(-50)}`);
    return unlessGone(() => {
      renameSync(path, claimed);
      return this.describe(claimed, path);
    });
  }

  /** Puts a file back, under its unique name: its old one may be taken. */
  release(claim: Claim): WatchedFile {
    const path = join(dirname(claim.originalPath), basename(claim.path));
    withFile(claim.path, () => renameSync(claim.path, path));
    return { path, weight: claim.weight, stamp: claim.stamp };
  }

  /** Writes the output, which has the counts of `added`, and then deletes those. */
  save(output: string, bytes: Uint8Array, added: readonly Claim[]): void {
    const journal: Journal = {
      format: 1,
      output: relative(this.state, output),
      sha256: hash("sha256", bytes),
      files: added.map(({ path }) => basename(path)),
      mergedBefore: this.merged,
    };
    for (const folder of new Set([this.held, ...added.map((claim) => dirname(claim.originalPath))])) syncFolder(folder);
    writeOutput(this.journalPath, JSON.stringify(journal), { durable: true });
    writeOutput(output, bytes, { durable: true, mayReplace: [output] });
    this.merged += added.length;
    for (const claim of added) this.remove(claim, output);
    // The next journal must not reach the disk before these deletions.
    syncFolder(this.held);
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
    return { path, originalPath, weight: 1n, stamp: stampOf(statSync(path)) };
  }

  private remove({ path, originalPath, stamp }: Claim, output: string): void {
    if (stampOf(statSync(path)) !== stamp) {
      warn(`${originalPath} was written after it was counted, so ${output} lacks those counts`, WRITER_OUT_OF_SIGHT);
      process.exitCode = 1;
    }
    rmSync(path);
  }

  private recover(newOutput: string): void {
    const journal = readJournal(this.journalPath);
    const output = resolve(this.state, journal.output);
    if (!existsSync(output)) {
      if (journal.mergedBefore === 0) return;
      warn(`${output} is gone, and with it the counts of ${counted(journal.mergedBefore, "file")} or more`);
      return;
    }
    if (!isSameFile(output, newOutput)) {
      throw new CommandError(`${this.state}: a watch that wrote to ${output} was killed here`, {
        remedy: "Run it again with that -o, or remove that output to start afresh.",
      });
    }
    const saved = hash("sha256", readFileSync(output)) === journal.sha256;
    if (saved) for (const name of journal.files) rmSync(join(this.held, basename(name)), { force: true });
    syncFolder(this.held);
    this.merged = journal.mergedBefore + (saved ? journal.files.length : 0);
  }
}

const WRITER_OUT_OF_SIGHT = "Its writer runs in another container or as another user. Put %p in LLVM_PROFILE_FILE.";

function readJournal(path: string): Journal {
  try {
    const journal: Journal = JSON.parse(readFileSync(path, "utf8"));
    if (journal.format === 1 && Array.isArray(journal.files)) return journal;
  } catch {}
  throw new CommandError(`${path}: the journal is damaged, or a newer profkit wrote it`, {
    remedy: "Without it, the files in the folder beside it may or may not be in the output already.",
  });
}
