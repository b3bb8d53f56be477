import { ByteWriter, FormatError } from "@profkit/primitives";
import {
  type ContextFrame,
  contextText,
  locationText,
  type SampleLocation,
  type SampleProfile,
  type Samples,
} from "../model.js";
import { distinctNames } from "../names.js";
import { compareLocations, hottestFirst, hottestTargetsFirst, inFileOrder, runsByLocation } from "../order.js";
import { MAX_CALLER_LINE, MAX_LINE } from "../rows/constants.js";
import { unwritableLine } from "../rows/faults.js";

// Names that would read back as something else: anywhere, and at the end of a context.
const AMBIGUOUS_NAME = /^[\s#]|^\[.*\]$|[\r\n\0]|(^|:)\d+ | @ |^vtables /;
const AMBIGUOUS_LEAF = /:\d+(\.\d+)?$/;

/** `marksFlat` adds a `!Flat` line to each function that has no inlinees. */
export function writeSampleText(profile: SampleProfile, marksFlat: boolean): Uint8Array {
  for (const name of distinctNames(profile)) if (AMBIGUOUS_NAME.test(name)) refuseName(name);
  const out = new ByteWriter();
  for (const samples of hottestFirst(profile)) {
    if (profile.contextSensitive && AMBIGUOUS_LEAF.test(samples.name)) refuseName(samples.name);
    for (const caller of samples.callers) if (caller.line > MAX_CALLER_LINE) refuseCaller(caller);
    const name = profile.contextSensitive ? `[${contextText(samples)}]` : samples.name;
    out.text(`${name}:${samples.total}:${samples.head}\n`);
    writeLines(out, profile, samples, " ");
    if (marksFlat && samples.inlinees.length === 0) out.text(" !Flat\n");
  }
  return out.finish();
}

function refuseName(name: string): never {
  const message = `the text form cannot hold the name ${JSON.stringify(name)}`;
  throw new FormatError({ code: "unsupported", message, remedy: "Write the extbinary form." });
}

function refuseCaller({ name, line }: ContextFrame): never {
  const message = `${name} calls from the line offset or probe index ${line}, and the text form holds none above 2^31 - 1`;
  throw new FormatError({ code: "unsupported", message, remedy: "Write the extbinary form." });
}

function writeLines(out: ByteWriter, profile: SampleProfile, samples: Samples, indent: string): void {
  const { md5Names } = profile;
  const line = Math.max(
    samples.body.at(-1)?.line ?? 0,
    samples.inlinees.at(-1)?.line ?? 0,
    samples.vtables?.at(-1)?.line ?? 0,
  );
  if (line > MAX_LINE) throw new FormatError(unwritableLine(samples.name, line));
  const vtables = samples.vtables ? runsByLocation(inFileOrder(samples.vtables, md5Names)) : [];
  // A location's vtables follow its count, or else its inlinees.
  const writeVtables = (place?: SampleLocation): void => {
    const index = vtables.findIndex(([first]) => !place || compareLocations(first, place) === 0);
    if (index < 0) return;
    const [run] = vtables.splice(index, 1);
    const counts = run.map(({ name, count }) => `${name || refuseName(name)}:${count} `);
    out.text(`${indent}${locationText(run[0])}: vtables ${counts.join("")}\n`);
  };
  for (const sample of samples.body) {
    out.text(`${indent}${locationText(sample)}: ${sample.count}`);
    for (const { name, count } of hottestTargetsFirst(sample.targets, md5Names))
      out.text(` ${name || refuseName(name)}:${count}`);
    out.text("\n");
    if (vtables.length > 0) writeVtables(sample);
  }
  for (const site of runsByLocation(inFileOrder(samples.inlinees, md5Names))) {
    for (const inlinee of site) {
      out.text(`${indent}${locationText(inlinee)}: ${inlinee.name}:${inlinee.total}\n`);
      writeLines(out, profile, inlinee, `${indent} `);
    }
    writeVtables(site[0]);
  }
  while (vtables.length > 0) writeVtables();
  if (profile.probeBased) out.text(`${indent}!CFGChecksum: ${samples.checksum}\n`);
  if (samples.attributes !== 0) out.text(`${indent}!Attributes: ${samples.attributes}\n`);
}
