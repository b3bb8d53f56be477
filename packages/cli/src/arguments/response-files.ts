import { existsSync, readFileSync, statSync } from "node:fs";
import { decodeText, withoutBom } from "@profkit/primitives";
import { CommandError, withFile } from "../failure.js";
import { noteInput } from "../io/file-identity.js";

const MAX_NESTING = 20;
const WORD = /(?:\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\S)+/gs;
const QUOTING = /\\(.)|"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'/gs;

/** Replaces each `@FILE` before `--` by the file's words. As in LLVM, the word stays if there is no such file. */
export function expandResponseFiles(words: readonly string[], depth = 0): string[] {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  return words.flatMap((word, index) => {
    const path = word.slice(1);
    if (index >= end || !word.startsWith("@") || !existsSync(path)) return [word];
    if (depth === MAX_NESTING) {
      throw new CommandError(`${path}: response files nest more than ${MAX_NESTING} deep`, {
        remedy: "Check whether one names itself.",
      });
    }
    const text = withFile(path, () => decodeText(withoutBom(readFileSync(path))));
    noteInput(path, statSync(path));
    return expandResponseFiles(splitWords(text), depth + 1);
  });
}

/** Splits text into words by GNU's rule for response files: quotes group, a backslash escapes, nothing expands. */
export function splitWords(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) =>
    word.replace(QUOTING, (_, escaped, double, single) => escaped ?? (double ?? single).replace(/\\(.)/gs, "$1")),
  );
}
