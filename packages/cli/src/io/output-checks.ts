import { accessSync, constants, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { CommandError, UsageError, unlessGone, withFile } from "../failure.js";
import { isSameFile } from "./file-identity.js";
import { followLinks, realPlaceOf } from "./paths.js";

export const STANDARD_OUTPUT = /^(-|\/dev\/stdout|\/dev\/fd\/1)$/;

/** Refuses, before any work, an output or `--report` that would replace the other or one of `inputs`. */
export function checkPlaces(
  { output, report }: { readonly output: string; readonly report?: string },
  inputs: readonly (string | readonly string[] | undefined)[],
): void {
  for (const path of [output, report]) {
    if (path === undefined || STANDARD_OUTPUT.test(path)) continue;
    if (inputs.flat().some((input) => input !== undefined && isSameRegularFile(input, path))) throw isAnInput(path);
  }
  if (report !== undefined && (isSameRegularFile(report, output) || placeOf(report) === placeOf(output))) {
    throw new UsageError("--report and the output cannot go to one place");
  }
}

/** Throws now if the output's folder is missing or cannot be written to. */
export function checkWritable(path: string): void {
  withFile(path, () => accessSync(dirname(followLinks(path)), constants.W_OK));
}

export function isAnInput(path: string): CommandError {
  return new CommandError(`${path}: is an input, so it is not overwritten`, { remedy: "Name another output." });
}

function isSameRegularFile(a: string, b: string): boolean {
  return withFile(a, () => isSameFile(a, b) && statSync(b).isFile());
}

function placeOf(path: string): string {
  return STANDARD_OUTPUT.test(path) ? "-" : (unlessGone(() => realPlaceOf(path)) ?? resolve(path));
}
