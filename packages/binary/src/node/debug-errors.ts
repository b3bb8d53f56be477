import type { DebugLink } from "@profkit/elf-sections";
import { FormatError } from "@profkit/primitives";
import { type Binary, buildIdOf } from "../binary.js";

const REMEDIES: Partial<Record<Binary["object"]["format"], string>> = {
  macho: "Compile with -g and run dsymutil on the binary, or pass its dSYM bundle.",
  coff: "Compile with -gdwarf and link with /debug:dwarf. A PDB cannot be read.",
};

export function staleDebugFile(binary: Binary, stale: Binary): FormatError {
  const evidence = binary.object.buildId
    ? `its build id is ${buildIdOf(stale) ?? "absent"}, not ${buildIdOf(binary)}`
    : "its checksum is not the one that the binary gives";
  return new FormatError({
    code: "mismatch",
    input: binary.path,
    message: `the debug file ${stale.path} is from another build: ${evidence}`,
    remedy: "Use the debug file that was made from this binary.",
  });
}

export function noDebugInfo({ path, object }: Binary, link: DebugLink | undefined): FormatError {
  if (link) {
    return new FormatError({
      code: "missing",
      input: path,
      message: `its debug file, ${link.fileName}, was not found`,
      remedy: "Put that file beside the binary, or pass it in place of the binary.",
    });
  }
  return new FormatError({
    code: "missing",
    input: path,
    message: "has no debug info",
    remedy:
      REMEDIES[object.format] ?? "Compile with -g, and pass the binary as it was before stripping, or its debug file.",
  });
}

export function notLinked({ path }: Binary): FormatError {
  return new FormatError({
    code: "unsupported",
    input: path,
    message: "an object file, whose addresses are not final",
    remedy: "Pass the linked program or library.",
  });
}
