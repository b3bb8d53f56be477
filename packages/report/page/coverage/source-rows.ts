import type { Condition, Decision } from "@profkit/coverage";
import type { SiteData } from "../../src/coverage/site-data.js";
import { button, type Child, element, fill, withAttributes } from "../dom.js";
import { counted, formatCount, formatRounded } from "../format.js";
import { longList, placeLabel } from "../widgets/layout.js";
import { type Branch, contentOf, type MacroUse, outcomesOf } from "./branches.js";
import { codeOf } from "./code-line.js";
import { CountedLines } from "./counted-lines.js";
import { decisionTable } from "./decision-table.js";
import { tallyOfDecision } from "./decisions.js";
import type { FileData, ViewRef } from "./file-data.js";
import type { FileLoader } from "./file-loader.js";
import { Listing } from "./listing.js";
import type { SourceText } from "./source-text.js";

/** What all the listings of one file share. */
export interface FileContext {
  readonly site: SiteData;
  readonly loader: FileLoader;
  readonly file: FileData;
}

/** A mark at the end of a line, and what it opens below the line. */
export interface Opener {
  readonly label: string;
  readonly hint: string;
  readonly isIncomplete: boolean;
  content(): Child[] | Promise<Child[]>;
}

const STATE_HINTS = { run: "", partly: ", but a part of the line did not run", missed: "" };
const EXACT_BELOW = 100_000n;

/** Makes the rows of one view: the file's, an instantiation's or a macro's. */
export class SourceRows {
  readonly counts: CountedLines;

  constructor(
    private readonly context: FileContext,
    view: ViewRef,
    private readonly source: SourceText = context.file.text,
  ) {
    this.counts = new CountedLines(context.file, view);
  }

  /** All lines of the view, for an inset. */
  listing(): HTMLElement {
    const [first, last] = this.counts.extent;
    const length = Math.min(last, this.source.lineCount) - first + 1;
    const lines = length > 0 ? Array.from({ length }, (_, at) => first + at) : this.counts.counted;
    return new Listing(this.source, lines, (line) => this.row(line, element("span", String(line)))).element;
  }

  row(line: number, number: HTMLElement, more: readonly Opener[] = []): HTMLElement {
    const { counts, source } = this;
    const [state, count] = [counts.stateOf(line), counts.countOf(line)];
    const figure = element("span.count", count !== undefined && this.short(count));
    if (state && count !== undefined) figure.title = this.describe(count) + STATE_HINTS[state];
    number.classList.add("number-of-line");
    const code = element("code");
    for (const piece of codeOf(source, counts, line, (one) => this.describe(one))) code.append(piece);
    // So that a blank line is copied too.
    if (!code.firstChild) code.append("\n");
    const row = element(state ? `div.source.${state}` : "div.source", number, figure);
    const openers = [
      ...(counts.decisions.get(line) ?? []).map((decision) => this.decisionOpener(decision)),
      ...(counts.macroUses.get(line) ?? []).flatMap((use) => this.macroOpener(use) ?? []),
      ...more,
    ];
    const branches = (counts.branches.get(line) ?? []).map((branch) => this.branchMark(branch, code));
    row.append(element("div.text", code, ...branches, ...openers.map((opener) => openerMark(opener, row))));
    return row;
  }

  private short(count: bigint): string {
    if (this.context.site.binaryCounts) return count === 0n ? "0" : "1";
    return count < EXACT_BELOW ? formatCount(Number(count)) : formatRounded(Number(count));
  }

  private describe(count: bigint, verb = "Ran"): string {
    if (count === 0n) return `Never ${verb.toLowerCase()}`;
    return this.context.site.binaryCounts ? verb : `${verb} ${counted(count === 1n ? 1 : String(count), "time")}`;
  }

  private outcomes({ whenTrue, whenFalse }: Branch): HTMLElement {
    const side = (word: string, count: bigint | undefined): Child =>
      count !== undefined &&
      withAttributes(element(count === 0n ? "span.zero" : "span", `${word[0]} ${this.short(count)}`), {
        title: this.describe(count, word),
      });
    return element("span.mark-of-line", side("True", whenTrue), side("False", whenFalse));
  }

  private branchMark(branch: Branch, code: HTMLElement): HTMLElement {
    const mark = this.outcomes(branch);
    const point = (isPointed: boolean): void => {
      for (const span of code.querySelectorAll(`[data-column="${branch.column}"]`))
        span.classList.toggle("pointed", isPointed);
    };
    mark.addEventListener("mouseenter", () => point(true));
    mark.addEventListener("mouseleave", () => point(false));
    return mark;
  }

  private decisionOpener(decision: Decision): Opener {
    const { covered, total } = tallyOfDecision(decision);
    const textOf = (condition: Condition): string => {
      const branch = this.counts.branches.get(condition.line)?.find(({ column }) => column === condition.column);
      return (branch && this.source.excerpt(branch)) || placeOf(condition);
    };
    return {
      label: `MC/DC ${covered}/${total}`,
      hint: `${covered} of ${counted(total, "condition")} were shown to decide the outcome alone`,
      isIncomplete: covered < total,
      content: () => [decisionTable(decision, textOf)],
    };
  }

  private macroOpener(use: MacroUse): Opener | undefined {
    const { file, site } = this.context;
    const { branches, decisions } = contentOf(file, use);
    const outcomes = outcomesOf(branches);
    if (outcomes.length === 0 && !site.showsMacros) return undefined;
    const taken = outcomes.filter((count) => count > 0n).length;
    const name = /^\w{0,40}/.exec(this.source.excerpt(use))?.[0] || "macro";
    return {
      label: outcomes.length > 0 ? `${name} ${taken}/${outcomes.length}` : name,
      hint:
        outcomes.length > 0
          ? `${taken} of ${counted(outcomes.length, "branch outcome")} in the macro occurred`
          : "Expand",
      isIncomplete: taken < outcomes.length,
      content: async () =>
        site.showsMacros
          ? this.macroListings(use)
          : [await this.conditionList(branches), ...decisions.map((decision) => decisionTable(decision, placeOf))],
    };
  }

  private async conditionList(branches: readonly Branch[]): Promise<HTMLElement> {
    const { site, loader } = this.context;
    const files = await Promise.all(branches.map(({ file }) => (file in site.shardOf ? loader.load(file) : undefined)));
    return longList([...branches.entries()], ([at, branch]) => {
      const place = files[at] ? placeLabel(files[at].header.path, String(branch.line)) : "in a file outside the report";
      return element(
        "p.condition-line",
        element("span.code", files[at]?.text.excerpt(branch)),
        this.outcomes(branch),
        place,
      );
    });
  }

  private async macroListings({ expansions }: MacroUse): Promise<Child[]> {
    const [{ views, index }] = expansions;
    const { header, text } = await this.context.loader.load(views.files[index]);
    const each = expansions.length > 1 ? `, in each of ${expansions.length} instantiations` : "";
    return [
      element("p.muted", header.path + each),
      longList(expansions, (view) => new SourceRows(this.context, view, text).listing(), 3),
    ];
  }
}

function placeOf({ line, column }: { line: number; column: number }): string {
  return `line ${line}, column ${column}`;
}

function openerMark({ label, hint, isIncomplete, content }: Opener, row: HTMLElement): HTMLElement {
  let inset: HTMLElement | undefined;
  const mark = button(element(isIncomplete ? "span.incomplete" : "span", label), async () => {
    mark.ariaExpanded = String(mark.ariaExpanded !== "true");
    if (inset) return void inset.toggleAttribute("hidden");
    inset = row.appendChild(element("div.inset"));
    fill(inset, ...(await Promise.resolve(content()).catch(({ message }: Error) => [message])));
  });
  return withAttributes(mark, { class: "mark-of-line", title: hint, "aria-expanded": false });
}
