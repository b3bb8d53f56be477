import { type BigIntStats, statSync } from "node:fs";
import { resolve } from "node:path";
import { encodeText } from "@profkit/primitives";
import type { CoverageReport } from "@profkit/profiles/coverage";
import { CommandError } from "../failure.js";

/** Refuses an output that is a source which a mapping names. `files` knows only the sources that were read. */
export function checkIsNoSource(output: string, { coverage, localPathOf }: CoverageReport): void {
  const existing = output === "-" ? undefined : statusOf(output);
  if (!existing?.isFile()) return;
  const places = new Set(coverage.files.flatMap((file) => [localPathOf(file), resolve(file.path)]));
  for (const place of places) {
    const source = statusOf(place);
    if (source?.ino !== existing.ino || source.dev !== existing.dev) continue;
    throw new CommandError(`${output}: is a source file, so it is not overwritten`, { remedy: "Name another output." });
  }
}

// A mapping can name anything, so any failure means that there is no such file.
function statusOf(path: string): BigIntStats | undefined {
  try {
    return statSync(Buffer.from(encodeText(path)), { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
