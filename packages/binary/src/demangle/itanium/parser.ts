import { Reader } from "../reader.js";
import { commaList, marksAsParentheses, NOTHING, Part, varying } from "./part.js";

/** What a function's name says about its signature. */
export class Signature {
  /** A template's return type is mangled, unless it is a constructor, a destructor or a conversion. */
  isTemplate = false;
  hasNoReturnType = false;
  qualifiers = "";
  hasExplicitThis = false;
  /** A conversion operator named a template parameter, whose argument comes later. */
  looksAhead = false;
  /** Those arguments, once the name has been read a first time. */
  laterArguments: readonly Part[] | undefined = undefined;
}

/**
 * The state of reading one name by the Itanium C++ ABI (https://itanium-cxx-abi.github.io/cxx-abi/abi.html#mangling).
 * The rules of the grammar lie in several files, which call each other through the abstract methods.
 */
export abstract class Parser extends Reader {
  /** What `S_`, `S0_` and so on stand for. */
  readonly substitutions: Part[] = [];
  /** What `T_`, `T0_` and so on stand for, by level, the outermost template first. */
  levels: Part[][] = [];
  /** The level of the lambda whose signature is being read. A parameter that it does not declare is an `auto`. */
  lambdaLevel = -1;
  /** How many names have been made up for declared template parameters, by their prefix. */
  inventedNames: Record<string, number> = {};
  /** Set while the type of a conversion operator is read. */
  conversion: Signature | undefined = undefined;
  /** In that type, template arguments belong to the operator and not to a parameter before them. */
  takesArguments = true;
  inConstraint = false;
  hasMarks = false;

  abstract encoding(): Part;
  abstract name(signature?: Signature): Part;
  abstract type(): Part;
  abstract expression(): Part;
  abstract literal(): Part;

  /** Makes one part of others. If one of them mentions a pack, the result has a variant for each element. */
  combine(parts: readonly Part[], build: (parts: readonly Part[]) => Part): Part {
    let pack: readonly Part[] | undefined;
    for (let index = 0; index < parts.length && !pack; index++) pack = parts[index].variants;
    if (!pack) return build(parts);
    this.spend(pack.length * parts.length);
    const variant = (index: number): Part =>
      build(parts.map((part) => (part.variants ? (part.variants[index] ?? NOTHING) : part)));
    const variants = pack.map((_, index) => variant(index));
    return varying(variants[0] ?? variant(0), variants);
  }

  /** The same for one part. */
  derive(part: Part, build: (part: Part) => Part): Part {
    return part.variants ? this.combine([part], (parts) => build(parts[0])) : build(part);
  }

  /** A part with text around it. */
  wrap(before: string, part: Part, after = ""): Part {
    return this.derive(part, ({ text }) => new Part(before + text + after));
  }

  list(parts: readonly Part[]): Part {
    return this.combine(parts, listOf);
  }

  angled(text: string): string {
    return `<${this.hasMarks ? marksAsParentheses(text) : text}>`;
  }

  /** Makes a part available to later substitutions. */
  remember(part: Part): Part {
    this.substitutions.push(part);
    return part;
  }

  /** A requires-clause, or the name of the concept that constrains a parameter. */
  constraint(form: "expression" | "name" = "expression"): Part {
    const { inConstraint } = this;
    this.inConstraint = true;
    const constraint = this[form]();
    this.inConstraint = inConstraint;
    return constraint;
  }

  /** A length and that many characters. */
  identifier(): string {
    const name = this.take(Number(this.digits()) || Number.NaN);
    return name.startsWith("_GLOBAL__N") ? "(anonymous namespace)" : name;
  }

  /** Digits, perhaps after an `n` for minus. */
  signedDigits(): string {
    return this.accept("n") ? `-${this.digits()}` : this.digits();
  }

  qualifiers(): string {
    const isRestrict = this.accept("r");
    const isVolatile = this.accept("V");
    return (this.accept("K") ? " const" : "") + (isVolatile ? " volatile" : "") + (isRestrict ? " restrict" : "");
  }
}

function listOf(parts: readonly Part[]): Part {
  return new Part(commaList(parts));
}
