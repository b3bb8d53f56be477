import { isBinary, openBinaries } from "@profkit/binary";
import { type ByteSource, FormatError, toByteSource } from "@profkit/primitives";
import { kindsOfHead, kindsWithData, knownStandIn } from "../identify.js";
import type { FinderOption } from "../job/binaries.js";
import { type Inspection, newInspection, recordingDamage } from "../job/inspection.js";
import { type Input, type JobOptions, plainInput } from "../job/job.js";
import { inspectBinary } from "./binary.js";
import { inspectRecording } from "./recording.js";

/** The options of {@link inspect}. */
export interface InspectOptions extends JobOptions, FinderOption {}

const HEAD_BYTES = 2 ** 20;

/**
 * What a file is, which releases write and read it, and what is wrong with it: one inspection, or one for each binary
 * in an archive or a universal file. Damage is a finding, and is not thrown.
 */
export function inspect(input: Input, options: InspectOptions = {}): Inspection[] {
  const label = input instanceof Uint8Array ? "the input" : input.label;
  return inspectOpened(label, () => toByteSource(plainInput(input).bytes), options);
}

/** The same for the source that `open` gives. */
export function inspectOpened(label: string, open: () => ByteSource, options: InspectOptions): Inspection[] {
  options.signal?.throwIfAborted();
  const found = newInspection(label);
  let all = [found];
  recordingDamage(found, () => {
    all = inspectSource(found, open(), options);
  });
  for (const each of all) if (each.damage) each.next = isLostRun(each) ? "merge-without" : undefined;
  return all;
}

function inspectSource(found: Inspection, source: ByteSource, options: InspectOptions): Inspection[] {
  const head = source.read(0, Math.min(HEAD_BYTES, source.byteLength));
  found.byteLength = source.byteLength;
  const candidates = kindsOfHead(head);
  if (candidates.length === 0 && isBinary(head)) return inspectBinaries(found, source, options);
  if (candidates.length === 0) {
    if (!inspectRecording(found, head)) throw explainOther(found, head);
    return [found];
  }
  const bytes = source.read(0, source.byteLength);
  // Telling which kinds have data can already meet damage. The last is then the one that the file's header announces.
  let kinds = candidates.slice(-1);
  recordingDamage(found, () => {
    kinds = kindsWithData(bytes);
  });
  const [kind, ...others] = kinds;
  Object.assign(found, { kind: kind.name, description: `${kind.name} profile` });
  kind.inspect(found, bytes, options);
  for (const other of others) other.inspectPart?.(found, bytes);
  return [found];
}

function inspectBinaries(file: Inspection, source: ByteSource, options: InspectOptions): Inspection[] {
  Object.assign(file, { kind: "binary", description: "binary" });
  const binaries = openBinaries(source, { path: file.path });
  if (binaries.length === 0) return [{ ...file, description: "archive with no objects" }];
  return binaries.map((binary) => {
    const found = structuredClone(file);
    recordingDamage(found, () => inspectBinary(found, binary, options));
    return found;
  });
}

function explainOther(found: Inspection, head: Uint8Array): FormatError {
  if (head.length > 0) {
    return knownStandIn(head) ?? new FormatError({ code: "unrecognized", message: "not a profile or a binary" });
  }
  Object.assign(found, { kind: "empty", description: "empty file" });
  return new FormatError({
    code: "truncated",
    message: "the file is empty",
    remedy: "The runtime makes the file at the start and fills it at exit: the program is running, or was killed.",
  });
}

function isLostRun({ kind, format, damage }: Inspection): boolean {
  return (kind === "empty" || format === "raw") && damage?.code !== "unsupported-version";
}
