// The journal is a file that holds the input being parsed, for when the process hangs or dies over it.
import { ftruncateSync, readFileSync, writevSync } from "node:fs";

export function writeJournal(descriptor: number, seedName: string, bytes: Uint8Array): void {
  ftruncateSync(descriptor, writevSync(descriptor, [Buffer.from(`${seedName}\n`), bytes], 0));
}

export function readJournal(path: string): { seedName: string; bytes: Uint8Array } {
  const journal = readFileSync(path);
  const nameEnd = journal.indexOf("\n");
  return { seedName: journal.toString("utf8", 0, nameEnd), bytes: journal.subarray(nameEnd + 1) };
}
