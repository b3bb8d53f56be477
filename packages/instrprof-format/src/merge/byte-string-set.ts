import { compareBytes, toHex } from "@profkit/primitives";

/** Copies of distinct byte strings. */
export class ByteStringSet {
  private readonly byHex = new Map<string, Uint8Array>();
  /** Runs of one binary bring the very same list again. */
  private readonly listsSeen = new WeakSet<readonly Uint8Array[]>();

  addAll(list: readonly Uint8Array[]): void {
    if (list.length === 0 || this.listsSeen.has(list)) return;
    this.listsSeen.add(list);
    for (const bytes of list) this.byHex.set(toHex(bytes), new Uint8Array(bytes));
  }

  sorted(): Uint8Array[] {
    return [...this.byHex.values()].sort(compareBytes);
  }
}
