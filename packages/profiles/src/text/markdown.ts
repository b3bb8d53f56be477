import { printable } from "./printable.js";

/** A column of a table. */
export interface Column {
  readonly title: string;
  readonly align?: "right";
}

/** Text from a file or a user as a code span, in which no markup, link or mention takes effect. */
export function markdownCode(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  const padding = longestRun > 0 || text === "" ? " " : "";
  return fence + padding + printable(text) + padding + fence;
}

/** A table whose cells are Markdown. */
export function markdownTable(columns: readonly Column[], rows: readonly (readonly string[])[]): string[] {
  // A backslash before a bar would undo the bar's own in some renderers.
  const cell = (text: string): string => text.replace(/(\\?)\|/g, (_, backslash) => (backslash ? "\\ \\|" : "\\|"));
  const line = (cells: readonly string[]): string => `| ${cells.map(cell).join(" | ")} |`;
  const head = [columns.map(({ title }) => title), columns.map(({ align }) => (align ? "---:" : "---"))];
  return [...head, ...rows].map(line);
}
