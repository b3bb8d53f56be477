import type { ContextTable } from "./heap-profile.js";
import type { MemInfoColumns } from "./mem-info.js";
import { NONE, Occurrences } from "./occurrences.js";
import type { ProfileBuilder } from "./profile-builder.js";

/**
 * Finds the distinct contexts among the alloc sites of records. A file repeats an allocation once for each frame of
 * its inline chain, yet two sites of one record that look alike can be different allocations.
 */
export class ContextCollector<Block> {
  /** The block of each context. */
  readonly blocks: Block[] = [];
  private readonly stacks: number[] = [];
  private readonly occurrences = new Occurrences();
  private readonly builder: ProfileBuilder;
  private readonly areEqual: (a: Block, b: Block) => boolean;
  private record = NONE;
  private previous = NONE;
  private repeatsLeft = 0;

  constructor(builder: ProfileBuilder, areEqual: (a: Block, b: Block) => boolean) {
    this.builder = builder;
    this.areEqual = areEqual;
  }

  startRecord(record: number): void {
    this.record = record;
    this.repeatsLeft = 0;
    this.occurrences.startRound();
  }

  addAllocSite(stack: number, block: Block): void {
    const hasBlock = (context: number): boolean => this.areEqual(this.blocks[context], block);
    if (this.repeatsLeft > 0 && this.stacks[this.previous] === stack && hasBlock(this.previous)) {
      this.repeatsLeft--;
    } else {
      const known = this.occurrences.pair(stack, 0, hasBlock);
      this.previous = known === NONE ? this.addContext(stack, block) : known;
      // A function that is inlined into itself lists the site once for each of its frames, side by side.
      this.repeatsLeft = this.builder.timesInInlineChain(this.record, stack) - 1;
    }
    this.builder.allocSites.add(this.record, this.previous);
  }

  finish(fields: MemInfoColumns): ContextTable {
    return { length: this.stacks.length, stack: new Uint32Array(this.stacks), fields, histograms: new Map() };
  }

  private addContext(stack: number, block: Block): number {
    this.stacks.push(stack);
    this.blocks.push(block);
    return this.occurrences.add(stack, 0);
  }
}
