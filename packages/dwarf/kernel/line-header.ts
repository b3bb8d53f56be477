import { allocate } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import { Vector } from "@profkit/primitives/kernel/vector";
import { IN_PLACE, NO_CONSTANT, PATHLESS_FILE, ZERO_LINE_RANGE } from "../src/protocol";
import { DW_AT } from "./constants";
import { ENTRY_BYTES, entryAt } from "./entry";
import { Encoding, encodingOf, Form, readForm, readStored, sizeOf, skipValue } from "./forms";
import { addFile, loadLineTable } from "./host";
import { Piece, READER_BYTES, readerAt } from "./reader";
import { stringIn, Unit } from "./unit";

enum DW_LNCT {
  path = 1,
  directory_index = 2,
}

@unmanaged
class Path {
  /** 0 for the entry that tables before DWARF 5 leave out. */
  text: f64;
  directory: u32;
  /** The host's row for a file, once it has one. */
  row: u32;
}

const PATH_BYTES: u32 = 16;
const reader = readerAt(memory.data(READER_BYTES));
const root = entryAt(memory.data(ENTRY_BYTES));
// The content type and the form of each of up to 255 fields.
const fields = memory.data(255 * 8);

/** What a line program needs to run, and the files that it and its unit refer to. */
@unmanaged
export class LineHeader {
  unit: Unit;
  bytes: Piece;
  program: usize;
  instructionLength: u32;
  lineBase: i32;
  lineRange: u32;
  /** 2^16 over `lineRange`, rounded up, with which a product divides a byte exactly. */
  lineRangeInverse: u32;
  opcodeBase: u32;
  /** For each standard opcode from 1 on. */
  operandCounts: usize;
  directories: Vector;
  files: Vector;

  /** The host's row for one of the files, or 0. */
  fileRow(index: u64): u32 {
    if (index >= u64(this.files.byteLength / PATH_BYTES)) return 0;
    const file = changetype<Path>(this.files.start + usize(index) * PATH_BYTES);
    if (file.row !== 0 || file.text === 0) return file.row;
    const isListed = file.directory < u32(this.directories.byteLength) / PATH_BYTES;
    const directory = isListed ? changetype<Path>(this.directories.start + file.directory * PATH_BYTES).text : 0;
    const compilationDirectory = root.moveToRoot(this.unit).text(DW_AT.comp_dir);
    file.row = addFile(this.unit.id, file.text, directory, file.directory === 0, compilationDirectory);
    return file.row;
  }
}

export function lineHeaderOf(splitOrWhole: Unit): LineHeader | null {
  const unit = splitOrWhole.linked;
  if (unit.lineHeader === 0 && root.moveToRoot(unit).constant(DW_AT.stmt_list) !== NO_CONSTANT) {
    const offset = f64(root.value);
    unit.lineHeader = loadLineTable(unit.id, offset, root.text(DW_AT.comp_dir));
  }
  return changetype<LineHeader | null>(unit.lineHeader);
}

/** `bytes` are those of a line table after its version. */
export function readLineHeader(unit: Unit, bytes: Piece, version: u32, offsetSize: u32): LineHeader {
  const header = changetype<LineHeader>(allocate(offsetof<LineHeader>()));
  header.unit = unit;
  header.bytes = bytes;
  // DWARF 5 adds the sizes of an address and a segment.
  reader.open(bytes, 0).skip(version >= 5 ? 2 : 0);
  const start = reader.skip(reader.unsigned(offsetSize));
  header.program = reader.end = reader.position;
  reader.position = start;
  header.instructionLength = reader.byte();
  // The operations in an instruction, and the statement flag.
  reader.skip(version >= 4 ? 2 : 1);
  header.lineBase = i8(reader.byte());
  header.lineRange = reader.byte();
  if (header.lineRange === 0) fail(ZERO_LINE_RANGE, reader.position, 0, 0);
  header.lineRangeInverse = 0xffff / header.lineRange + 1;
  header.opcodeBase = max<u32>(reader.byte(), 1);
  header.operandCounts = reader.skip(header.opcodeBase - 1);
  const encoding = encodingOf(version, unit.addressSize, offsetSize);
  header.directories = version >= 5 ? readDescribedPaths(unit, encoding) : readPlainPaths(false);
  header.files = version >= 5 ? readDescribedPaths(unit, encoding) : readPlainPaths(true);
  bytes.countRead(header.program - bytes.start);
  return header;
}

function addPath(paths: Vector, text: f64, directory: u32): void {
  const path = changetype<Path>(paths.extend(PATH_BYTES));
  path.text = text;
  path.directory = directory;
  path.row = 0;
}

// Before DWARF 5 both tables count from 1.
function readPlainPaths(areFiles: bool): Vector {
  const paths = changetype<Vector>(allocate(offsetof<Vector>()));
  addPath(paths, 0, 0);
  for (let text = reader.skipString(); load<u8>(text) !== 0; text = reader.skipString()) {
    addPath(paths, stringIn(IN_PLACE, text), areFiles ? reader.uleb32() : 0);
    if (!areFiles) continue;
    reader.skipLeb(); // Time of last change.
    reader.skipLeb(); // Size.
  }
  return paths;
}

function readDescribedPaths(unit: Unit, encoding: Encoding): Vector {
  const fieldsEnd = fields + 8 * reader.byte();
  for (let field = fields; field < fieldsEnd; field += 8) {
    store<u32>(field, reader.uleb32());
    store<Form>(field, readForm(reader, encoding), 4);
  }
  const paths = changetype<Vector>(allocate(offsetof<Vector>()));
  for (let left = reader.uleb(); left > 0; left--) {
    let text: f64 = 0;
    let directory: u64 = 0;
    for (let field = fields; field < fieldsEnd; field += 8) {
      const form = load<Form>(field, 4);
      if (load<u32>(field) === DW_LNCT.path) text = unit.readString(reader, form);
      else if (load<u32>(field) === DW_LNCT.directory_index) directory = readStored(reader, form);
      else skipValue(reader, sizeOf(form), encoding);
    }
    if (text === 0) fail(PATHLESS_FILE, reader.position, 0, 0);
    addPath(paths, text, u32(min<u64>(directory, u32.MAX_VALUE)));
  }
  return paths;
}
