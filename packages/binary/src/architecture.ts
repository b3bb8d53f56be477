import type { BinaryObject } from "./binary.js";

// By `e_machine`: the name in a 32-bit file, and then in a 64-bit file if that differs.
const ELF_MACHINES: Readonly<Record<number, readonly string[]>> = {
  2: ["sparc"],
  3: ["i386"],
  8: ["mips", "mips64"],
  20: ["ppc"],
  21: ["ppc64"],
  22: ["s390x"],
  40: ["arm"],
  43: ["sparcv9"],
  62: ["x86_64"],
  164: ["hexagon"],
  183: ["arm64"],
  243: ["riscv32", "riscv64"],
  258: ["loongarch32", "loongarch64"],
};

// Target triples and Apple's tools spell some processors differently.
const SYNONYMS: readonly (readonly [pattern: RegExp, name: string])[] = [
  [/^aarch64/, "arm64"],
  [/^(amd64|x86-64|x64)$/, "x86_64"],
  [/^(i[4-6]86|x86)$/, "i386"],
  [/^powerpc/, "ppc"],
  [/^thumb/, "arm"],
  [/^systemz$/, "s390x"],
  [/(_be|eb|el|le)$/, ""],
];

export function architectureOf(object: BinaryObject): string {
  if (object.format !== "elf") return object.architecture;
  const names = ELF_MACHINES[object.machine] ?? [`machine ${object.machine}`];
  return names[object.pointerSize === 8 ? names.length - 1 : 0];
}

export function isSameArchitecture(one: string, other: string): boolean {
  return canonical(one) === canonical(other);
}

function canonical(architecture: string): string {
  return SYNONYMS.reduce((name, [pattern, replacement]) => name.replace(pattern, replacement), architecture);
}
