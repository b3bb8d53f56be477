import { MAX_LINE } from "@profkit/coverage-mapping/internal";
import { encodeText } from "@profkit/primitives";
import { BRANCHES_EXCLUDED, LINE_EXCLUDED } from "./constants.js";
import { membersOf, StoredFunction, splitGroups, summarizeGroups } from "./functions.js";
import { joinRanges } from "./line-ranges.js";
import { missedLinesOfGroup } from "./missed-lines.js";
import type {
  CoveredFunction,
  Exclusion,
  InstantiationGroup,
  LineRange,
  MissedLines,
  Part,
  SourceFile,
  Summary,
  Views,
} from "./model.js";
import { FUNC, PART, type Store } from "./store.js";
import { sumSummaries } from "./summary.js";
import { summarizeUnion } from "./union.js";
import { StoredViews } from "./views.js";

/** The functions of some binaries with their counts. {@link readCoverage} makes one. */
export class Coverage {
  /** All that the mappings name, in path order. */
  readonly files: readonly SourceFile[];
  /** The release of llvm-cov whose rules and formats it follows. */
  readonly llvmRelease: number;
  /** Whether the program only recorded that code ran, and not how often. */
  readonly binaryCounts: boolean;
  /** @internal */
  readonly store: Store;
  private readonly isUnion: boolean;
  private readonly summaries = new Map<number, Summary>();
  private readonly exclusions = new Map<number, Exclusion>();
  private lastView: StoredViews | undefined;

  /** @internal */
  constructor(store: Store, binaryCounts: boolean, isUnion: boolean) {
    this.store = store;
    this.files = store.listFiles();
    this.llvmRelease = store.release;
    this.binaryCounts = binaryCounts;
    this.isUnion = isUnion;
  }

  /** The figures of the functions that are defined in a file, or of those among them that pass a filter. */
  summaryOf(file: SourceFile, filter?: (candidate: CoveredFunction) => boolean): Summary {
    const { store } = this;
    const known = filter ? undefined : this.summaries.get(file.index);
    if (known) return known;
    const all = membersOf(store, file);
    const members = filter ? all.filter((func) => filter(new StoredFunction(store, func))) : all;
    const summary = this.isUnion
      ? sumSummaries(splitGroups(store, members).map((group) => summarizeUnion(store, group)))
      : summarizeGroups(store, members);
    if (!filter) this.summaries.set(file.index, summary);
    return summary;
  }

  /** The functions that are defined in a file and not wholly excluded, in the order of their binaries. */
  functionsOf(file: SourceFile): CoveredFunction[] {
    const { store } = this;
    return [...store.partsIn(file)].flatMap((part) => {
      const func = store.field(part, PART.owner);
      if (store.field(func, FUNC.parts) !== part) return [];
      const found = new StoredFunction(store, func);
      return !store.isExcluded(store.field(func, FUNC.entry)) || countsAnything(found.summary) ? [found] : [];
    });
  }

  /** Those whose start is not excluded, grouped and ordered by where they start. */
  groupsOf(file: SourceFile): InstantiationGroup[] {
    const { store } = this;
    const members = membersOf(store, file).filter((func) => !store.isExcluded(store.field(func, FUNC.entry)));
    return splitGroups(store, members).map((group) => {
      const functions = Array.from(group, (func) => new StoredFunction(store, func));
      return { line: functions[0].line, column: functions[0].column, functions };
    });
  }

  /** The lines behind the missed lines of `summaryOf`, function by function. A line can belong to two functions. */
  missedLinesOf(file: SourceFile): MissedLines[] {
    const { store } = this;
    return splitGroups(store, membersOf(store, file)).flatMap((group) =>
      missedLinesOfGroup(store, group, this.isUnion),
    );
  }

  /** Whether any code in a file ran, be it only in a macro. */
  isTouched(file: SourceFile): boolean {
    return Boolean(this.store.kernel.exports.isTouched(this.store.addressOf(file)));
  }

  /** One view, in which all instantiations and all uses of a macro add up. */
  viewFile(file: SourceFile): Views {
    if (this.lastView?.file !== file) this.lastView = new StoredViews(this.store, file);
    return this.lastView;
  }

  /** A view for each function body or expansion. One call for many is much faster than one for each. */
  viewParts(parts: ArrayLike<Part>): Views {
    return new StoredViews(this.store, Uint32Array.from(parts));
  }

  /** Leaves lines of a file out of every later view, figure and export. Calls add up. */
  exclude(file: SourceFile, exclusion: Exclusion): void {
    const earlier = this.exclusions.get(file.index) ?? { lines: [], branches: [] };
    const lines = joinRanges([...earlier.lines, ...exclusion.lines]);
    const branches = joinRanges([...earlier.branches, ...exclusion.branches]);
    if (lines.length + branches.length === 0) return;
    this.exclusions.set(file.index, { lines, branches });
    this.summaries.clear();
    this.lastView = undefined;
    const table = exclusionTable({ lines, branches });
    const { kernel } = this.store;
    kernel.exports.exclude(this.store.addressOf(file), kernel.put(table), table.length);
  }

  /** Gives every function another name, such as its demangled one, in all that follows. */
  renameFunctions(rename: (name: string) => string): void {
    const { store } = this;
    for (const func of store.functions()) {
      const name = encodeText(rename(new StoredFunction(store, func).name));
      const address = store.kernel.put(name);
      store.words.set([address, name.length], (func >>> 2) + FUNC.name);
    }
  }

  /** The lines that `exclude` left out, in order. The last range may end at infinity. */
  excludedLinesOf(file: SourceFile): readonly LineRange[] {
    return this.exclusions.get(file.index)?.lines ?? [];
  }
}

function countsAnything({ lines, regions, branches }: Summary): boolean {
  return lines.total + regions.total + branches.total > 0;
}

/** A byte for each line. The last one holds for all later lines. */
function exclusionTable({ lines, branches }: Exclusion): Uint8Array {
  const ends = [...lines, ...branches].map(({ first, last }) => (Number.isFinite(last) ? last + 1 : first));
  const table = new Uint8Array(
    1 +
      Math.min(
        MAX_LINE + 1,
        ends.reduce((a, b) => Math.max(a, b)),
      ),
  );
  for (const { first, last } of branches) table.fill(BRANCHES_EXCLUDED, first, last + 1);
  for (const { first, last } of lines) table.fill(LINE_EXCLUDED, first, last + 1);
  return table;
}
