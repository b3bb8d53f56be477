import {
  type FunctionSamples,
  locationText,
  SAMPLE_ATTRIBUTES,
  type SampleLocation,
  type SampleProfile,
  type Samples,
} from "@profkit/sample-profile";
import type { NameTable } from "../names.js";
import type { Count, NameIndex, SampledFunction } from "../page-data.js";
import { countOf, PageBuilder, type PageOptions } from "./page-builder.js";

const ROOT = -1;
const LINES = 2 ** 16;

/** A page with a flame graph of contexts and inlinees, and a table of functions. */
export function writeSamplePage(profile: SampleProfile, options: PageOptions = {}): Uint8Array {
  const page = new PageBuilder(options);
  const tree = new SampleTree(page.names, profile.probeBased);
  for (const entry of profile.functions) tree.addEntry(entry);
  if (profile.md5Names) page.notes.push("The profile holds only the hashes of its functions' names.");
  if (tree.hasCopies) {
    page.notes.push("Inlinees that the profile also copies into their function's own entry are counted only there.");
  }
  return page.finish({
    kind: "samples",
    probeBased: profile.probeBased,
    contextSensitive: profile.contextSensitive,
    frames: tree.frames,
    stacks: { parents: tree.parents, frames: [...tree.frames.keys()] },
    bodies: tree.bodies,
    functions: tree.functions(),
  });
}

interface Tally {
  /** By the discriminator times {@link LINES}, plus the line. */
  readonly places: Map<number, bigint>;
  readonly callees: Map<NameIndex, bigint>;
  /** How often each function was entered in a context that ends with a call from this one. */
  readonly entered: Map<NameIndex, bigint>;
}

/** One tree of callers and inlinees. Each node has a frame of its own. */
class SampleTree {
  readonly parents: number[] = [];
  readonly frames: { name: NameIndex; inlined: boolean }[] = [];
  readonly bodies: { stack: number; samples: Count }[] = [];
  hasCopies = false;
  private readonly nodes = new Map<string, number>();
  private readonly tallies = new Map<NameIndex, Tally>();

  constructor(
    private readonly names: NameTable,
    private readonly probeBased: boolean,
  ) {}

  addEntry(entry: FunctionSamples): void {
    let node = ROOT;
    for (const [depth, { name }] of [...entry.callers, entry].entries()) {
      node = this.child(node, name, entry.callers[depth - 1]);
    }
    this.frames[node].inlined ||= entry.callers.length > 0 && (entry.attributes & SAMPLE_ATTRIBUTES.wasInlined) !== 0;
    const caller = this.frames[this.parents[node]];
    if (caller && !this.frames[node].inlined)
      addTo(this.tallyOf(caller.name).entered, this.frames[node].name, entry.head);
    this.addSamples(node, entry);
  }

  functions(): SampledFunction[] {
    // A line's offset is kept modulo 2^16, so a line before the function's first looks very large.
    const lineOf = (place: number): number => (this.probeBased ? place % LINES : ((place % LINES) << 16) >> 16);
    return Array.from(this.tallies, ([name, { places, callees, entered }]) => ({
      name,
      places: Array.from(places, ([place, count]) => ({
        line: lineOf(place),
        discriminator: Math.floor(place / LINES),
        count: countOf(count),
      })),
      // A call's own count goes before the callee's count of entries.
      callees: Array.from(new Map([...entered, ...callees]), ([callee, count]) => ({
        name: callee,
        count: countOf(count),
      })),
    }));
  }

  private addSamples(node: number, { body, inlinees }: Samples): void {
    const { places, callees } = this.tallyOf(this.frames[node].name);
    for (const sample of body) {
      addTo(places, sample.discriminator * LINES + sample.line, sample.count);
      for (const { name, count } of sample.targets) addTo(callees, this.names.add(name), count);
    }
    this.bodies.push({ stack: node, samples: countOf(body.reduce((sum, { count }) => sum + count, 0n)) });
    for (const inlinee of inlinees) {
      if (inlinee.attributes & SAMPLE_ATTRIBUTES.duplicatedIntoBase) {
        this.hasCopies = true;
        continue;
      }
      const child = this.child(node, inlinee.name, inlinee);
      this.frames[child].inlined = true;
      this.addSamples(child, inlinee);
    }
  }

  private child(parent: number, symbol: string, call: SampleLocation | undefined): number {
    const name = this.names.add(symbol);
    const key = `${parent} ${name} ${call ? locationText(call) : ""}`;
    const known = this.nodes.get(key);
    if (known !== undefined) return known;
    // A function that is only ever a caller has a row too.
    this.tallyOf(name);
    this.nodes.set(key, this.frames.length);
    this.parents.push(parent);
    return this.frames.push({ name, inlined: false }) - 1;
  }

  private tallyOf(name: NameIndex): Tally {
    const tally = this.tallies.get(name) ?? { places: new Map(), callees: new Map(), entered: new Map() };
    this.tallies.set(name, tally);
    return tally;
  }
}

function addTo<Key>(counts: Map<Key, bigint>, key: Key, count: bigint): void {
  counts.set(key, (counts.get(key) ?? 0n) + count);
}
