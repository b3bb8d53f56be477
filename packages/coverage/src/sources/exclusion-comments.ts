import { decodeText, FormatError } from "@profkit/primitives";
import type { Exclusion, LineRange } from "../model.js";
import { sourceLines } from "./source-lines.js";

const MARKER = /LCOV_EXCL_(BR_)?(LINE|START|STOP)/g;

/**
 * Finds `LCOV_EXCL_LINE`, `_START` and `_STOP` in a source, and their `LCOV_EXCL_BR_` forms. As in lcov, a range takes
 * the line of its start and not that of its stop. A start or stop without its partner is a `FormatError`.
 */
export function readExclusionComments(source: Uint8Array): Exclusion {
  const found = { lines: [] as LineRange[], branches: [] as LineRange[] };
  if (!decodeText(source).includes("LCOV_EXCL_")) return found;
  const open = new Map<keyof Exclusion, number>();
  for (const [index, text] of sourceLines(source).entries()) {
    const line = index + 1;
    for (const [marker, branches, word] of decodeText(text).matchAll(MARKER)) {
      const kind = branches ? "branches" : "lines";
      const first = open.get(kind);
      if (word === "LINE") {
        found[kind].push({ first: line, last: line });
      } else if (word === "START") {
        if (first !== undefined) throw unpaired(`${marker} within the range that line ${first} starts`, line);
        open.set(kind, line);
      } else {
        if (first === undefined) throw unpaired(`${marker} without a start`, line);
        found[kind].push({ first, last: Math.max(first, line - 1) });
        open.delete(kind);
      }
    }
  }
  for (const [kind, line] of open)
    throw unpaired(`LCOV_EXCL_${kind === "lines" ? "" : "BR_"}START without a stop`, line);
  return found;
}

function unpaired(message: string, line: number): FormatError {
  return new FormatError({ code: "malformed", message, line, remedy: "Give each start one stop." });
}
