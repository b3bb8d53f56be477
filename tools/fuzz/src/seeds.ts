import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { openElf } from "@profkit/elf-sections";

const PACKAGES = fileURLToPath(new URL("../../../packages", import.meta.url));

/** A valid input and what to do with its mutations. `targets/NAME.ts` exports `seeds(): Seed[]`. */
export interface Seed {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Must return or throw a `FormatError`. It should visit whatever the parser leaves for later. */
  parse(bytes: Uint8Array): unknown;
}

export type Fixture = Omit<Seed, "parse">;

export function fixture(packageName: string, path: string): Uint8Array {
  return new Uint8Array(readFileSync(join(PACKAGES, packageName, "test/fixtures", path)));
}

/** The fixtures of a package whose paths match. */
export function fixtures(packageName: string, pattern: RegExp): Fixture[] {
  const folder = join(PACKAGES, packageName, "test/fixtures");
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => ({ name, bytes: fixture(packageName, name) }));
}

/** A seed for each matching section of an ELF file, so that mutations hit the section and can change its size. */
export function sectionSeeds(file: Seed, pattern: RegExp): Seed[] {
  const { sections, pointerSize, littleEndian } = openElf(file.bytes);
  if (pointerSize !== 8 || !littleEndian) return [];
  return sections
    .filter(({ name, hasBytes }) => hasBytes && pattern.test(name))
    .map((section) => ({
      name: `${file.name}:${section.index}${section.name}`,
      bytes: section.read(),
      parse: (bytes: Uint8Array): unknown => file.parse(withSection(file.bytes, section.index, bytes)),
    }));
}

function withSection(elf64: Uint8Array, index: number, contents: Uint8Array): Uint8Array {
  const [E_SHOFF, HEADER_SIZE, SH_OFFSET, SH_SIZE] = [0x28, 64, 0x18, 0x20];
  const file = Buffer.concat([elf64, contents]);
  const header = file.readUInt32LE(E_SHOFF) + index * HEADER_SIZE;
  file.writeUInt32LE(elf64.length, header + SH_OFFSET);
  file.writeUInt32LE(contents.length, header + SH_SIZE);
  return new Uint8Array(file);
}

/** Runs a lazy parser or printer to its end. */
export function drain(items: Iterable<unknown>): void {
  for (const _ of items);
}

/** A writer may refuse a profile, but what it does write must be readable. */
export function writeAndRead(write: () => Uint8Array, read: (bytes: Uint8Array) => unknown): void {
  attempt(() => {
    const written = write();
    try {
      read(written);
    } catch (cause) {
      throw new Error(`cannot read back: ${(cause as Error).stack}`);
    }
  });
}

/** Runs `work` and ignores its refusal of the input, so that the next step gets a turn. */
export function attempt(work: () => unknown): void {
  try {
    work();
  } catch (error) {
    if ((error as Error).name !== "FormatError") throw error;
  }
}
