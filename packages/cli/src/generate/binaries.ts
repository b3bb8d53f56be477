import { mkdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { BinaryPaths } from "@profkit/sample-profile/node";
import { UsageError } from "../failure.js";

/** The options that come once for each binary. */
export interface BinaryOptions {
  readonly binary: readonly string[];
  readonly output: readonly string[];
  readonly debugBinary?: readonly string[];
  readonly dwp?: readonly string[];
  readonly mappedName?: readonly string[];
}

/** Pairs the nth `--binary` with the nth of each other option. An empty value stands for none. */
export function binariesOf({ binary, debugBinary, dwp, mappedName }: BinaryOptions): BinaryPaths[] {
  const isOne = binary.length === 1;
  for (const [flag, values] of [
    ["--debug-binary", debugBinary],
    ["--dwp", dwp],
    ["--mapped-name", isOne ? undefined : mappedName],
  ] as const) {
    if (values && values.length !== binary.length) {
      throw new UsageError(`${flag} must come once for each --binary; '' stands for none`);
    }
  }
  return binary.map((path, index) => ({
    path,
    debugFile: debugBinary?.[index] || undefined,
    dwp: dwp?.[index] || undefined,
    mappedNames: isOne ? mappedName : mappedName?.[index] ? [mappedName[index]] : undefined,
  }));
}

/** Where each binary's profile goes: to its own `-o`, or to `NAME.prof` in the one folder that is given. */
export function outputsOf({ binary, output }: BinaryOptions): readonly string[] {
  const isOne = output.length === 1 && output[0] !== "-";
  const found = isOne ? statSync(output[0], { throwIfNoEntry: false }) : undefined;
  const isFolder = found ? found.isDirectory() : isOne && (binary.length > 1 || output[0].endsWith("/"));
  const paths = isFolder ? binary.map((path) => join(output[0], `${basename(path)}.prof`)) : output;
  if (paths.length !== binary.length) throw new UsageError("-o must name a folder, or come once for each --binary");
  const repeated = paths.find((path, index) => paths.findIndex((other) => resolve(other) === resolve(path)) < index);
  if (repeated !== undefined)
    throw new UsageError(`two profiles would go to ${repeated}; give -o once for each --binary`);
  if (isFolder) mkdirSync(output[0], { recursive: true });
  return paths;
}
