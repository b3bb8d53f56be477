import { groupBy } from "./collections.js";
import { splitName } from "./name-parts.js";

const TOKEN = /(?:, )?[\w:]+|\S/g;
const UNQUALIFIED = /^.*::(?=.)|^, |::$/g;
// A longer one is cut, and gets a number.
const LONGEST_MARK = 22;

/** Tells apart names that look the same once they are shortened, such as the instances of a template. */
export class NameTwins {
  private families?: Map<string, string[]>;
  private readonly marks = new Map<string, string>();

  constructor(private readonly allNames: () => readonly string[]) {}

  /** The words in which a name differs from its twins, or nothing if it has none. */
  markOf(name: string): string {
    if (!this.marks.has(name)) {
      this.families ??= groupBy([...new Set(this.allNames())], familyOf);
      const parted = (this.families.get(familyOf(name)) ?? []).map((member) => ({ member, ...splitName(member) }));
      for (const twins of groupBy(parted, ({ scopes, base }) => [...scopes, base].join("::")).values()) {
        this.mark(twins.map(({ member, tail }) => ({ member, words: wordsOf(member, tail), forks: [] })));
      }
    }
    return this.marks.get(name) ?? "";
  }

  /** Reads the twins side by side, and notes each one's word wherever they part. */
  private mark(twins: { member: string; words: string[]; forks: string[] }[]): void {
    const pending = [{ group: twins, at: 0 }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { group, at } = next;
      if (group.length === 1 || group.every(({ words }) => at >= words.length)) continue;
      const branches = groupBy(group, ({ words }) => words[at] ?? "");
      const shortWords = new Set([...branches.keys()].map((word) => word.replace(UNQUALIFIED, "")));
      for (const [word, branch] of branches) {
        const shown = shortWords.size === branches.size ? word.replace(UNQUALIFIED, "") : word.replace(", ", "");
        if (branches.size > 1) for (const twin of branch) twin.forks.push(shown);
        pending.push({ group: branch, at: at + 1 });
      }
    }
    for (const [rank, { member, forks }] of twins.entries()) {
      const mark = forks.join(" ").replace(/[ >]+$/, "");
      this.marks.set(member, mark.length > LONGEST_MARK ? `${mark.slice(0, LONGEST_MARK - 5)}… #${rank + 1}` : mark);
    }
  }
}

function wordsOf(name: string, tail: string): string[] {
  return (name.endsWith(tail) ? name.slice(0, name.length - tail.length) : name).match(TOKEN) ?? [];
}

/** The last word outside all brackets before the last parameters: the same for twins, and quick to find. */
function familyOf(name: string): string {
  let [depth, end] = [0, name.length];
  for (let at = name.lastIndexOf(")") + 1 || end; at > 0; at--) {
    const character = name[at - 1];
    if (character === ")" || character === ">") depth++;
    else if (character === "(" || character === "<") depth--;
    else if (depth <= 0) {
      end = at;
      break;
    }
  }
  return /\w*$/.exec(name.slice(Math.max(end - 24, 0), end))?.[0] ?? "";
}
