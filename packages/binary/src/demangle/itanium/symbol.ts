import { fail, limited } from "../reader.js";
import { encoding } from "./encodings.js";
import { expression } from "./expressions.js";
import { literal } from "./literals.js";
import { name } from "./names.js";
import { Parser, type Signature } from "./parser.js";
import { type Part, withoutMarks } from "./part.js";
import { type } from "./types.js";

// Every cycle in the grammar passes through one of these or through a `nested` of its own.
class SymbolParser extends Parser {
  encoding(): Part {
    return this.nested(encoding);
  }

  name(signature?: Signature): Part {
    return this.nested(() => name(this, signature));
  }

  type(): Part {
    return this.nested(type);
  }

  expression(): Part {
    return this.nested(expression);
  }

  literal(): Part {
    return this.nested(literal);
  }
}

/** Reads what follows `_Z`. The function of one of Apple's blocks has two more underscores, and a suffix. */
export function readItanium(mangled: string, isBlock: boolean): string {
  const parser = new SymbolParser(mangled);
  const { text: spelled } = parser.encoding();
  const text = parser.hasMarks ? withoutMarks(spelled) : spelled;
  const rest = mangled.slice(parser.at);
  if (isBlock) return /^_block_invoke(_?\d+)?($|\.)/.test(rest) ? `invocation function for block in ${text}` : fail();
  if (rest === "") return limited(text);
  return rest[0] === "." ? limited(`${text} (${rest})`) : fail();
}
