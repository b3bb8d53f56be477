import { type Column, markdownCode, markdownTable } from "@profkit/profiles/text";
import { printable, tableLines } from "./text.js";

/** How the parts of a result are set out. */
export interface Style {
  readonly item: string;
  heading(text: string): string[];
  name(text: string): string;
  table(columns: readonly Column[], rows: readonly (readonly string[])[]): string[];
  rest(count: string): string[];
}

export const TEXT: Style = {
  item: "",
  heading: (text) => [text],
  name: printable,
  table: tableLines,
  rest: (count) => [`${count} more; --limit=0 lists all.`],
};

export const MARKDOWN: Style = {
  item: "- ",
  heading: (text) => [`**${text}**`, ""],
  name: markdownCode,
  table: markdownTable,
  rest: (count) => ["", `And ${count} more.`],
};

/** The title of a result in a pull request, and the messages of the gates that it failed. */
export function markdownOpening(title: string, failures: readonly string[]): string[] {
  return [`### ${title}`, "", ...failures.flatMap((failure) => [`**Failed:** ${failure}`, ""])];
}
