import { decodeName, FormatError, withoutBom } from "@profkit/primitives";

const ENTRY = /^([^:]+):([^=]+)(=.*)?$/;
const GLOB_PIECE = /\\(.)|\[([!^]?)(\]?[^\]]*)\]|\{([^}]*)\}|./gs;

/**
 * Reads the file of llvm-cov's `-name-allowlist`, and gives a test of a function's name. Each `allowlist_fun:` line has a
 * pattern with `*`, `?`, `[a-z]` and `{a,b}`. A `[section]` other than `llvmcov` is passed over.
 */
export function readAllowlist(file: Uint8Array): (name: string) => boolean {
  const patterns: RegExp[] = [];
  let applies = true;
  for (const [index, text] of decodeName(withoutBom(file))
    .split(/\r\n?|\n/)
    .entries()) {
    const line = text.trim();
    const entry = ENTRY.exec(line);
    if (line === "" || line.startsWith("#")) continue;
    if (line.startsWith("[") && line.endsWith("]")) applies = patternOf(line.slice(1, -1), index).test("llvmcov");
    else if (!entry) throw malformed(index);
    else if (applies && /^(allow|white)list_fun$/.test(entry[1]) && !entry[3])
      patterns.push(patternOf(entry[2].trim(), index));
  }
  return (name) => patterns.some((pattern) => pattern.test(name));
}

function patternOf(glob: string, index: number): RegExp {
  try {
    return new RegExp(`^(?:${translate(glob.replace(/\*+/g, "*"))})$`, "s");
  } catch {
    throw malformed(index);
  }
}

function translate(glob: string): string {
  return glob.replace(GLOB_PIECE, (piece, escaped?: string, not?: string, members?: string, choices?: string) => {
    if (members !== undefined) return `[${not ? "^" : ""}${members.replace(/[\\\]]/g, "\\$&")}]`;
    if (choices !== undefined) return `(?:${choices.split(",").map(translate).join("|")})`;
    if (piece === "*" || piece === "?") return piece === "*" ? ".*" : ".";
    return (escaped ?? piece).replace(/\W/, "\\$&");
  });
}

function malformed(index: number): FormatError {
  return new FormatError({ code: "malformed", message: "a line is not `allowlist_fun:PATTERN`", line: index + 1 });
}
