import { readFileSync } from "node:fs";

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

export const allProbes = (map) => Array.from({ length: map.length }, (_, row) => map.probe(row));

/** A probe as llvm-profgen words it, after its address. */
export function lineOf({ address, function: name, index, discriminator, type, inlined }) {
  const context = inlined.map((frame) => ` @ ${frame.function}:${frame.index}`).join("");
  const extra = discriminator ? ` Discriminator: ${discriminator}` : "";
  return `${address?.toString(16)} FUNC: ${name} Index: ${index}${extra} Type: ${type}${context && ` Inlined:${context}`}`;
}

/** The probes of an llvm-profgen disassembly, which prints each before its instruction, as sorted lines. */
export function referenceLines(disassembly) {
  const blocks = disassembly.matchAll(/((?:^ \[Probe\]:.*\n)+) +([\da-f]+):/gm);
  const linesOf = ([, probes, address]) =>
    probes
      .trim()
      .split("\n")
      .map((line) => line.replace("[Probe]:", address).replace(/\s+/g, " ").trim());
  return [...blocks].flatMap(linesOf).sort();
}
