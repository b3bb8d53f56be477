import { partitionPoint } from "@profkit/primitives";

/** Some addresses. All lie below `ADDRESS_LIMIT`, so each is exact. */
export interface Region {
  readonly start: number;
  readonly end: number;
  /** The address that code offset 0 would have, or `ELSEWHERE`. */
  readonly origin: number;
}

/** The origin of a region that is no binary's code. */
export const ELSEWHERE = Infinity;
/** Only the kernel lies above. */
export const ADDRESS_LIMIT = 2 ** 53;

/** Regions that do not overlap. A new one replaces what it covers, as `mmap` does. */
export class AddressSpace {
  readonly regions: Region[] = [];

  add(added: Region): void {
    const { regions } = this;
    const first = this.firstEndingAfter(added.start);
    let past = first;
    while (past < regions.length && regions[past].start < added.end) past++;
    const pieces =
      past === first
        ? [added]
        : [{ ...regions[first], end: added.start }, added, { ...regions[past - 1], start: added.end }];
    regions.splice(first, past - first, ...pieces.filter(({ start, end }) => start < end));
  }

  find(address: number): Region | undefined {
    const region = this.regions[this.firstEndingAfter(address)];
    return region?.start <= address ? region : undefined;
  }

  /** The region at an address or, if there is none, the gap between its neighbours. */
  around(address: number): Region {
    const next = this.firstEndingAfter(address);
    const gap = { start: this.regions[next - 1]?.end ?? 0, end: this.regions[next]?.start ?? ADDRESS_LIMIT };
    return gap.end <= address ? this.regions[next] : { ...gap, origin: ELSEWHERE };
  }

  overlaps({ start, end }: Region): boolean {
    return this.regions[this.firstEndingAfter(start)]?.start < end;
  }

  private firstEndingAfter(address: number): number {
    return partitionPoint(this.regions.length, (index) => this.regions[index].end <= address);
  }
}
