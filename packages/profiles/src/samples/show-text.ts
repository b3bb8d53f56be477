import {
  contextText,
  type FunctionSamples,
  findHotFunctions,
  hottestTargetsFirst,
  locationText,
  type SampleLocation,
  type SampleProfile,
  type SampleSection,
  type SampleSummary,
  type Samples,
} from "@profkit/sample-format";
import { cutoffLines } from "../text/cutoffs.js";
import { fixed } from "../text/figures.js";
import { printable } from "../text/printable.js";

const HOT_LIST_COLUMNS = [0, 24, 42, 58];

/** A line, or the lines of an inlinee. */
type Block = Generator<string | Block>;

// Generators that delegate would pass each line up through every level of nesting.
export function* functionLines(profile: SampleProfile, samples: FunctionSamples): Generator<string> {
  const open = [samplesBlock(profile, `Function: ${printable(contextText(samples))}: `, samples, samples.head, "")];
  while (open.length > 0) {
    const next = open[open.length - 1].next();
    if (next.done) open.pop();
    else if (typeof next.value === "string") yield next.value;
    else open.push(next.value);
  }
}

function* samplesBlock(profile: SampleProfile, title: string, samples: Samples, head: bigint, indent: string): Block {
  const { checksum, total, body, inlinees } = samples;
  const vtables = vtableTexts(samples);
  const vtableLines = (location: SampleLocation): string[] => {
    const text = vtables.get(locationText(location));
    return text ? [`${indent}  ${locationText(location)}: vtables: ${text}`] : [];
  };
  const figures = `${total}, ${head}, ${body.length} sampled lines`;
  yield* checksum === 0n ? [title + figures] : [`${title}CFG checksum ${checksum}`, figures];
  yield indent +
    (body.length > 0 ? "Samples collected in the function's body {" : "No samples collected in the function's body");
  for (const sample of body) {
    const calls = hottestTargetsFirst(sample.targets, profile.md5Names).map(
      ({ name, count }) => ` ${printable(name)}:${count}`,
    );
    yield `${indent}  ${locationText(sample)}: ${sample.count}${calls.length > 0 ? ", calls:" : ""}${calls.join("")}`;
    if (vtables.size > 0) yield* vtableLines(sample);
  }
  if (body.length > 0) yield `${indent}}`;
  yield indent +
    (inlinees.length > 0 ? "Samples collected in inlined callsites {" : "No inlined callsites in this function");
  for (const [index, inlinee] of inlinees.entries()) {
    const site = locationText(inlinee);
    yield samplesBlock(
      profile,
      `${indent}  ${site}: inlined callee: ${printable(inlinee.name)}: `,
      inlinee,
      0n,
      `${indent}    `,
    );
    if (vtables.size > 0 && (index === inlinees.length - 1 || locationText(inlinees[index + 1]) !== site))
      yield* vtableLines(inlinee);
  }
  if (inlinees.length > 0) yield `${indent}}`;
}

function vtableTexts({ vtables = [] }: Samples): Map<string, string> {
  const texts = new Map<string, string>();
  for (const vtable of vtables) {
    const place = locationText(vtable);
    texts.set(place, `${texts.get(place) ?? ""}${printable(vtable.name)}:${vtable.count} `);
  }
  return texts;
}

export function* summaryLines(summary: SampleSummary): Generator<string> {
  yield `Total functions: ${summary.functions}`;
  yield `Maximum function count: ${summary.maxFunctionCount}`;
  // LLVM prints this line for every kind of profile, but keeps the figure only for instrumentation.
  yield "Maximum internal block count: 0";
  yield `Total number of blocks: ${summary.counts}`;
  yield `Total count: ${summary.totalCount}`;
  yield* cutoffLines({ cutoffs: summary.cutoffs, counterCount: summary.counts });
}

export function* hotFunctionLines(profile: SampleProfile, most: number | undefined): Generator<string> {
  const { threshold, functions: hot } = findHotFunctions(profile);
  const sum = (list: readonly Samples[]): bigint => list.reduce((total, samples) => total + samples.total, 0n);
  const share = (part: bigint | number, whole: bigint | number): string =>
    `(${fixed(whole > 0 ? (Number(part) * 100) / Number(whole) : 0, 2)}%)`;
  const [hotTotal, total, count] = [
    sum(hot.map(({ samples }) => samples)),
    sum(profile.functions),
    profile.functions.length,
  ];
  yield `${hot.length} out of ${count} functions with profile ${share(hot.length, count)} are considered hot functions (max sample >= ${threshold}).`;
  yield `${hotTotal} out of ${total} profile counts ${share(hotTotal, total)} are from hot functions.`;
  yield inColumns("Total sample (%)", "Max sample", "Entry sample", "Function name");
  for (const { samples, maxCount, entryCount } of hot.slice(0, most)) {
    yield inColumns(
      `${samples.total} ${share(samples.total, total)}`,
      `${maxCount}`,
      `${entryCount}`,
      printable(contextText(samples)),
    );
  }
}

function inColumns(...cells: string[]): string {
  return cells.reduce((line, cell, index) => `${line} `.padEnd(HOT_LIST_COLUMNS[index]) + cell, "");
}

export function* sectionLines(sections: readonly SampleSection[], fileSize: number): Generator<string> {
  for (const { name, byteOffset, byteLength, flags } of sections) {
    const shown = flags.filter((flag) => flag !== "vtables" && (flag !== "md5" || !flags.includes("fixlenmd5")));
    yield `${name} - Offset: ${byteOffset}, Size: ${byteLength}, Flags: {${shown.join(",")}}`;
  }
  yield `Header Size: ${sections.reduce((first, { byteOffset }) => Math.min(first, byteOffset), fileSize)}`;
  yield `Total Sections Size: ${sections.reduce((sum, { byteLength }) => sum + byteLength, 0)}`;
  yield `File Size: ${fileSize}`;
}
