import { jsonPieces, terminated } from "@profkit/profiles/text";
import { files } from "./files.js";

/** Writes lines, each with its newline. */
export function printLines(lines: Iterable<string>, path = "-"): void {
  files.write(path, terminated(lines));
}

/** Writes a value as indented JSON, piece by piece. Any iterable stands for an array. */
export function printJson(value: unknown, path = "-"): void {
  files.write(path, jsonPieces(value));
}
