import { address } from "../address.js";
import { type Child, element, withAttributes } from "../dom.js";

/** The keys of the address that name a file, and a line or a range of lines in it. */
export const SOURCE_KEYS = ["source", "line"] as const;

/** A link to a state of the page that keeps nothing of the present one. */
export function linkTo(values: Record<string, string>, ...children: Child[]): HTMLElement {
  return withAttributes(element("a", ...children), { href: address.link({ ...address.cleared, ...values }) });
}
