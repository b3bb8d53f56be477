import { existsSync, readFileSync } from "node:fs";
import { decodeText, withInput, withoutBom } from "@profkit/primitives";
import { CommandError } from "../failure.js";
import { files } from "../io/files.js";

const MAX_NESTING = 20;
const WORD = /(?:\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\S)+/gs;
const QUOTING = /\\(.)|"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'/gs;
const WINDOWS_TOKEN = /(\\*)"|\\+|[ \t\r\n]+|[^\\" \t\r\n]+/g;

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
    const text = withInput(path, () => decodeText(withoutBom(readFileSync(path))));
    files.noteInput(path);
    return expandResponseFiles(splitWords(text), depth + 1);
  });
}

/** Splits text into words as LLVM's tools do on this platform. */
export function splitWords(text: string, platform: string = process.platform): string[] {
  return platform === "win32" ? splitWindowsWords(text) : splitGnuWords(text);
}

/** Quotes group, a backslash escapes, and nothing expands. */
function splitGnuWords(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) =>
    word.replace(QUOTING, (_, escaped, double, single) => escaped ?? (double ?? single).replace(/\\(.)/gs, "$1")),
  );
}

/** Only double quotes group, and backslashes are plain unless a quote follows them. Inside quotes, `""` is a quote. */
function splitWindowsWords(text: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let isQuoted = false;
  let justClosed = false;
  for (const [token, backslashes] of text.matchAll(WINDOWS_TOKEN)) {
    const reopens: boolean = justClosed && token === '"';
    justClosed = false;
    if (backslashes !== undefined) {
      const isEscaped = backslashes.length % 2 === 1;
      word = (word ?? "") + backslashes.slice(0, backslashes.length >> 1) + (isEscaped || reopens ? '"' : "");
      justClosed = isQuoted && !isEscaped;
      if (!isEscaped) isQuoted = !isQuoted;
    } else if (isQuoted || !/^[ \t\r\n]/.test(token)) {
      word = (word ?? "") + token;
    } else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  return word === undefined ? words : [...words, word];
}
