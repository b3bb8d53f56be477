import { charged, limited } from "../reader.js";

/** How tightly an expression binds, the tightest first. */
export const Precedence = {
  primary: 0,
  postfix: 1,
  unary: 2,
  cast: 3,
  memberPointer: 4,
  product: 5,
  sum: 6,
  shift: 7,
  spaceship: 8,
  relation: 9,
  equality: 10,
  bitAnd: 11,
  bitXor: 12,
  bitOr: 13,
  and: 14,
  or: 15,
  conditional: 16,
  assignment: 17,
  comma: 18,
} as const;

/** A name, type or expression, already in C++'s spelling. It is not changed once another part is made from it. */
export class Part {
  /** A declarator goes between the two: `int (*` and `)[3]`. */
  readonly left: string;
  readonly right: string;
  /** A pointer to an array or a function needs parentheses. */
  shape: "array" | "function" | undefined = undefined;
  precedence: number = Precedence.primary;
  /** What a constructor of this class is called. */
  className = "";
  /** Of a reference, so that a reference to it can collapse. */
  reference: { readonly to: Part; readonly sign: string } | undefined = undefined;
  /** Of a pack of template arguments. */
  elements: readonly Part[] | undefined = undefined;
  /** Of a part that mentions a parameter pack: what it is for each element of that pack. */
  variants: readonly Part[] | undefined = undefined;
  /** Of a C++20 module's name, which is attached to the name that follows it. */
  isModule = false;

  constructor(left: string, right = "") {
    this.left = charged(left);
    this.right = charged(right);
  }

  get text(): string {
    return this.right === "" ? this.left : adjoin(this.left, this.right);
  }
}

export const NOTHING = /* @__PURE__ */ new Part("");

export function named(text: string, className = text): Part {
  const part = new Part(text);
  part.className = className;
  return part;
}

export function shaped(left: string, right: string, shape: Part["shape"]): Part {
  const part = new Part(left, right);
  part.shape = shape;
  return part;
}

export function ranked(text: string, precedence: number): Part {
  const part = new Part(text);
  part.precedence = precedence;
  return part;
}

/** Joins two pieces of a declarator. An array's bound stands apart, unless it follows a bracket. */
export function adjoin(left: string, right: string): string {
  return right.startsWith(" [") && left.endsWith("]") ? left + right.slice(1) : left + right;
}

// A comparison with `>` needs parentheses only if the nearest brackets around it are a template's. So it is put
// between two marks, which those brackets settle.
const [MARK_OPEN, MARK_CLOSE] = ["\ufdd0", "\ufdd1"];
const MARKS = /[\ufdd0\ufdd1]/g;

export function marked(comparison: string): string {
  return MARK_OPEN + comparison + MARK_CLOSE;
}

export function withoutMarks(text: string): string {
  return text.replace(MARKS, "");
}

export function marksAsParentheses(text: string): string {
  return text.replace(MARKS, (mark) => (mark === MARK_OPEN ? "(" : ")"));
}

export function parenthesized(text: string): string {
  return `(${withoutMarks(text)})`;
}

/** An operand, in parentheses if it binds less tightly than `loosest`. */
export function operand(part: Part, loosest: number): string {
  return part.precedence > loosest ? parenthesized(part.text) : part.text;
}

/** An empty pack leaves no comma behind. */
export function commaList(parts: readonly Part[]): string {
  let list = "";
  for (const part of parts) {
    const item = operand(part, Precedence.assignment);
    if (item !== "") list = list === "" ? item : limited(`${list}, ${item}`);
  }
  return list;
}

/** `pattern...`, written out if the pack is known. */
export function expansionOf(pattern: Part): Part {
  if (!pattern.variants) return new Part(`${pattern.text}...`);
  return new Part(pattern.variants.reduce((list, { text }, index) => (index ? limited(`${list}, ${text}`) : text), ""));
}

/** The part that stands for all of `variants`. Outside an expansion it reads as `first`. */
export function varying(first: Part, variants: readonly Part[]): Part {
  return Object.assign(new Part(""), first, { variants, elements: undefined });
}
