/** A demangled name, cut so that a narrow place can keep what matters most. */
export interface NameParts {
  /** Namespaces and classes, outermost first. */
  readonly scopes: readonly string[];
  readonly base: string;
  /** The parameters and whatever follows them. */
  readonly tail: string;
}

// The brackets of an operator or an arrow open and close nothing.
const TOKEN = /operator\s?(?:<=>|<<=? ?|>>=?|->\*?|[<>]=? ?|\(\)|\[\])|->|::|\w+|./gs;
const NOISE = /\[abi:\w+\]| \[clone \.__uniq\] \[clone \.\d+\]|\.__uniq\.\d+/g;
const OPENERS = "<({[";
const CLOSERS = ">)}]";
const LONGEST_ARGUMENTS = 18;

/** Long template arguments become `<…>`. A name whose brackets do not match stays whole. */
export function splitName(name: string): NameParts {
  const pieces = topLevelPieces(name.replace(NOISE, ""));
  if (!pieces) return { scopes: [], base: name, tail: "" };
  const scopes: string[] = [];
  let [base, tail] = ["", ""];
  for (const piece of pieces) {
    if (piece === "::") {
      scopes.push(tail ? `${base}(…)` : base);
      [base, tail] = ["", ""];
    } else if (tail || (base && piece.startsWith("("))) {
      tail += piece;
    } else {
      // Brackets that start a part are its name, as in `<T as Trait>::f`.
      const isLong = piece.length > LONGEST_ARGUMENTS;
      base += base && isLong && piece.startsWith("<") ? "<…>" : piece.replace(/^\{lambda\(.*\)/s, "{lambda");
    }
  }
  return { scopes, base, tail };
}

/** The base with as many scopes as fit. */
export function fitName({ scopes, base }: NameParts, characters: number): string {
  let text = base;
  for (const scope of scopes.toReversed()) {
    if (scope.length + 2 + text.length > characters) break;
    text = `${scope}::${text}`;
  }
  return text;
}

/** Tokens, with each outermost pair of brackets and its content as one. */
function topLevelPieces(name: string): string[] | undefined {
  const pieces: string[] = [];
  let depth = 0;
  for (const token of name.match(TOKEN) ?? []) {
    if (depth === 0) pieces.push(token);
    else pieces[pieces.length - 1] += token;
    if (token.length > 1) continue;
    if (OPENERS.includes(token)) depth++;
    if (CLOSERS.includes(token) && --depth < 0) return undefined;
  }
  return depth === 0 ? pieces : undefined;
}
