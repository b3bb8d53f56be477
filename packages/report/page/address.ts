/** New values for some keys of the address. `undefined` removes a key. */
export type Changes = Readonly<Record<string, string | undefined>>;

// Browsers refuse more than about ten changes of address a second.
const WRITE_PAUSE_MILLISECONDS = 150;

/** All that the reader has chosen. It lives in the URL's fragment, so a link or a reload shows the same. */
class Address {
  private values = new URLSearchParams(location.hash.slice(1));
  private readonly watchers: { keys?: readonly string[]; react(): void }[] = [];
  private pendingWrite?: number;

  constructor() {
    addEventListener("hashchange", () => {
      clearTimeout(this.pendingWrite);
      this.pendingWrite = undefined;
      this.adopt(new URLSearchParams(location.hash.slice(1)));
    });
  }

  get(key: string): string | undefined {
    return this.values.get(key) ?? undefined;
  }

  /** The changes that remove every key. */
  get cleared(): Changes {
    return without([...this.values.keys()]);
  }

  /** A link to the page as it would be after the changes. */
  link(changes: Changes): string {
    return fragmentOf(this.with(changes));
  }

  /** Makes a step that the browser's Back button undoes. */
  go(changes: Changes): void {
    if (this.link(changes) === this.link({})) return;
    if (this.pendingWrite !== undefined) this.write();
    history.pushState(null, "", this.link(changes));
    this.adopt(this.with(changes));
  }

  /** Amends the current step. */
  amend(changes: Changes): void {
    this.pendingWrite ??= setTimeout(() => this.write(), WRITE_PAUSE_MILLISECONDS);
    this.adopt(this.with(changes));
  }

  /** Calls `react` after each change to one of the keys or, without any, after each change. */
  watch(keys: readonly string[] | undefined, react: () => void): void {
    this.watchers.push({ keys, react });
  }

  private with(changes: Changes): URLSearchParams {
    const values = new URLSearchParams(this.values);
    for (const [key, value] of Object.entries(changes)) {
      if (value === undefined) values.delete(key);
      else values.set(key, value);
    }
    return values;
  }

  private adopt(values: URLSearchParams): void {
    const before = this.values;
    this.values = values;
    for (const { keys, react } of this.watchers) {
      if (keys?.some((key) => before.get(key) !== values.get(key)) ?? true) react();
    }
  }

  private write(): void {
    clearTimeout(this.pendingWrite);
    this.pendingWrite = undefined;
    history.replaceState(null, "", this.link({}));
  }
}

function fragmentOf(values: URLSearchParams): string {
  return `#${String(values).replaceAll("%2F", "/")}`;
}

export const address = new Address();

export function without(keys: readonly string[]): Changes {
  return Object.fromEntries(keys.map((key) => [key, undefined]));
}
