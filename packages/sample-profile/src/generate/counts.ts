import { FormatError } from "@profkit/primitives";
import { type BodySample, type CallTarget, NO_TARGETS, type Samples } from "@profkit/sample-format";
import { compareSites, discriminatorOf, lineOf, type Site } from "../binary/site.js";
import { inserted } from "./inserted.js";

interface Target {
  readonly site: Site;
  readonly name: string;
  count: number;
}

/** The samples of one copy of a function while they are added up. Sums are exact up to 2^53, which `fill` checks. */
export class Counts {
  total = 0;
  head = 0;
  checksum = 0n;
  attributes = 0;
  /** In rising order. */
  private sites: Site[] = [];
  private counts: number[] = [];
  /** By site, then by name. */
  private targets: Target[] | undefined;

  get siteCount(): number {
    return this.sites.length;
  }

  get bodyTotal(): number {
    return this.counts.reduce((sum, count) => sum + count, 0);
  }

  /** How often a context was entered: its head count, or else its first site's, or else 1 if it ran at all. */
  get entries(): number {
    return this.head || this.counts[0] || Number(this.total > 0);
  }

  add(site: Site, count: number): void {
    const row = this.rowOf(site);
    this.counts[row] += count;
  }

  /** Keeps the larger of a site's count and this one. */
  raise(site: Site, count: number): void {
    const row = this.rowOf(site);
    if (count > this.counts[row]) this.counts[row] = count;
  }

  /** Gives each of some sites, which are in rising order, a count of 0 if it has none. */
  list(sites: readonly Site[]): void {
    if (this.sites.length > 0) {
      for (const site of sites) this.rowOf(site);
    } else {
      this.sites = sites.slice();
      this.counts = sites.slice().fill(0);
    }
  }

  addTarget(site: Site, name: string, count: number): void {
    this.targets ??= [];
    const row = this.targetRowOf(site, name);
    const known = this.targets[row];
    if (known?.site === site && known.name === name) {
      known.count += count;
    } else {
      this.targets = inserted(this.targets, row, { site, name, count });
      this.rowOf(site);
    }
  }

  callsTo(site: Site, name: string): number {
    const known = this.targets?.[this.targetRowOf(site, name)];
    return known?.site === site && known.name === name ? known.count : 0;
  }

  /** A record of n branches has only n - 1 ranges, so a call can be seen more often than its block. */
  raiseCallsToTargets(): void {
    let calls = 0;
    this.targets?.forEach(({ site, count }, row, targets) => {
      calls = (row > 0 && targets[row - 1].site === site ? calls : 0) + count;
      this.raise(site, calls);
    });
  }

  /** Adds all but the attributes. */
  merge(other: Counts): void {
    this.total += other.total;
    this.head += other.head;
    this.checksum ||= other.checksum;
    for (let row = 0; row < other.sites.length; row++) {
      if (this.sites[row] === other.sites[row]) this.counts[row] += other.counts[row];
      else this.add(other.sites[row], other.counts[row]);
    }
    if (other.targets) for (const { site, name, count } of other.targets) this.addTarget(site, name, count);
  }

  /** Puts the counts into a row of the model. */
  fill<Row extends Samples>(row: Row): Row {
    const { sites, counts, targets } = this;
    let nextTarget = 0;
    row.total = exactCount(this.total);
    row.checksum = this.checksum;
    row.attributes = this.attributes;
    const body = new Array<BodySample>(sites.length);
    for (let index = 0; index < sites.length; index++) {
      const site = sites[index];
      let called: CallTarget[] | undefined;
      for (; targets && nextTarget < targets.length && targets[nextTarget].site === site; nextTarget++) {
        const target = { name: targets[nextTarget].name, count: exactCount(targets[nextTarget].count) };
        if (called) called.push(target);
        else called = [target];
      }
      const count = exactCount(counts[index]);
      body[index] = { line: lineOf(site), discriminator: discriminatorOf(site), count, targets: called ?? NO_TARGETS };
    }
    row.body = body;
    return row;
  }

  /** Adds the site if it is new. */
  private rowOf(site: Site): number {
    const { sites } = this;
    let low = 0;
    for (let high = sites.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (sites[middle] === site) return middle;
      if (compareSites(sites[middle], site) < 0) low = middle + 1;
      else high = middle;
    }
    this.sites = inserted(sites, low, site);
    this.counts = inserted(this.counts, low, 0);
    return low;
  }

  private targetRowOf(site: Site, name: string): number {
    const { targets } = this;
    let low = 0;
    for (let high = targets?.length ?? 0; targets && low < high; ) {
      const middle = (low + high) >> 1;
      const target = targets[middle];
      if (target.site === site ? target.name < name : compareSites(target.site, site) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export function exactCount(count: number): bigint {
  if (count === 0) return 0n;
  if (Number.isSafeInteger(count)) return BigInt(count);
  throw countTooLarge();
}

export function countTooLarge(): FormatError {
  return new FormatError({ code: "limit", message: "a count passes 2^53" });
}
