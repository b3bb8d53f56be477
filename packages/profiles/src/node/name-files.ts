// The small text files that a merge takes beside its profiles.
import { existsSync } from "node:fs";
import { decodeName, FormatError, TextLines, U64_MAX, withInput } from "@profkit/primitives";
import type { Files } from "./files.js";

interface WeightedPath {
  readonly path: string;
  readonly weight: bigint;
}

const WEIGHTED = /^([+-]?[\d.]+)\s*,\s*(.+)$/s;

/** `WEIGHT,PATH` as its parts, or undefined unless the weight is a whole number from 1 to 2^64 - 1. */
export function parseWeightedPath(text: string): WeightedPath | undefined {
  const [, weight, path] = WEIGHTED.exec(text) ?? [];
  const isWeight = /^\d+$/.test(weight) && BigInt(weight) >= 1n && BigInt(weight) <= U64_MAX;
  return isWeight ? { path, weight: BigInt(weight) } : undefined;
}

export function readInputList(listPath: string, files: Files): WeightedPath[] {
  const inputs: WeightedPath[] = [];
  forEachLine(listPath, files, (text, fail) => {
    if (text.includes("\0")) {
      throw fail(`a NUL byte follows the name ${text.split("\0")[0]}`, "List one name a line, as `find -print` does.");
    }
    if (!text.startsWith("#") || existsSync(text)) inputs.push(listEntry(text, fail));
  });
  return inputs;
}

/** From each old name to its new one. */
export function readRemapping(path: string, files: Files): Map<string, string> {
  const newNames = new Map<string, string>();
  forEachLine(path, files, (text, fail) => {
    const [from, to, ...rest] = text.split(/\s+/);
    if (from.startsWith("#")) return;
    if (to === undefined || rest.length > 0) throw fail("expected two names, OLD NEW");
    if ((newNames.get(from) ?? to) !== to) throw fail(`${from} is already renamed to ${newNames.get(from)}`);
    newNames.set(from, to);
  });
  return newNames;
}

export function readSymbolList(path: string, files: Files): string[] {
  const symbols: string[] = [];
  forEachLine(path, files, (text) => symbols.push(text));
  return symbols;
}

/** Makes the error for a fault in the current line. */
type Fail = (message: string, remedy?: string) => FormatError;

function forEachLine(path: string, files: Files, take: (trimmed: string, fail: Fail) => unknown): void {
  withInput(path, () => {
    const lines = new TextLines(files.read(path));
    const fail: Fail = (message, remedy) => new FormatError({ code: "malformed", line: lines.line, message, remedy });
    while (lines.next()) take(decodeName(lines.bytes()).trim(), fail);
  });
}

// A name can itself begin with digits and a comma, so the files that exist decide.
function listEntry(text: string, fail: Fail): WeightedPath {
  const [, weight, path] = WEIGHTED.exec(text) ?? [];
  if (weight === undefined || (existsSync(text) && !existsSync(path))) return { path: text, weight: 1n };
  if (existsSync(text)) {
    throw fail(`"${text}" is both a file and a weight for the file "${path}"`, "Put ./ before the file's name.");
  }
  const entry = parseWeightedPath(text);
  if (!entry) throw fail(`a weight must be a whole number of 1 or more, not ${weight}`);
  return entry;
}
