import type { Coverage } from "../coverage.js";
import { membersOf } from "../functions.js";
import type { InstantiationGroup, SourceFile, Tally, Write } from "../model.js";
import { sumTallies } from "../summary.js";
import { branchesByLine } from "../union.js";
import { TextOutput } from "./output.js";
import { commonFolder } from "./short-paths.js";

/** How {@link writeCobertura} writes. */
export interface CoberturaOptions {
  /** The default is all. */
  readonly files?: readonly SourceFile[];
  /** Where a file lies now. The default is its recorded path. */
  readonly pathOf?: (file: SourceFile) => string;
  /** The folder that file names count from, if it holds them all. Otherwise it is the deepest one that does. */
  readonly root?: string;
  readonly demangle?: (name: string) => string;
  readonly skipFunctions?: boolean;
  readonly skipBranches?: boolean;
  /** In seconds since 1970. The default is 0. */
  readonly timestamp?: number;
}

interface Line {
  readonly number: number;
  readonly hits: bigint;
  readonly branches?: Tally;
}

interface Rates {
  readonly lines: Tally;
  readonly branches: Tally;
}

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/**
 * Writes Cobertura XML: a package for each folder, a class for each file, and a method for each function or template.
 * Its rates are those of the lines that it lists, in which all instantiations add up.
 */
export function writeCobertura(coverage: Coverage, write: Write, options: CoberturaOptions = {}): void {
  const { files = coverage.files, pathOf = ({ path }) => path } = options;
  const paths = files.map(pathOf);
  const wanted = options.root?.replace(/\/?$/, "/");
  const root = wanted && paths.every((path) => path.startsWith(wanted)) ? wanted : commonFolder(paths);
  const packages = new Map<string, { file: SourceFile; name: string; rates: Rates }[]>();
  for (const [index, file] of files.entries()) {
    const name = paths[index].slice(root.length);
    const folder = commonFolder([name]).slice(0, -1) || ".";
    if (!packages.has(folder)) packages.set(folder, []);
    packages.get(folder)?.push({ file, name, rates: ratesOf(linesOf(coverage, file, options)) });
  }
  const out = new TextOutput(write);
  out.put(opening(sumRates([...packages.values()].flat()), root, options.timestamp ?? 0));
  for (const [folder, classes] of packages) {
    out.put(
      `    <package name="${escaped(folder.replace(/[/\\]/g, "."))}" ${rateAttributes(sumRates(classes))}>\n      <classes>\n`,
    );
    for (const { file, name } of classes) putClass(out, coverage, file, name, options);
    out.put("      </classes>\n    </package>\n");
  }
  out.put("  </packages>\n</coverage>\n");
  out.end();
}

function opening(rates: Rates, root: string, timestamp: number): string {
  const { lines, branches } = rates;
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE coverage SYSTEM "http://cobertura.sourceforge.net/xml/coverage-04.dtd">
<coverage ${rateAttributes(rates)} lines-covered="${lines.covered}" lines-valid="${lines.total}" branches-covered="${branches.covered}" branches-valid="${branches.total}" version="profkit" timestamp="${timestamp}">
  <sources>
    <source>${escaped(root.replace(/(?<=.)[/\\]$/, "") || ".")}</source>
  </sources>
  <packages>
`;
}

function putClass(
  out: TextOutput,
  coverage: Coverage,
  file: SourceFile,
  name: string,
  options: CoberturaOptions,
): void {
  const lines = linesOf(coverage, file, options);
  out.put(`        <class name="${escaped(name)}" filename="${escaped(name)}" ${rateAttributes(ratesOf(lines))}>\n`);
  out.put("          <methods>\n");
  let first = 0;
  for (const group of options.skipFunctions ? [] : coverage.groupsOf(file)) {
    while (first < lines.length && lines[first].number < group.line) first++;
    const { endLine } = group.functions[0];
    let end = first;
    while (end < lines.length && lines[end].number <= endLine) end++;
    putMethod(out, group, lines.slice(first, end), options);
  }
  out.put(
    `          </methods>\n          <lines>\n${lineElements(lines, "            ")}          </lines>\n        </class>\n`,
  );
}

function putMethod(
  out: TextOutput,
  group: InstantiationGroup,
  lines: readonly Line[],
  options: CoberturaOptions,
): void {
  const { name } = group.functions[0];
  const attributes = `name="${escaped(options.demangle?.(name) ?? name)}" signature="" ${rateAttributes(ratesOf(lines))}`;
  out.put(`            <method ${attributes}>\n              <lines>\n${lineElements(lines, "                ")}`);
  out.put("              </lines>\n            </method>\n");
}

function linesOf(coverage: Coverage, file: SourceFile, { skipBranches }: CoberturaOptions): Line[] {
  const { lines, counts } = coverage.viewFile(file).lines;
  const branches = skipBranches ? undefined : branchesByLine(coverage.store, membersOf(coverage.store, file));
  return Array.from(lines, (number, row) => ({ number, hits: counts[row], branches: branches?.get(number) }));
}

function lineElements(lines: readonly Line[], indent: string): string {
  const elements = lines.map(({ number, hits, branches: { covered = 0, total = 0 } = {} }) => {
    const branch =
      total > 0
        ? `"true" condition-coverage="${Math.floor((100 * covered) / total)}% (${covered}/${total})"`
        : '"false"';
    return `${indent}<line number="${number}" hits="${hits}" branch=${branch}/>\n`;
  });
  return elements.join("");
}

function ratesOf(lines: readonly Line[]): Rates {
  return {
    lines: { covered: lines.filter(({ hits }) => hits > 0n).length, total: lines.length },
    branches: sumTallies(lines.flatMap(({ branches }) => branches ?? [])),
  };
}

function sumRates(items: readonly { readonly rates: Rates }[]): Rates {
  const sum = (measure: keyof Rates): Tally => sumTallies(items.map(({ rates }) => rates[measure]));
  return { lines: sum("lines"), branches: sum("branches") };
}

function rateAttributes({ lines, branches }: Rates): string {
  const rate = ({ covered, total }: Tally): number => (total === 0 ? 1 : Number((covered / total).toFixed(6)));
  return `line-rate="${rate(lines)}" branch-rate="${rate(branches)}" complexity="0"`;
}

// XML 1.0 cannot hold most control characters, or bytes that are not UTF-8.
function escaped(text: string): string {
  return text.replace(/[&<>"\p{Cc}\p{Cs}\ufffe\uffff]/gu, (character) => ENTITIES[character] ?? "\ufffd");
}
