import { accessSync, constants, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { FormatError } from "@profkit/primitives";
import { OptionError } from "../job/job.js";
import { isSameFile } from "./file-identity.js";
import { followLinks, realPlaceOf } from "./paths.js";
import { asFile, unlessGone } from "./system-errors.js";

export const STANDARD_OUTPUT = /^(-|\/dev\/stdout|\/dev\/fd\/1)$/;

/** Refuses, before any work, an output or a report that would replace the other or one of the paths in `inputs`. */
export function checkPlaces(
  { output, report }: { readonly output: string; readonly report?: string },
  inputs: readonly unknown[],
): void {
  const paths = inputs.flat().filter((input) => typeof input === "string");
  for (const path of [output, report]) {
    if (path === undefined || STANDARD_OUTPUT.test(path)) continue;
    if (paths.some((input) => isSameRegularFile(input, path))) throw isAnInput(path);
  }
  if (report !== undefined && isSamePlace(report, output)) {
    throw new OptionError("report", "and the output cannot go to one place");
  }
}

/** Whether two outputs, which need not exist yet, would go to one place. */
export function isSamePlace(a: string, b: string): boolean {
  return isSameRegularFile(a, b) || placeOf(a) === placeOf(b);
}

/** Throws now if the output's folder is missing or cannot be written to. */
export function checkWritable(path: string): void {
  asFile(path, () => accessSync(dirname(followLinks(path)), constants.W_OK));
}

export function isAnInput(input: string): FormatError {
  const message = "is an input, so it is not overwritten";
  return new FormatError({ code: "mismatch", message, remedy: "Name another output.", input });
}

function isSameRegularFile(a: string, b: string): boolean {
  return isSameFile(a, b) && statSync(b).isFile();
}

function placeOf(path: string): string {
  return STANDARD_OUTPUT.test(path) ? "-" : (unlessGone(() => realPlaceOf(path)) ?? resolve(path));
}
