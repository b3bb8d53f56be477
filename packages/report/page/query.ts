/** What the reader searches for: words that must all be there, in any order and any case. */
export class Query {
  private readonly words: string[];
  private readonly identifiers: string[];

  constructor(typed: string) {
    this.words = typed.toLowerCase().match(/\S+/g) ?? [];
    this.identifiers = typed.toLowerCase().match(/\w+/g) ?? [];
  }

  /** `otherSpellings` leaves parts of the text out. It is slow, and called only if the text might match that way. */
  matches(text: string, otherSpellings?: () => string): boolean {
    const lowered = text.toLowerCase();
    const missing = this.words.filter((word) => !lowered.includes(word));
    if (missing.length === 0) return true;
    if (!otherSpellings || !this.identifiers.every((identifier) => lowered.includes(identifier))) return false;
    const others = otherSpellings().toLowerCase();
    return missing.every((word) => others.includes(word));
  }
}
