import { type Cursor, decodeText } from "@profkit/primitives";
import type { SourceFile } from "./die-reader.js";
import { readInitialLength, readUnsigned, readVersion } from "./encoding.js";
import { type Form, Forms, readStoredNumber } from "./forms.js";
import type { Unit } from "./unit.js";

/** What a line program needs to run, and the files that it and its unit refer to. */
export interface LineHeader {
  readonly instructionLength: number;
  readonly lineBase: number;
  readonly lineRange: number;
  /** For each standard opcode from 1 on. */
  readonly operandCounts: Uint8Array;
  readonly program: Cursor;
  file(index: number): SourceFile | undefined;
}

interface PathEntry {
  readonly path: Uint8Array;
  readonly directory: number;
}

interface PathTables {
  readonly directories: readonly (PathEntry | undefined)[];
  readonly files: readonly (PathEntry | undefined)[];
}

const DW_LNCT = { path: 1, directory_index: 2 };
const ABSOLUTE = /^(\/|\\\\|[A-Za-z]:[\\/])/;

export function readLineHeader(section: Cursor, unit: Unit, compilationDirectory: string): LineHeader {
  const { byteLength, offsetSize } = readInitialLength(section);
  const table = section.child(byteLength, "a line table");
  const version = readVersion(table);
  if (version >= 5) table.skip(2, "the address and segment sizes");
  const header = table.child(readUnsigned(table, offsetSize), "a line table's header");
  const instructionLength = header.u8();
  header.skip(version >= 4 ? 2 : 1, "the operations an instruction and the statement flag");
  const lineBase = header.i8();
  const lineRange = header.u8();
  if (lineRange === 0) throw header.error("malformed", "a line table's line range is 0");
  const operandCounts = header.bytes(Math.max(header.u8() - 1, 0), "the opcode lengths");
  const forms = Forms.of({ version, offsetSize, addressSize: unit.header.addressSize });
  const tables =
    version >= 5
      ? { directories: readDescribedPaths(header, forms, unit), files: readDescribedPaths(header, forms, unit) }
      : readPlainPaths(header);
  const known: SourceFile[] = [];
  const file = (index: number): SourceFile | undefined => {
    const entry = tables.files[index];
    if (entry) known[index] ??= resolveFile(entry, tables, compilationDirectory);
    return known[index];
  };
  return { instructionLength, lineBase, lineRange, operandCounts, program: table.child(table.remaining), file };
}

// Before DWARF 5 both tables count from 1.
function readPlainPaths(header: Cursor): PathTables {
  const directories: (PathEntry | undefined)[] = [undefined];
  for (let path = header.cString(); path.length > 0; path = header.cString()) directories.push({ path, directory: 0 });
  const files: (PathEntry | undefined)[] = [undefined];
  for (let path = header.cString(); path.length > 0; path = header.cString()) {
    files.push({ path, directory: header.uleb() });
    header.uleb64(); // Time of last change.
    header.uleb64(); // Size.
  }
  return { directories, files };
}

function readDescribedPaths(header: Cursor, forms: Forms, unit: Unit): PathEntry[] {
  const fields = Array.from({ length: header.u8() }, (): [number, Form] => [header.uleb(), forms.read(header)]);
  const count = header.uleb();
  header.need(count, "a line table's paths");
  return Array.from({ length: count }, (): PathEntry => {
    let path: Uint8Array | undefined;
    let directory = 0;
    for (const [content, form] of fields) {
      if (content === DW_LNCT.path) path = unit.readString(header, form);
      else if (content === DW_LNCT.directory_index) directory = readStoredNumber(header, form);
      else forms.skip(header, form.size);
    }
    if (!path) throw header.error("malformed", "a line table's file or directory has no path");
    return { path, directory };
  });
}

// Directory 0 is the compilation directory, which DWARF 5 repeats in the table.
function resolveFile(file: PathEntry, { directories }: PathTables, compilationDirectory: string): SourceFile {
  const name = decodeText(file.path);
  const entry = directories[file.directory];
  const directory = entry && decodeText(entry.path);
  if (file.directory === 0) return { path: joinPath(directory ?? compilationDirectory, name), relativePath: name };
  const relativePath = joinPath(directory ?? "", name);
  return { path: joinPath(compilationDirectory, relativePath), relativePath };
}

function joinPath(directory: string, path: string): string {
  if (directory === "" || ABSOLUTE.test(path)) return path;
  return directory.endsWith("/") ? directory + path : `${directory}/${path}`;
}
