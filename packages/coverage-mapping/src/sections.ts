import { sectionsNamed } from "@profkit/binary";
import { type AnyObjectFile, Cursor, type ObjectSection } from "@profkit/primitives";

/** The sections of a mapping. An object file has many of one name: one for each function. */
export interface MappingSections {
  readonly littleEndian: boolean;
  /** `__llvm_covmap` */
  readonly units: readonly Uint8Array[];
  /** `__llvm_covfun` */
  readonly records: readonly Uint8Array[];
  /** `__llvm_prf_names`, or `__llvm_covnames` in a build for binary correlation */
  readonly names: readonly Uint8Array[];
}

const SECTION_NAMES = {
  units: { coff: [".lcovmap"], other: ["__llvm_covmap"] },
  records: { coff: [".lcovfun"], other: ["__llvm_covfun"] },
  names: { coff: [".lprfn", ".lcovn"], other: ["__llvm_prf_names", "__llvm_covnames"] },
} as const;
const VERSION_OFFSET = 12;

function sectionsOf(object: AnyObjectFile, role: keyof typeof SECTION_NAMES): ObjectSection[] {
  const names = SECTION_NAMES[role][object.format === "coff" ? "coff" : "other"];
  return names.flatMap((name) => sectionsNamed(object, name)).filter(({ hasBytes }) => hasBytes);
}

/** The version that an object's first unit states, counted from 1, or `undefined` if it has no coverage mapping. */
export function mappingVersionOf(object: AnyObjectFile): number | undefined {
  const units = sectionsOf(object, "units").at(0)?.read();
  if (!units?.length) return undefined;
  const cursor = new Cursor(units, { littleEndian: object.littleEndian, section: "__llvm_covmap" });
  return cursor.seek(VERSION_OFFSET, "the version").u32() + 1;
}

/** Reads the sections that {@link readCoverageMapping} takes, from an ELF, Mach-O, COFF or wasm object. */
export function mappingSectionsOf(object: AnyObjectFile): MappingSections {
  const read = (role: keyof typeof SECTION_NAMES): Uint8Array[] =>
    sectionsOf(object, role).map((section) => section.read());
  return { littleEndian: object.littleEndian, units: read("units"), records: read("records"), names: read("names") };
}

/** Whether an object has its functions' names, which a separate debug file lacks. It reads no section. */
export function hasFunctionNames(object: AnyObjectFile): boolean {
  return sectionsOf(object, "names").length > 0;
}
