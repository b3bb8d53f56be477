import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { type LineRange, readUnifiedDiff, type SourceFile } from "@profkit/coverage";
import { decodeName, decodeText, FormatError, withInput } from "@profkit/primitives";
import { type JobOptions, OptionError } from "../../job/job.js";
import type { Files } from "../../node/files.js";
import { systemReason } from "../../node/system-errors.js";
import { realPathOf, type Sources } from "./sources.js";

/** The options that say which lines have changed. */
export interface CoverageChangeOptions extends JobOptions {
  /** A git revision. The changes are those of the current folder's working tree since it branched from there. */
  readonly changedSince?: string;
  /** A file with a unified diff, or `-` for standard input. */
  readonly diff?: string;
}

type Lines = readonly LineRange[] | (() => readonly LineRange[] | undefined);

/** Changed lines by path, and the folder that the paths count from. */
export interface Changes {
  readonly root: string;
  /** A function stands for the lines of a file that the diff took for binary, and finds them if it can. */
  readonly lines: ReadonlyMap<string, Lines>;
  /** Submodules that changed in ways that git cannot tell, since it lacks their earlier commit. */
  readonly shallow?: readonly string[];
}

const SUBMODULE_ENTRY = /^160000 \w+ \d\t(.+)/s;
const SHALLOW_SUBMODULE = /^Submodule (.+) \w+\.{2,3}\w+ \(commits not present\)$/gm;
const WHOLE_FILE = [{ first: 1, last: Number.POSITIVE_INFINITY }];
// These undo whatever the user has configured.
const DIFF_FLAGS =
  "-U0 --no-color --no-ext-diff --no-textconv --no-relative --find-renames --submodule=diff --ignore-submodules=untracked --src-prefix=a/ --dst-prefix=b/";

const BINARY_CHANGE = {
  code: "unmatched-change",
  message: "a changed source is binary to the diff, which gives none of its lines; it is not counted",
  remedy: "Pass a diff that was made with `git diff --text`.",
};
const SHALLOW_CHANGE = {
  code: "unmatched-change",
  message: "git lacks the earlier commit of a submodule; its changes are not counted",
  remedy: "`git fetch --unshallow` in the submodule fetches it.",
};

export function readChanges({ changedSince, diff }: CoverageChangeOptions, files: Files): Changes | undefined {
  if (changedSince !== undefined && diff !== undefined) throw new OptionError("changedSince", "cannot go with a diff");
  if (diff !== undefined)
    return { root: process.cwd(), lines: withInput(diff, () => linesOf(files.read(diff), () => undefined)) };
  if (changedSince === undefined) return undefined;
  const root = decodeName(git(".", "rev-parse", "--show-toplevel")).replace(/\r?\n$/, "");
  const base = decodeText(git(root, "merge-base", "--end-of-options", changedSince, "HEAD")).trim();
  const diffOf = (...words: string[]): Uint8Array => git(root, "diff", ...DIFF_FLAGS.split(" "), base, ...words);
  const whole = diffOf("--");
  // `--text` for all files would print every image. An attribute such as `-diff` makes a source binary too.
  const lines = linesOf(whole, (path) => readUnifiedDiff(diffOf("--text", "--", `:(literal)${path}`)).get(path));
  for (const path of untrackedFiles(root)) lines.set(path, WHOLE_FILE);
  return { root, lines, shallow: Array.from(decodeName(whole).matchAll(SHALLOW_SUBMODULE), ([, folder]) => folder) };
}

function linesOf(diff: Uint8Array, asText: (path: string) => readonly LineRange[] | undefined): Map<string, Lines> {
  const binary: [string, Lines][] = [];
  const text = readUnifiedDiff(diff, (path) => binary.push([path, () => asText(path)]));
  return new Map<string, Lines>([...binary, ...text]);
}

/** Those of a repository and of its submodules. */
function untrackedFiles(root: string): string[] {
  const list = (...words: string[]): string[] => decodeName(git(root, "ls-files", "-z", ...words)).split("\0");
  const inSubmodules = list("--stage")
    .flatMap((entry) => SUBMODULE_ENTRY.exec(entry)?.[1] ?? [])
    .filter((folder) => existsSync(join(root, folder, ".git")))
    .flatMap((folder) => untrackedFiles(join(root, folder)).map((path) => `${folder}/${path}`));
  return [...list("--others", "--exclude-standard").filter(Boolean), ...inSubmodules];
}

function git(cwd: string, ...words: string[]): Uint8Array {
  const { status, stdout, stderr, error } = spawnSync("git", words, { cwd, maxBuffer: 2 ** 30 });
  if (status === 0) return stdout;
  const said = error ? (systemReason(error) ?? error.message) : decodeText(stderr).trim().split("\n")[0];
  throw new FormatError({
    code: "missing",
    message: `git ${words[0]} failed: ${said || "the revision and HEAD have no common ancestor"}`,
    remedy: "Run it in a checkout that has the revision and its history; `git fetch --unshallow` fetches that.",
  });
}

/**
 * Gives the changes to the files of a report. A path that leads to none of them is matched by its end, as for a build in
 * another folder, unless it and the report's file both exist.
 */
export function changesByFile(
  { root, lines, shallow = [] }: Changes,
  all: readonly SourceFile[],
  sources: Sources,
  { onDiagnostic }: JobOptions,
): Map<SourceFile, readonly LineRange[]> {
  const byName = new Map<string, { file: SourceFile; places: string[] }[]>();
  for (const file of all) {
    const places = sources.placesOf(file).map((place) => place.replaceAll(sep, "/"));
    for (const name of new Set(places.map(nameOf))) byName.set(name, [...(byName.get(name) ?? []), { file, places }]);
  }
  for (const folder of shallow) {
    const start = `${realPathOf(resolve(root, folder))}${sep}`;
    const hasCode = all.some((file) => sources.placesOf(file).some((place) => place.startsWith(start)));
    if (hasCode) onDiagnostic?.({ ...SHALLOW_CHANGE, input: folder });
  }
  const changes = new Map<SourceFile, readonly LineRange[]>();
  for (const [path, given] of lines) {
    const candidates = byName.get(nameOf(path)) ?? [];
    if (candidates.length === 0) continue;
    const place = realPathOf(resolve(root, path)).replaceAll(sep, "/");
    const exact = candidates.filter(({ places }) => places.includes(place));
    const alike = candidates.filter(
      ({ places }) => places.some((one) => one.endsWith(`/${path}`)) && !(existsSync(place) && existsSync(places[0])),
    );
    if (exact.length === 0 && new Set(alike.map(({ places }) => places[0])).size > 1) {
      const remedy = "Say where the sources are now.";
      const message = `the changed file ${path} could be ${alike.map(({ file }) => file.path).join(" or ")}`;
      throw new FormatError({ code: "mismatch", message, remedy, remedyCode: "unknown-source" });
    }
    const matched = exact.length > 0 ? exact : alike;
    if (matched.length === 0) {
      const message = "a changed file has the name of one with code, but lies elsewhere; it is not counted";
      onDiagnostic?.({ code: "unmatched-change", message, input: path });
      continue;
    }
    const ranges = typeof given === "function" ? given() : given;
    if (ranges) for (const { file } of matched) changes.set(file, ranges);
    else onDiagnostic?.({ ...BINARY_CHANGE, input: path });
  }
  return changes;
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
