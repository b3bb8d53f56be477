import { statSync } from "node:fs";
import { dsymContents } from "@profkit/macho-sections/node";
import { isHeapProfile } from "@profkit/memprof-format";
import { type ByteSource, FormatError } from "@profkit/primitives";
import { perfFormatOf } from "@profkit/sample-profile";
import { binariesIn, isBinary, refuseWindowsBinary } from "../binaries/open-binary.js";
import type { SearchOptions } from "../binaries/options.js";
import { withFile } from "../failure.js";
import { fileKindOf, kindOfHead } from "../file-kind.js";
import { openInput } from "../io/input.js";
import { inspectBinary } from "./binary.js";
import { inspectCounters } from "./counters.js";
import { inspectHeap, inspectHeapPart } from "./heap.js";
import { type Inspection, newInspection, recordingDamage, stepOn } from "./inspection.js";
import { inspectPerf, inspectSamples } from "./samples.js";

const HEAD_BYTES = 2 ** 20;

/** One inspection, or one for each binary in a universal file or a dSYM. Throws only if the path cannot be read. */
export function inspectPath(path: string, options: SearchOptions): Inspection[] {
  const found = newInspection(path);
  if (path !== "-" && withFile(path, () => statSync(path).isDirectory())) return inspectFolder(found, options);
  let all = [found];
  recordingDamage(found, () => {
    const source = openInput(path);
    try {
      all = withFile(path, () => inspectSource(found, source, options));
    } finally {
      source.close();
    }
  });
  for (const each of all) if (each.damage) each.next = stepPastDamage(each);
  return all;
}

function inspectFolder(found: Inspection, options: SearchOptions): Inspection[] {
  const files = withFile(found.path, () => dsymContents(found.path));
  if (files.length > 0) return files.flatMap((file) => inspectPath(file, options));
  const next = stepOn(found, "Merge the profiles in it", "merge", "-o merged.profdata");
  return [{ ...found, kind: "folder", description: "folder", next }];
}

function inspectSource(found: Inspection, source: ByteSource, options: SearchOptions): Inspection[] {
  const head = source.read(0, Math.min(HEAD_BYTES, source.byteLength));
  found.byteLength = source.byteLength;
  if (isBinary(head)) return inspectBinaries(found, source, options);
  const kind = kindOfHead(head);
  if (kind === undefined) {
    inspectOther(found, head);
    return [found];
  }
  // The kind is stated first, since telling it for sure can already meet damage.
  Object.assign(found, { kind, description: `${kind} profile` });
  const bytes = source.read(0, source.byteLength);
  recordingDamage(found, () => {
    found.kind = fileKindOf(bytes) ?? kind;
  });
  if (found.kind === "sample") inspectSamples(found, bytes);
  else if (found.kind === "heap") inspectHeap(found, bytes);
  else inspectCounters(found, bytes);
  if (found.kind === "instrumentation" && isHeapProfile(bytes)) inspectHeapPart(found, bytes);
  return [found];
}

function inspectBinaries(file: Inspection, source: ByteSource, options: SearchOptions): Inspection[] {
  Object.assign(file, { kind: "binary", description: "binary" });
  return binariesIn(file.path, source).map((binary) => {
    const found = structuredClone(file);
    recordingDamage(found, () => inspectBinary(found, binary, options));
    return found;
  });
}

function inspectOther(found: Inspection, head: Uint8Array): void {
  const perfForm = perfFormatOf(head);
  if (perfForm) {
    found.kind = "perf";
    inspectPerf(found, perfForm);
    return;
  }
  refuseWindowsBinary(head);
  if (head.length > 0) throw new FormatError({ code: "unrecognized", message: "not a profile or a binary" });
  Object.assign(found, { kind: "empty", description: "empty file" });
  throw new FormatError({
    code: "truncated",
    message: "the file is empty",
    remedy: "The runtime makes the file at the start and fills it at exit: the program is running, or was killed.",
  });
}

function stepPastDamage({ kind, format, damage }: Inspection): Inspection["next"] {
  const isOneRun = kind === "empty" || format === "raw";
  if (!isOneRun || damage?.code === "unsupported-version") return undefined;
  const binary = kind === "heap" ? " --profiled-binary BINARY" : "";
  return {
    reason: "Merge the other runs without it",
    command: `profkit merge PROFILES${binary} --failure-mode=all --max-skipped 1 -o merged.profdata`.split(" "),
  };
}
