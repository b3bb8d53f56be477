import { decodeName, FormatError, withoutBom } from "@profkit/primitives";

const ENTRY = /^([^:]+):([^=]+)(=.*)?$/;
const GLOB_PIECE = /\\(.)|\[([!^]?)(\]?[^\]]*)\]|\{([^}]*)\}|./gs;

type Matcher = (name: string) => boolean;
/** From the places in a name where a piece of a pattern may begin to those where it may end, both in order. */
type Step = (name: string, starts: readonly number[]) => readonly number[];

/**
 * Reads the file of llvm-cov's `-name-allowlist`, and gives a test of a function's name. Each `allowlist_fun:` line has a
 * pattern with `*`, `?`, `[a-z]` and `{a,b}`. A `[section]` other than `llvmcov` is passed over.
 */
export function readAllowlist(file: Uint8Array): (name: string) => boolean {
  const patterns: Matcher[] = [];
  let applies = true;
  for (const [index, text] of decodeName(withoutBom(file))
    .split(/\r\n?|\n/)
    .entries()) {
    const line = text.trim();
    const entry = ENTRY.exec(line);
    if (line === "" || line.startsWith("#")) continue;
    if (line.startsWith("[") && line.endsWith("]")) applies = patternOf(line.slice(1, -1), index)("llvmcov");
    else if (!entry) throw malformed(index);
    else if (applies && /^(allow|white)list_fun$/.test(entry[1]) && !entry[3])
      patterns.push(patternOf(entry[2].trim(), index));
  }
  return (name) => patterns.some((matches) => matches(name));
}

function patternOf(glob: string, index: number): Matcher {
  try {
    const step = stepOf(glob);
    return (name) => step(name, [0]).includes(name.length);
  } catch {
    throw malformed(index);
  }
}

// One regular expression would backtrack, and take a power of the name's length for each `*`.
function stepOf(glob: string): Step {
  const steps = Array.from(glob.matchAll(GLOB_PIECE), pieceStep);
  return (name, starts) => {
    let places = starts;
    for (let at = 0; at < steps.length && places.length > 0; at++) places = steps[at](name, places);
    return places;
  };
}

function pieceStep([piece, escaped, not, members, choices]: RegExpExecArray): Step {
  if (piece === "[" || piece === "{") throw new SyntaxError(`${piece} is not closed`);
  if (choices !== undefined) {
    const steps = choices.split(",").map(stepOf);
    return (name, starts) => [...new Set(steps.flatMap((step) => step(name, starts)))].sort((a, b) => a - b);
  }
  if (piece === "*") return (name, [first]) => Array.from({ length: name.length + 1 - first }, (_, at) => first + at);
  const set =
    members === undefined ? undefined : new RegExp(`[${not ? "^" : ""}${members.replace(/[\\\]]/g, "\\$&")}]`);
  const fits = (character: string): boolean =>
    set?.test(character) ?? (piece === "?" || character === (escaped ?? piece));
  return (name, starts) => starts.filter((at) => at < name.length && fits(name[at])).map((at) => at + 1);
}

function malformed(index: number): FormatError {
  return new FormatError({ code: "malformed", message: "a line is not `allowlist_fun:PATTERN`", line: index + 1 });
}
