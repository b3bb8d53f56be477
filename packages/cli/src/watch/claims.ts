import { hash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { CommandError, withFile } from "../failure.js";
import { removePartialOutputs, syncFolder, writeOutput } from "../io/output.js";
import { warn } from "../terminal/messages.js";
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
    removePartialOutputs(output);
    if (existsSync(claims.journalPath)) claims.recover();
    return claims;
  }

  /** The claims of a killed run whose counts were not saved. */
  leftOver(): Claim[] {
    return readdirSync(this.held).map((name) => this.describe(join(this.held, name), join(this.folder.path, name)));
  }

  claim({ path }: WatchedFile): Claim {
    const claimed = join(this.held, `${randomUUID()}-${basename(path).slice(-50)}`);
    withFile(path, () => renameSync(path, claimed));
    return this.describe(claimed, path);
  }

  /** Puts a file back, under its unique name: its old one may be taken. */
  release(claim: Claim): WatchedFile {
    const path = join(dirname(claim.originalPath), basename(claim.path));
    withFile(claim.path, () => renameSync(claim.path, path));
    return { path, weight: claim.weight, stamp: claim.stamp };
  }

  /** Writes the output, which has the counts of `counted`, and then deletes those. */
  save(output: string, bytes: Uint8Array, counted: readonly Claim[]): void {
    const journal: Journal = {
      format: 1,
      output: relative(this.state, output),
      sha256: hash("sha256", bytes),
      files: counted.map(({ path }) => basename(path)),
      mergedBefore: this.merged,
    };
    for (const folder of new Set([this.held, ...counted.map((claim) => dirname(claim.originalPath))]))
      syncFolder(folder);
    writeOutput(this.journalPath, JSON.stringify(journal), { durable: true });
    writeOutput(output, bytes, { durable: true });
    this.merged += counted.length;
    for (const claim of counted) this.remove(claim, output);
    // The next journal must not reach the disk before these deletions.
    syncFolder(this.held);
  }

  /** Removes the state, which is empty once every claim is saved or released. */
  close(): void {
    if (readdirSync(this.held).length === 0) rmSync(this.state, { recursive: true });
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

  private recover(): void {
    const journal = readJournal(this.journalPath);
    const output = resolve(this.state, journal.output);
    const saved = existsSync(output) && hash("sha256", readFileSync(output)) === journal.sha256;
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
