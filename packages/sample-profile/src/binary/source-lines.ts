import type { IndexedDwarf, RangeLocations } from "@profkit/dwarf";
import { canonicalName } from "@profkit/llvm-support";
import { decodeName, FormatError, partitionPoint } from "@profkit/primitives";
import { MAX_INLINE_DEPTH } from "@profkit/sample-format";
import type { Code, Span } from "./code.js";
import type { Image } from "./image.js";

/** One copy of a function's code, as DWARF describes it. */
export interface SourceScope {
  readonly name: string;
  readonly firstLine: number;
  /** What it is inlined into. */
  readonly parent: SourceScope | undefined;
  /** The place of the inlined call, with its line counted from the parent's first. */
  readonly callLine: number;
  readonly callDiscriminator: number;
}

/** Instructions that follow each other and have one place in the source. */
export interface SourceRun extends Span {
  readonly scope: SourceScope;
  /** Counted from the function's first line. */
  readonly line: number;
  readonly discriminator: number;
}

const LINE_MASK = 0xffff;

/** Where some functions' code is in the source. */
export class SourceLines {
  /** By rising offset. Code that no function describes has none. */
  readonly runs: SourceRun[] = [];

  /** Without `lines`, only the scopes are read. */
  constructor(dwarf: IndexedDwarf, image: Image, code: Code, functions: Iterable<Span>, lines: boolean) {
    const spans = disjoint(functions);
    const ranges = spans.map(({ start, end }) => ({
      start: image.base + BigInt(start),
      end: image.base + BigInt(end),
    }));
    const found = dwarf.locateRanges(ranges, { lines });
    const scopes = scopesOf(found);
    for (let row = 0; row < found.length; row++) {
      const span = spans[found.range[row]];
      const scope = scopes[found.scope[row]];
      const end = found.range[row + 1] === found.range[row] ? span.start + found.offset[row + 1] : span.end;
      let start = span.start + found.offset[row];
      while (start < end && !code.isInstruction(start)) start++;
      if (!scope?.name || start === end) continue;
      const line = (found.line[row] - scope.firstLine) & LINE_MASK;
      this.runs.push({ start, end, scope, line, discriminator: found.discriminator[row] });
    }
  }

  /** The row of the first run that ends after an offset. */
  firstFrom(offset: number): number {
    const { runs } = this;
    return partitionPoint(runs.length, (row) => runs[row].end <= offset);
  }

  at(offset: number): SourceRun | undefined {
    const run = this.runs[this.firstFrom(offset)];
    return run?.start <= offset ? run : undefined;
  }
}

function disjoint(spans: Iterable<Span>): Span[] {
  const sorted = [...spans].sort((a, b) => a.start - b.start);
  return sorted.map(({ start, end }, index) => ({ start, end: Math.min(end, sorted[index + 1]?.start ?? end) }));
}

function scopesOf({ scopes: columns, functions }: RangeLocations): SourceScope[] {
  const names = functions.map(({ name }) => canonicalName(decodeName(name)));
  const depths = new Uint16Array(columns.length);
  const scopes: SourceScope[] = [];
  for (let row = 0; row < columns.length; row++) {
    const parent = columns.parent[row] < 0 ? undefined : scopes[columns.parent[row]];
    if (parent) depths[row] = depths[columns.parent[row]] + 1;
    if (depths[row] > MAX_INLINE_DEPTH) {
      throw new FormatError({ code: "limit", message: `inlinees nest more than ${MAX_INLINE_DEPTH} deep` });
    }
    scopes.push({
      name: parent?.name === "" ? "" : names[columns.function[row]],
      firstLine: functions[columns.function[row]].declLine,
      parent,
      callLine: parent ? (columns.callLine[row] - parent.firstLine) & LINE_MASK : 0,
      callDiscriminator: columns.callDiscriminator[row],
    });
  }
  return scopes;
}
