import type { ReleaseRange } from "@profkit/llvm-support";
import { describeFormatError } from "../failure.js";
import { formatBytes, formatCount, printable, shellWord } from "../terminal/text.js";
import { type Inspection, spaced } from "./inspection.js";

type Row = readonly [label: string, value: string | undefined];

export function inspectionLines(found: Inspection): string[] {
  const { path, description, version, damage, next } = found;
  const rows: Row[] = [
    ["Size", found.byteLength === undefined ? undefined : formatBytes(found.byteLength)],
    ["Written by", releasesText(found.writers)],
    ["Read by", readersText(found)],
    ["Flags", found.flags.join(", ")],
    ...found.buildIds.map((buildId): Row => ["Build id", buildId]),
    ...Object.entries(found.contents).map(contentRow),
    ...found.warnings.map((warning): Row => ["Warning", warning]),
    ["Problem", damage && describeFormatError(damage)],
    ["Remedy", damage?.remedy],
  ];
  const shown = rows.filter(([, value]) => value);
  const width = shown.reduce((most, [label]) => Math.max(most, label.length), 0);
  return [
    `${path === "-" ? "standard input" : path}: ${description}${version === undefined ? "" : `, version ${version}`}`,
    ...shown.map(([label, value]) => `  ${label.padEnd(width)}  ${value}`),
    ...(next ? [`${next.reason}:`, `  ${commandText(next.command)}`] : []),
  ].map(printable);
}

export function commandText(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}

function contentRow([name, value]: [string, Inspection["contents"][string]]): Row {
  const label = spaced(name, " ").replace(/^./, (first) => first.toUpperCase());
  if (value === undefined || typeof value === "string") return [label, value];
  return [label, (name.endsWith("Bytes") ? formatBytes : formatCount)(value)];
}

function readersText({ readers, format, damage }: Inspection): string | undefined {
  const releases = releasesText(readers, format === "raw" ? "llvm-profdata" : "LLVM");
  return releases && !damage ? `${releases}, and profkit` : releases;
}

function releasesText(range: ReleaseRange | undefined, tool = "LLVM"): string | undefined {
  if (!range) return undefined;
  const { oldest, newest } = range;
  if (newest === undefined) return `${tool} ${oldest} and later`;
  return oldest === newest ? `${tool} ${oldest}` : `${tool} ${oldest} to ${newest}`;
}
