import type { Child } from "./dom.js";
import type { Query } from "./query.js";

/** Something that hides a part of the profile. The header shows it for as long as it does. */
export interface Filter {
  /** Its keys in the address. */
  readonly keys: readonly string[];
  /** Undefined while it hides nothing. */
  label(): string | undefined;
}

/** What each kind of page gives to the shell. */
export interface View {
  readonly subtitle: string;
  readonly searchHint: string;
  readonly parts: readonly Child[];
  readonly filters: readonly Filter[];
  /** The keys of the address that `render` reads, the search apart. */
  readonly keys: readonly string[];
  /** The keys that a new search removes, besides those of a zoom. */
  readonly searchEnds?: readonly string[];
  /** Called once the parts are in the document, and after each change to the search or to one of the keys. */
  render(query: Query | undefined): void;
}

export const SEARCH_KEY = "search";
/** A zoom is into one set of stacks, so it ends when a filter chooses others. */
export const ZOOM_KEYS = ["zoom", "bundle"] as const;
