import {
  type ByteSource,
  type Diagnostic,
  FormatError,
  startsWithBytes,
  toByteSource,
  withInput,
} from "@profkit/primitives";
import { architectureOf, isSameArchitecture } from "./architecture.js";
import type { Binary } from "./binary.js";
import { BINARY_HEAD_BYTES, containerOf } from "./containers.js";

/** How {@link openBinaries} opens a file. */
export interface OpenOptions {
  /** What results and errors call the file. */
  readonly path?: string;
  /** Keeps only the objects for this processor, such as `arm64` or `aarch64`. Having none is an error. */
  readonly architecture?: string;
  /** Opens a member of a thin archive. Its path is absolute, or counts from the archive's folder. */
  readonly openMember?: (path: string) => Uint8Array | ByteSource;
  /** Told of each member of an archive that is no object, and so is left out. */
  readonly onWarning?: (warning: Diagnostic<"member-not-an-object">) => void;
}

// A universal file can hold archives, and an archive can hold universal files.
const MAX_NESTING = 3;
const BITCODE_MAGICS = [
  [0x42, 0x43, 0xc0, 0xde],
  [0xde, 0xc0, 0x17, 0x0b],
];

/**
 * Opens a file by its content, and gives each object in it: one for most files, several for an archive or a universal
 * file. A source must stay open while they are in use.
 */
export function openBinaries(input: Uint8Array | ByteSource, options: OpenOptions = {}): Binary[] {
  const { path = "binary", architecture } = options;
  const binaries = objectsIn(toByteSource(input), { ...options, path }, undefined, 0);
  if (architecture === undefined) return binaries;
  const chosen = binaries.filter((binary) => isSameArchitecture(binary.architecture, architecture));
  if (chosen.length > 0 || binaries.length === 0) return chosen;
  const present = [...new Set(binaries.map((binary) => binary.architecture))].join(", ");
  throw new FormatError({
    code: "missing",
    message: `has no code for ${architecture}, only for ${present}`,
    input: path,
  });
}

/** The same for a file that must hold exactly one object. */
export function openBinary(input: Uint8Array | ByteSource, options: OpenOptions = {}): Binary {
  return onlyBinary(openBinaries(input, options), options.path ?? "binary");
}

export function onlyBinary(binaries: readonly Binary[], path: string): Binary {
  if (binaries.length === 1) return binaries[0];
  const labels = binaries.slice(0, 4).map(({ label }) => label);
  const list = binaries.length > labels.length ? `${labels.join(", ")} and more` : labels.join(", ");
  if (binaries.length === 0)
    throw new FormatError({ code: "missing", message: "an archive with no objects", input: path });
  throw new FormatError({
    input: path,
    code: "unsupported",
    message: `holds ${binaries.length} binaries: ${list}`,
    remedy: binaries[0].member
      ? "Pass the linked program, or one object. `ar x` takes the objects out of an archive."
      : "Pass one of them. `lipo -thin ARCHITECTURE` takes one out of a universal file.",
  });
}

function objectsIn(
  source: ByteSource,
  options: OpenOptions & { readonly path: string },
  member: string | undefined,
  depth: number,
): Binary[] {
  const { path, openMember = refuseThinMember, onWarning } = options;
  const place = member === undefined ? path : `${path}(${member})`;
  return withInput(place, () => {
    const head = source.read(0, Math.min(BINARY_HEAD_BYTES, source.byteLength));
    const container = containerOf(head);
    if (!container) {
      const error = notAnObject(head);
      if (member === undefined) throw error;
      onWarning?.({ code: "member-not-an-object", message: `left out: ${error.message}`, input: place });
      return [];
    }
    if ("open" in container) {
      const object = container.open(source);
      const architecture = architectureOf(object);
      return [
        { path, member, label: object.format === "macho" ? `${place} (${architecture})` : place, architecture, object },
      ];
    }
    if (depth >= MAX_NESTING) {
      throw new FormatError({ code: "limit", message: `archives and universal files nest over ${MAX_NESTING} deep` });
    }
    return [...container.members(source)].flatMap(({ name, source: stored }) => {
      // Only the outermost file has a folder that a thin archive's paths could count from.
      const contents = stored ?? toByteSource((depth === 0 ? openMember : refuseThinMember)(name ?? ""));
      return objectsIn(contents, options, name ?? member, depth + 1);
    });
  });
}

function notAnObject(head: Uint8Array): FormatError {
  const isBitcode = BITCODE_MAGICS.some((magic) => startsWithBytes(head, magic));
  return new FormatError({
    code: "unrecognized",
    message: isBitcode ? "LLVM bitcode, as -flto writes it" : "not an ELF, Mach-O, COFF or WebAssembly binary",
    remedy: "Pass the linked program or library, or its debug file.",
  });
}

function refuseThinMember(name: string): never {
  throw new FormatError({ code: "missing", message: `a thin archive, whose member ${name} is a file of its own` });
}
