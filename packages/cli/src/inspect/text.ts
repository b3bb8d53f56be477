import type { Diagnostic } from "@profkit/primitives";
import type { Inspection } from "@profkit/profiles";
import { describeFault, inputName } from "@profkit/profiles/text";
import { remedyOf } from "../terminal/remedies.js";
import { formatBytes, formatCount, printable } from "../terminal/text.js";
import { nextStepOf } from "./next-steps.js";

type Row = readonly [label: string, value: string | undefined];

export function inspectionLines(found: Inspection): string[] {
  const { path, description, version, damage } = found;
  const next = nextStepOf(found);
  const rows: Row[] = [
    ["Size", found.byteLength === undefined ? undefined : formatBytes(found.byteLength)],
    ["Written by", writersText(found)],
    ["Read by", readersText(found)],
    ["Flags", found.flags.join(", ")],
    ...found.buildIds.map((buildId): Row => ["Build id", buildId]),
    ...Object.entries(found.contents).map(contentRow),
    ...found.warnings.map((warning): Row => ["Warning", warningText(warning)]),
    ["Problem", damage && describeFault(damage)],
    ["Remedy", damage && remedyOf(damage)],
  ];
  const shown = rows.filter(([, value]) => value);
  const width = shown.reduce((most, [label]) => Math.max(most, label.length), 0);
  return [
    `${inputName(path)}: ${description}${version === undefined ? "" : `, version ${version}`}`,
    ...shown.map(([label, value]) => `  ${label.padEnd(width)}  ${value}`),
    ...(next ? [`${next.reason}:`, `  ${next.command}`] : []),
  ].map(printable);
}

export function inspectionJson(found: Inspection): object {
  const { warnings, damage } = found;
  return {
    ...found,
    warnings: warnings.map(warningText),
    damage: damage && { ...damage, remedy: remedyOf(damage), remedyCode: undefined },
    next: nextStepOf(found),
  };
}

function warningText(warning: Diagnostic): string {
  const remedy = remedyOf(warning);
  return remedy === undefined ? warning.message : `${warning.message}. ${remedy}`;
}

function contentRow([name, value]: [string, Inspection["contents"][string]]): Row {
  const label = name
    .replace(/[A-Z]/g, " $&")
    .toLowerCase()
    .replace(/^./, (first) => first.toUpperCase());
  if (value === undefined || typeof value === "string") return [label, value];
  return [label, (name.endsWith("Bytes") ? formatBytes : formatCount)(value)];
}

// Whoever made the inputs, profkit writes the oldest indexed version that holds them.
function writersText({ writers, format }: Inspection): string | undefined {
  const releases = releasesText(writers);
  return releases && format === "indexed" ? `${releases}, or profkit for any release` : releases;
}

function readersText({ readers, format, damage }: Inspection): string | undefined {
  const releases = releasesText(readers, format === "raw" ? "llvm-profdata" : "LLVM");
  return releases && !damage ? `${releases}, and profkit` : releases;
}

function releasesText(range: Inspection["writers"], tool = "LLVM"): string | undefined {
  if (!range) return undefined;
  const { oldest, newest } = range;
  if (newest === undefined) return `${tool} ${oldest} and later`;
  return oldest === newest ? `${tool} ${oldest}` : `${tool} ${oldest} to ${newest}`;
}
