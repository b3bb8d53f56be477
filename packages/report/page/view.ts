import type { Child } from "./dom.js";

/** Whether a text holds what the reader searches for. */
export type Query = (text: string) => boolean;

/** What each kind of page gives to main.ts. */
export interface View {
  readonly subtitle: string;
  readonly searchHint: string;
  readonly parts: readonly Child[];
  /** Called once the parts are in the document, and after each change to the search box. */
  search(query: Query | undefined): void;
}
