import { decodeText, FormatError, TextLines } from "@profkit/primitives";
import { withFile } from "../failure.js";
import { readInput } from "../io/input.js";

/** Reads `--remapping-file`: from each old name to its new one. */
export function readRemapping(path: string): Map<string, string> {
  return withFile(path, () => {
    const newNames = new Map<string, string>();
    for (const lines = new TextLines(readInput(path)); lines.next(); ) {
      const [from, to, ...rest] = decodeText(lines.bytes()).trim().split(/\s+/);
      if (from.startsWith("#")) continue;
      const fail = (message: string): FormatError => new FormatError({ code: "malformed", line: lines.line, message });
      if (to === undefined || rest.length > 0) throw fail("expected two names, OLD NEW");
      if ((newNames.get(from) ?? to) !== to) throw fail(`${from} is already renamed to ${newNames.get(from)}`);
      newNames.set(from, to);
    }
    return newNames;
  });
}
