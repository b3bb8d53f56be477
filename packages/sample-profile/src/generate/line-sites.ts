import { baseOf, duplicationFactorOf } from "../binary/discriminators.js";
import type { BinaryParts } from "../binary/profiled-binary.js";
import { type Site, siteOf } from "../binary/site.js";
import type { SourceRun } from "../binary/source-lines.js";

/** The site that a profile has for a place. Flow-sensitive discriminators are kept whole. */
export function lineSite({ hasFsDiscriminators }: BinaryParts, line: number, discriminator: number): Site {
  return siteOf(line, hasFsDiscriminators ? discriminator : baseOf(discriminator));
}

/** How often a line ran for each time that one of these instructions did. */
export function runsPerInstruction({ hasFsDiscriminators }: BinaryParts, { discriminator }: SourceRun): number {
  return hasFsDiscriminators ? 1 : duplicationFactorOf(discriminator);
}
