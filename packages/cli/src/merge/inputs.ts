import { existsSync, readdirSync, type Stats, statSync } from "node:fs";
import { basename } from "node:path";
import { decodeText, FormatError, TextLines, U64_MAX } from "@profkit/primitives";
import { CommandError, UsageError, unlessGone, withFile } from "../failure.js";
import { identityOf, isSameFile } from "../io/file-identity.js";
import { readInput } from "../io/input.js";
import { isLeftover } from "../io/output.js";
import { joinPath } from "../io/paths.js";
import { STATE_FOLDER } from "../watch/options.js";
import type { MergeInput } from "./accumulator.js";
import type { CommonMergeOptions } from "./options.js";

const WEIGHTED = /^([+-]?[\d.]+)\s*,\s*(.+)$/s;
const NOT_UTF8 = "\ufffd";

/** Every input, in LLVM's order: operands, `--weighted-input`, lists. Folders are replaced by their files. */
export function listInputs(operands: readonly string[], options: CommonMergeOptions): MergeInput[] {
  const { weightedInput = [], inputFiles = [] } = options;
  if (operands.length + weightedInput.length + inputFiles.length === 0)
    throw new UsageError("no input files specified");
  const named = [
    ...operands.map((path) => ({ path, weight: 1n })),
    ...weightedInput.map(weightedOption),
    ...inputFiles.flatMap(readList),
  ];
  if ([...inputFiles, ...named.map(({ path }) => path)].filter((path) => path === "-").length > 1) {
    throw new UsageError("standard input (-) can be read only once");
  }
  const { output, report } = options;
  if (report !== undefined && named.some(({ path }) => withFile(path, () => isSameFile(path, report)))) {
    throw new UsageError(`--report names an input, ${report}`);
  }
  const written = [output, report];
  return named.flatMap((input) => {
    if (input.path === "-") return [input];
    const stats = withFile(input.path, () => statSync(input.path));
    if (!stats.isDirectory()) return [{ ...input, byteLength: stats.isFile() ? stats.size : undefined }];
    return filesUnder(input.path, written).map(({ path, stats }) => ({
      path,
      weight: input.weight,
      byteLength: stats.size,
    }));
  });
}

/**
 * The regular files below a folder, in the order of their names, without the files that this run writes. In a folder
 * that is `changing`, an entry that has gone by the time it is looked at is no error. `onEntry` sees each path below it.
 */
export function filesUnder(
  folder: string,
  written: readonly (string | undefined)[],
  { changing = false, onEntry }: { readonly changing?: boolean; readonly onEntry?: (path: string) => void } = {},
): { path: string; stats: Stats }[] {
  const existing = written.flatMap((path) => (path && statSync(path, { throwIfNoEntry: false })) || []);
  // Folders join this set as they are entered, so that a link cannot lead in a circle.
  const passedOver = new Set(existing.map(identityOf));
  const look = <T>(path: string, work: () => T): T | undefined =>
    withFile(path, () => (changing ? unlessGone(work) : work()));
  const files: { path: string; stats: Stats }[] = [];
  const visit = (path: string): void => {
    if (path.includes(NOT_UTF8) && !existsSync(path)) {
      throw new CommandError(`${path}: the name is not UTF-8`, { remedy: "Rename the file." });
    }
    const stats = look(path, () => statSync(path));
    if (!stats || passedOver.has(identityOf(stats))) return;
    if (path !== folder) onEntry?.(path);
    if (stats.isFile()) files.push({ path, stats });
    if (!stats.isDirectory()) return;
    if (basename(path) === STATE_FOLDER) throw unfinishedWatch(path);
    passedOver.add(identityOf(stats));
    for (const name of look(path, () => readdirSync(path).sort()) ?? []) {
      if (!isLeftover(name)) visit(joinPath(path, name));
    }
  };
  visit(folder);
  return files;
}

export function unfinishedWatch(stateFolder: string): CommandError {
  return new CommandError(`${stateFolder}: a \`merge --watch --delete\` is running here, or was killed`, {
    remedy: "Some counts are only in its output. Run it again with the same -o, and `-- true` to end at once.",
  });
}

function weightedOption(text: string): MergeInput {
  const [, weight, path] = WEIGHTED.exec(text) ?? [];
  if (isWeight(weight)) return { path, weight: BigInt(weight) };
  throw new UsageError(`--weighted-input takes WEIGHT,PATH with a whole weight of 1 or more, not '${text}'`);
}

function isWeight(text: string | undefined): text is string {
  return text !== undefined && /^\d+$/.test(text) && BigInt(text) >= 1n && BigInt(text) <= U64_MAX;
}

function readList(listPath: string): MergeInput[] {
  return withFile(listPath, () => {
    const inputs: MergeInput[] = [];
    for (const lines = new TextLines(readInput(listPath)); lines.next(); ) {
      const text = decodeText(lines.bytes()).trim();
      if (!text.startsWith("#") || existsSync(text)) inputs.push(listEntry(text, lines.line));
    }
    return inputs;
  });
}

// A name can itself begin with digits and a comma, so the files that exist decide.
function listEntry(text: string, line: number): MergeInput {
  const [, weight, path] = WEIGHTED.exec(text) ?? [];
  if (weight === undefined || (existsSync(text) && !existsSync(path))) return { path: text, weight: 1n };
  if (existsSync(text)) {
    const message = `"${text}" is both a file and a weight for the file "${path}"`;
    throw new FormatError({ code: "malformed", line, message, remedy: "Put ./ before the file's name." });
  }
  if (isWeight(weight)) return { path, weight: BigInt(weight) };
  throw new FormatError({
    code: "malformed",
    line,
    message: `a weight must be a whole number of 1 or more, not ${weight}`,
  });
}
