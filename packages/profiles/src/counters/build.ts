import { type Binary, sectionsNamed } from "@profkit/binary";
import { instrumentationOf, readDebugInfoMetadata } from "@profkit/instrprof-correlate";
import { nameAt, profileVersionOf, readBinaryRecords } from "@profkit/instrprof-format";
import { nameHashes as hashNames, type ReleaseRange, readNameBlobs } from "@profkit/llvm-support";
import {
  Cursor,
  decodeText,
  encodeText,
  equalBytes,
  FormatError,
  halvesOf,
  U64Index,
  withInput,
} from "@profkit/primitives";
import { finderOf, openEach } from "../job/binaries.js";
import type { BuildOptions } from "../job/fit.js";
import { type LabelledInput, plainInput, progressOf } from "../job/job.js";
import { isCounterFile, loadCounters } from "./load.js";

/** The instrumented functions of one binary, or of a profile that it wrote. */
export interface BuildPart {
  readonly nameHashes: BigUint64Array;
  readonly hashes: BigUint64Array;
  nameAt(row: number): Uint8Array;
  /** Whether it has IR and not front-end instrumentation, if it tells. */
  isIr(): boolean | undefined;
  /** The releases that may have built it, if it tells. */
  releases(): ReleaseRange | undefined;
}

// As ELF, Mach-O and wasm spell them, and as COFF does.
const SECTIONS = {
  records: ["__llvm_prf_data", "__llvm_covdata", ".lprfd", ".lcovd"],
  names: ["__llvm_prf_names", "__llvm_covnames", ".lprfn", ".lcovn"],
};
const VERSION_SYMBOL = "__llvm_profile_raw_version";
const IR_FLAG = 1n << 56n;

/** The functions of a build. Having none is an error, as such a build cannot tell what a profile fits. */
export function readBuild(options: BuildOptions): BuildPart[] {
  return options.binary.flatMap((input) => {
    const plain = typeof input === "string" ? input : plainInput(input, "the binary");
    if (typeof plain !== "string" && isCounterFile(plain.bytes)) return partOfProfile(plain, options);
    const binaries = openEach([plain], options);
    // An archive may have members that were not instrumented.
    const parts = binaries.flatMap((binary) => withInput(binary.path, () => partOfBinary(binary, options)) ?? []);
    if (parts.length > 0) return parts;
    throw new FormatError({
      code: "missing",
      message: "not instrumented, so it cannot tell which functions an instrumentation profile still fits",
      remedy: "Build the new code with the flags that made the profile. Give that binary, or a raw profile from it.",
      input: binaries[0]?.path,
    });
  });
}

function partOfProfile(input: LabelledInput, options: BuildOptions): BuildPart {
  const { functions, flags } = loadCounters(input, options).profile;
  const { nameHashes, hashes } = functions.layout;
  const releases = (): ReleaseRange | undefined => profileVersionOf(input.bytes).writers;
  return { nameHashes, hashes, nameAt: (row) => nameAt(functions.layout, row), isIr: () => flags.ir, releases };
}

function partOfBinary(binary: Binary, options: BuildOptions): BuildPart | undefined {
  const instrumentation = instrumentationOf(binary.object);
  if (!instrumentation) return undefined;
  const facts = { isIr: () => isIrBinary(binary), releases: () => releasesOf(binary) };
  // Stripping removes the records of binary correlation, which a debug file may still hold.
  const holder = finderOf(options).findCompanion(binary, (each) => sectionsOf(each, "records").length > 0);
  if (!holder) return { ...describedInDwarf(binary, options), ...facts };
  const { littleEndian, pointerSize } = holder.object;
  const { counterByteLength } = instrumentation;
  const records = sectionsOf(holder, "records").map((section) => section.read());
  const { nameHashes, hashes } = readBinaryRecords({ records, counterByteLength, littleEndian, pointerSize });
  if (hashes.length === 0) return { ...describedInDwarf(binary, options), ...facts };
  let findName: ((hash: bigint) => Uint8Array) | undefined;
  const nameOfRow = (row: number): Uint8Array => {
    findName ??= withInput(holder.path, () => nameFinder(holder));
    return findName(nameHashes[row]);
  };
  return { nameHashes, hashes, nameAt: nameOfRow, ...facts };
}

function sectionsOf({ object }: Binary, kind: keyof typeof SECTIONS): { read(): Uint8Array }[] {
  const sections = SECTIONS[kind].flatMap((name) => sectionsNamed(object, name));
  return sections.filter(({ hasBytes, byteLength }) => hasBytes && byteLength > 0);
}

function nameFinder(binary: Binary): (hash: bigint) => Uint8Array {
  const names = sectionsOf(binary, "names").flatMap((section) => readNameBlobs(new Cursor(section.read())));
  const halves = halvesOf(hashNames(names));
  const rows = new U64Index(names.length);
  for (let row = 0; row < names.length; row++) rows.add(halves[2 * row], halves[2 * row + 1], row);
  return (hash: bigint): Uint8Array => names[rows.find(hash)] ?? encodeText(`0x${hash.toString(16).padStart(16, "0")}`);
}

function describedInDwarf(binary: Binary, options: BuildOptions): Pick<BuildPart, "nameHashes" | "hashes" | "nameAt"> {
  const { dwarf, path } = finderOf(options).openDebugInfo(binary);
  const onProgress = progressOf(options, "debug-info");
  const { functions } = withInput(path, () => readDebugInfoMetadata(binary.object, { dwarf, onProgress }));
  const names = functions.map(({ name }) => name);
  const hashes = BigUint64Array.from(functions, ({ hash }) => hash);
  return { nameHashes: hashNames(names), hashes, nameAt: (row) => names[row] };
}

function isIrBinary({ object }: Binary): boolean | undefined {
  if (object.type === "relocatable") return undefined;
  const symbols = object.symbols();
  const wanted = encodeText(object.format === "macho" ? `_${VERSION_SYMBOL}` : VERSION_SYMBOL);
  const address = symbols.address.find((_, row) => equalBytes(symbols.nameBytes(row), wanted));
  const section = object.sections.find(
    (each) =>
      address && each.address > 0n && each.address <= address && address + 8n <= each.address + BigInt(each.byteLength),
  );
  if (!address || !section?.hasBytes) return undefined;
  const cursor = new Cursor(section.read(), { littleEndian: object.littleEndian });
  return (cursor.seek(Number(address - section.address)).u64() & IR_FLAG) !== 0n;
}

// Each object that was linked in leaves its compiler's name. Apple numbers its releases in its own way.
function releasesOf({ object }: Binary): ReleaseRange | undefined {
  const comment = decodeText(object.section(".comment")?.read() ?? new Uint8Array());
  const found = Array.from(comment.matchAll(/(?<!Apple )clang version (\d+)/g), ([, release]) => Number(release));
  return found.length > 0 ? { oldest: Math.min(...found), newest: Math.max(...found) } : undefined;
}
