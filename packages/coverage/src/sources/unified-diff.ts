import { ByteWriter, decodeName, encodeText, FormatError, withoutBom } from "@profkit/primitives";
import { rangesOfLines } from "../line-ranges.js";
import type { LineRange } from "../model.js";

// Without the look behind, each return of a long run would begin a search of its own.
const LINE_END = /(?<!\r)\r*\n/;
const HUNK_HEADER = /^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const BINARY_NOTE = /^Binary files (?=.* and (?!differ$))(.*) differ$/;
/** With these alone, git tells of a change that has no lines. */
const GIT_NOTE = /^(diff --git|Submodule) /;
const C_ESCAPES: Readonly<Record<string, string>> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };
/** What git writes before the two paths, by default and with `diff.mnemonicPrefix`. */
const PREFIXES = /^(a b|[cio] [iw]|1 2)$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: git's colours begin with an escape
const COLOURS = /\x1b\[[0-9;]*m/g;

/**
 * The lines that a unified diff adds or changes, by each file's new path, without git's `b/`. `onBinary` is told of each
 * file that changed, but that the diff gives no lines for because it took it for binary.
 */
export function readUnifiedDiff(diff: Uint8Array, onBinary?: (path: string) => void): Map<string, LineRange[]> {
  if ((diff[0] === 0xff && diff[1] === 0xfe) || (diff[0] === 0xfe && diff[1] === 0xff)) {
    throw refusal("unsupported", "the diff is in UTF-16", 1, "Write it with `git diff --output=FILE`.");
  }
  const lines = decodeName(withoutBom(diff)).replace(COLOURS, "").split(LINE_END);
  const added = new Map<string, number[]>();
  let current: number[] | undefined;
  for (let at = 0; at < lines.length; at++) {
    if (lines[at].startsWith("@@@")) {
      throw refusal("unsupported", "a combined diff of a merge", at + 1, "Make the diff against one parent.");
    }
    if (lines[at].startsWith("--- ") && lines[at + 1]?.startsWith("+++ ")) {
      const path = newPathOf(lines[at], lines[++at]);
      if (added.has(path)) {
        throw refusal("unsupported", `${path} is changed twice`, at + 1, "Pass one diff, not a series of patches.");
      }
      current = [];
      if (path !== "/dev/null") added.set(path, current);
    } else if (lines[at].startsWith("@@ ")) {
      if (!current) throw refusal("malformed", "a hunk before any file's name", at + 1);
      at = readHunk(lines, at, current);
    } else if (BINARY_NOTE.test(lines[at])) {
      const path = binaryPathOf(lines[at]);
      if (path !== "/dev/null") onBinary?.(path);
    }
  }
  if (!current && lines.some((line) => line.trim() !== "") && !lines.some((line) => GIT_NOTE.test(line))) {
    throw refusal("unrecognized", "not a unified diff", 1, "`git diff` and `diff -u` write one.");
  }
  return new Map(Array.from(added, ([path, numbers]) => [path, rangesOfLines(numbers)]));
}

/** Returns the index of the hunk's last line. */
function readHunk(lines: readonly string[], header: number, added: number[]): number {
  const match = HUNK_HEADER.exec(lines[header]);
  if (!match) throw refusal("malformed", "a hunk's header is not `@@ -a,b +c,d @@`", header + 1);
  let [oldLeft, line, newLeft] = [Number(match[1] ?? 1), Number(match[2]), Number(match[3] ?? 1)];
  let at = header;
  while (oldLeft > 0 || newLeft > 0) {
    // Editors strip the space from an empty line of context.
    const mark = ++at === lines.length - 1 ? lines[at][0] : lines[at] === "" ? " " : lines[at]?.[0];
    if (mark === "\\") continue;
    if (mark === "+") added.push(line);
    if (mark === " " || mark === "-") oldLeft--;
    if (mark === " " || mark === "+") [line, newLeft] = [line + 1, newLeft - 1];
    if (!mark || !" +-".includes(mark) || oldLeft < 0 || newLeft < 0) {
      throw refusal("malformed", "a hunk does not have the lines that its header announces", header + 1);
    }
  }
  return at;
}

/** A path may hold " and " too, so the two are split where they come closest to one length. */
function binaryPathOf(note: string): string {
  const both = note.replace(BINARY_NOTE, "$1");
  const middle = both.startsWith("/dev/null and ")
    ? 0
    : both.endsWith(" and /dev/null")
      ? both.length
      : both.length / 2;
  const split = Array.from(both.matchAll(/(?= and )/g), ({ index }) => index).reduce((a, b) =>
    Math.abs(a + 2.5 - middle) <= Math.abs(b + 2.5 - middle) ? a : b,
  );
  return newPathOf(`--- ${both.slice(0, split)}`, `+++ ${both.slice(split + " and ".length)}`);
}

function newPathOf(oldHeader: string, newHeader: string): string {
  const [before, after] = [oldHeader, newHeader].map((header) => pathOf(header.slice(4)));
  const isNew = before === "/dev/null" && /^[biw2]\//.test(after);
  const hasPrefixes = before[1] === "/" && after[1] === "/" && PREFIXES.test(`${before[0]} ${after[0]}`);
  return isNew || hasPrefixes ? after.slice(2) : after;
}

/** A path is in C's quotes, or ends at the tab before its time. */
function pathOf(field: string): string {
  const quoted = /^"((?:[^"\\]|\\.)*)"/.exec(field)?.[1];
  if (quoted === undefined) return field.split("\t", 1)[0].trimEnd();
  const path = new ByteWriter();
  for (const [piece, octal, letter] of quoted.matchAll(/\\([0-7]{3})|\\(.)|[^\\]+/g)) {
    if (octal) path.u8(Number.parseInt(octal, 8));
    else path.bytes(encodeText(letter ? (C_ESCAPES[letter] ?? letter) : piece));
  }
  return decodeName(path.finish());
}

function refusal(code: FormatError["code"], message: string, line: number, remedy?: string): FormatError {
  return new FormatError({ code, message, line, remedy });
}
