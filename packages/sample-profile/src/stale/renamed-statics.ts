import type { DescriptorTable } from "@profkit/pseudo-probe";

/** A function of one of the binaries. */
export interface Descriptor {
  readonly table: DescriptorTable;
  readonly row: number;
}

const UNIQUE_NUMBER = /\.__uniq\.\d+/;

/** Finds what a static function is called now. Its `.__uniq.N` is a hash of the source's path, which may have changed. */
export class RenamedStatics {
  private readonly tables: readonly DescriptorTable[];
  private readonly known: readonly Descriptor[];
  private readonly hasHashes: boolean;
  private byKey: Map<string, string[]> | undefined;

  /** `known` are the functions that the reference has too. */
  constructor(tables: readonly DescriptorTable[], known: readonly Descriptor[], hasHashes: boolean) {
    this.tables = tables;
    this.known = known;
    this.hasHashes = hasHashes;
  }

  /** Only an equal checksum tells a renamed function from another file's static of the same name. */
  successorsOf(name: string, checksum: bigint): readonly string[] {
    if (!this.hasHashes && !UNIQUE_NUMBER.test(name)) return [];
    this.byKey ??= this.listStatics();
    return this.byKey.get(this.keyOf(name, checksum)) ?? [];
  }

  private keyOf(name: string, checksum: bigint): string {
    return this.hasHashes ? `${checksum}` : `${checksum} ${name.replace(UNIQUE_NUMBER, ".__uniq.")}`;
  }

  private listStatics(): Map<string, string[]> {
    // With hashes for names, a file counts as moved only if none of its statics is still found.
    const markOf = (name: string): string | undefined => (this.hasHashes ? UNIQUE_NUMBER.exec(name)?.[0] : name);
    const taken = new Set(this.known.map(({ table, row }) => markOf(table.name(row))));
    const byKey = new Map<string, string[]>();
    for (const table of this.tables) {
      for (let row = 0; row < table.length; row++) {
        const name = table.name(row);
        if (!UNIQUE_NUMBER.test(name) || taken.has(markOf(name))) continue;
        const key = this.keyOf(name, table.checksum[row]);
        const names = byKey.get(key) ?? [];
        // Two are enough to show that the new name is not certain.
        if (names.length < 2 && !names.includes(name)) byKey.set(key, [...names, name]);
      }
    }
    return byKey;
  }
}
