import { FormatError } from "@profkit/primitives";
import { SITE_LINE_BITS } from "./site-layout.js";

/** A place in a function as one number, which can be a map's key: a line offset or probe index, and a discriminator. */
export type Site = number;

/** The site of a function that has no caller. */
export const NO_SITE: Site = 0;

const LINES = 2 ** SITE_LINE_BITS;

export function siteOf(line: number, discriminator: number): Site {
  checkLine(line);
  return line + discriminator * LINES;
}

export function checkLine(line: number): void {
  if (line >= LINES) throw new FormatError({ code: "limit", message: "a probe index is 2^20 or more" });
}

export function lineOf(site: Site): number {
  return site & (LINES - 1);
}

export function discriminatorOf(site: Site): number {
  return (site / LINES) >>> 0;
}

/** By line, then by discriminator. */
export function compareSites(a: Site, b: Site): number {
  return lineOf(a) - lineOf(b) || a - b;
}
