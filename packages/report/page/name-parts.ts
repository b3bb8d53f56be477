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
// Rust's `<Type as Trait>` and `<impl Trait for Type>`.
const RUST_IMPL = /^<(?:impl (?<trait>.*) for (?<type>.*)|impl (?<own>.*)|(?<self>.*) as (?<as>.*)|(?<plain>.*))>$/s;

/** Long template arguments become `<…>`. A name whose brackets do not match stays whole. */
export function splitName(name: string): NameParts {
  return split(name, (piece, isFirst) => {
    if (!piece.startsWith("<")) return piece.replace(/^\{lambda\(.*\)/s, "{lambda");
    // Brackets that start a part are its name, as in `<T as Trait>::f`.
    if (isFirst) return piece.replace(/\w+::/g, "");
    return piece.length > LONGEST_ARGUMENTS ? "<…>" : piece;
  });
}

/** The ways in which a reader may write a name: as it is shown, and without its tags, arguments or trait. */
export function spellingsOf(name: string): string[] {
  const bare = (role: "type" | "trait"): NameParts =>
    split(name, (piece, isFirst) => {
      if (!piece.startsWith("<")) return piece;
      const parts = isFirst ? RUST_IMPL.exec(piece)?.groups : undefined;
      if (!parts) return "";
      const type = parts.type ?? parts.own ?? parts.self ?? parts.plain;
      return (role === "type" ? type : (parts.trait ?? parts.as ?? type)).replace(/<.*>$/s, "");
    });
  const joined = ({ scopes, base, tail }: NameParts): string => [...scopes, base].join("::") + tail;
  return [name.replace(NOISE, ""), ...[splitName(name), bare("type"), bare("trait")].map(joined)];
}

function split(name: string, shorten: (piece: string, isFirst: boolean) => string): NameParts {
  const pieces = topLevelPieces(name.replace(NOISE, ""));
  if (!pieces) return { scopes: [], base: name, tail: "" };
  const scopes: string[] = [];
  let [base, tail] = ["", ""];
  for (const piece of withoutReturnType(pieces)) {
    if (piece === "::") {
      scopes.push(tail ? `${base}(…)` : base);
      [base, tail] = ["", ""];
    } else if (tail || (base && piece.startsWith("("))) {
      tail += piece;
    } else {
      base += shorten(piece, base === "");
    }
  }
  return { scopes, base, tail };
}

/** Only a function template's name states its return type. */
function withoutReturnType(pieces: readonly string[]): readonly string[] {
  const parameters = pieces.findIndex((piece, at) => piece.startsWith("(") && pieces[at - 1]?.startsWith("<"));
  const operator = pieces.findIndex((piece) => /^operator\b/.test(piece));
  const end = operator >= 0 ? Math.min(operator, parameters) : parameters;
  return end < 0 ? pieces : pieces.slice(pieces.lastIndexOf(" ", end) + 1);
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
