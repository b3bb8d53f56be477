import { ByteWriter, FormatError } from "@profkit/primitives";
import { contextText, locationText, type SampleProfile, type Samples } from "../model.js";
import { distinctNames } from "../names.js";
import { compareLocations, hottestFirst, hottestTargetsFirst, nameOrder } from "../order.js";

// Names that would read back as something else.
const AMBIGUOUS_NAME = /^$|^[\s#]|^\[.*\]$|[\r\n\0]|(^|:)\d+ | @ |^vtables /;

export function writeSampleText(profile: SampleProfile): Uint8Array {
  for (const name of distinctNames(profile)) {
    if (AMBIGUOUS_NAME.test(name)) {
      throw new FormatError({
        code: "unsupported",
        message: `the text form cannot hold the name ${JSON.stringify(name)}`,
        remedy: "Write the extbinary form.",
      });
    }
  }
  const out = new ByteWriter();
  for (const samples of hottestFirst(profile)) {
    const name = profile.contextSensitive ? `[${contextText(samples)}]` : samples.name;
    out.text(`${name}:${samples.total}:${samples.head}\n`);
    writeLines(out, profile, samples, " ");
  }
  return out.finish();
}

function writeLines(out: ByteWriter, profile: SampleProfile, samples: Samples, indent: string): void {
  for (const sample of samples.body) {
    out.text(`${indent}${locationText(sample)}: ${sample.count}`);
    for (const { name, count } of hottestTargetsFirst(sample.targets, profile.md5Names)) out.text(` ${name}:${count}`);
    out.text("\n");
  }
  const compareNames = nameOrder(profile.md5Names);
  for (const inlinee of samples.inlinees.toSorted((a, b) => compareLocations(a, b) || compareNames(a.name, b.name))) {
    out.text(`${indent}${locationText(inlinee)}: ${inlinee.name}:${inlinee.total}\n`);
    writeLines(out, profile, inlinee, `${indent} `);
  }
  if (profile.probeBased) out.text(`${indent}!CFGChecksum: ${samples.checksum}\n`);
  if (samples.attributes !== 0) out.text(`${indent}!Attributes: ${samples.attributes}\n`);
}
