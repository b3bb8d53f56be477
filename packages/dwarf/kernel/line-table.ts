import { allocate } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import { Vector } from "@profkit/primitives/kernel/vector";
import { UNENDED_SEQUENCE } from "../src/protocol";
import { LineHeader } from "./line-header";
import { addRange, countUpTo, indexPendingRanges, pendingRanges, RangeIndex } from "./range-index";
import { READER_BYTES, readerAt } from "./reader";

enum DW_LNS {
  extended = 0,
  copy = 1,
  advance_pc = 2,
  advance_line = 3,
  set_file = 4,
  set_column = 5,
  const_add_pc = 8,
  fixed_advance_pc = 9,
}

enum DW_LNE {
  end_sequence = 1,
  set_address = 2,
  set_discriminator = 4,
}

/** The registers of a line program. With its position, they are its whole state. */
@unmanaged
export class LineRow {
  pc: u64;
  file: u32;
  line: u32;
  column: u32;
  discriminator: u32;
  position: usize;
  /** Whether the row only marks where its sequence's code ends. */
  endsSequence: bool;
}

const ROW_BYTES: u32 = 32;
const ROWS_A_CHECKPOINT = 16;
const program = readerAt(memory.data(READER_BYTES));
const machine = changetype<LineRow>(memory.data(ROW_BYTES));
const found = changetype<LineRow>(memory.data(ROW_BYTES));

/** Finds rows of a line program. It keeps the machine's state at a few of them, and replays from the nearest. */
@unmanaged
export class LineTable {
  header: LineHeader;
  checkpoints: Vector;
  /** A sequence's value holds its first checkpoint and, in the upper half, how many it has. */
  sequences: RangeIndex;
  /** The last answer holds up to this address. */
  sameUntil: u64;

  /** The result lasts until the next call. */
  locate(pc: u64): LineRow | null {
    const sequence = this.sequences.find(pc);
    this.sameUntil = this.sequences.sameUntil;
    if (sequence === 0) return null;
    const first = this.checkpoints.start + usize(sequence) * ROW_BYTES;
    const passed = max<u32>(countUpTo(first, ROW_BYTES, u32(sequence >> 32), pc), 1);
    copyRow(changetype<LineRow>(first + (passed - 1) * ROW_BYTES), machine);
    program.open(this.header.bytes, 0).position = machine.position;
    do copyRow(machine, found);
    while (nextRow(this.header) && !machine.endsSequence && machine.pc <= pc);
    if (machine.pc > pc) this.sameUntil = min(this.sameUntil, machine.pc);
    return found;
  }
}

export function lineTableOf(header: LineHeader): LineTable {
  if (header.bytes.lineTable !== 0) return changetype<LineTable>(header.bytes.lineTable);
  const table = changetype<LineTable>(allocate(offsetof<LineTable>()));
  table.header = header;
  table.checkpoints = changetype<Vector>(allocate(offsetof<Vector>()));
  table.checkpoints.reserve((header.bytes.end - header.program) / 2);
  pendingRanges.byteLength = 0;
  program.open(header.bytes, 0).position = header.program;
  for (startSequence(); nextRow(header); startSequence()) runSequence(table);
  table.sequences = indexPendingRanges();
  header.bytes.lineTable = changetype<usize>(table);
  return table;
}

function runSequence(table: LineTable): void {
  const checkpoints = table.checkpoints;
  const start = machine.pc;
  const first = checkpoints.byteLength / ROW_BYTES;
  for (let row = 0; !machine.endsSequence; row++) {
    if (row % ROWS_A_CHECKPOINT === 0) {
      machine.position = program.position;
      copyRow(machine, changetype<LineRow>(checkpoints.extend(ROW_BYTES)));
    }
    if (!nextRow(table.header)) fail(UNENDED_SEQUENCE, program.position, 0, 0);
  }
  const count = checkpoints.byteLength / ROW_BYTES - first;
  if (!table.header.unit.isDiscarded(start)) addRange(start, machine.pc, u64(first) | (u64(count) << 32));
}

function copyRow(from: LineRow, to: LineRow): void {
  v128.store(changetype<usize>(to), v128.load(changetype<usize>(from)));
  v128.store(changetype<usize>(to), v128.load(changetype<usize>(from), 16), 16);
}

function startSequence(): void {
  machine.pc = machine.column = 0;
  machine.file = machine.line = 1;
  machine.endsSequence = false;
}

/** Runs to the next row. Returns false at the program's end. */
function nextRow(header: LineHeader): bool {
  machine.discriminator = 0;
  while (program.position < program.end) {
    const opcode = u32(load<u8>(program.position++));
    if (opcode >= header.opcodeBase) {
      const special = opcode - header.opcodeBase;
      const advance = (special * header.lineRangeInverse) >> 16;
      machine.pc += header.instructionLength * advance;
      machine.line += header.lineBase + special - advance * header.lineRange;
      return true;
    }
    if (opcode === DW_LNS.extended) runExtended();
    else if (!runShort(opcode)) runStandard(opcode, header);
    if (opcode === DW_LNS.copy || machine.endsSequence) return true;
  }
  return false;
}

// Most standard opcodes set the column or the file, or move the line, by an operand of one or two bytes.
function runShort(opcode: u32): bool {
  const bytes = u32(load<u16>(program.position));
  const isLong = (bytes >> 7) & 1;
  if ((bytes & 0x8080) === 0x8080 || program.end - program.position <= isLong) return false;
  const operand = (bytes & 0x7f) | ((bytes >> 1) & 0x3f80 & -isLong);
  const unusedBits = 25 - 7 * isLong;
  if (opcode === DW_LNS.set_column) machine.column = operand;
  else if (opcode === DW_LNS.advance_line) machine.line += i32(operand << unusedBits) >> unusedBits;
  else if (opcode === DW_LNS.set_file) machine.file = operand;
  else return false;
  program.position += 1 + isLong;
  return true;
}

function runStandard(opcode: u32, header: LineHeader): void {
  switch (opcode) {
    case DW_LNS.advance_pc:
      machine.pc += program.uleb() * header.instructionLength;
      break;
    case DW_LNS.advance_line:
      machine.line += u32(program.sleb());
      break;
    case DW_LNS.set_file:
      machine.file = program.uleb32();
      break;
    case DW_LNS.set_column:
      machine.column = program.uleb32();
      break;
    case DW_LNS.const_add_pc:
      machine.pc += header.instructionLength * ((255 - header.opcodeBase) / header.lineRange);
      break;
    case DW_LNS.fixed_advance_pc:
      machine.pc += program.unsigned(2);
      break;
    default:
      for (let operands = load<u8>(header.operandCounts + opcode - 1); operands > 0; operands--) program.skipLeb();
  }
}

function runExtended(): void {
  const byteLength = program.uleb();
  if (byteLength === 0) return;
  const start = program.skip(byteLength);
  const end = program.position;
  program.position = start;
  const opcode = program.byte();
  if (opcode === DW_LNE.end_sequence) machine.endsSequence = true;
  else if (opcode === DW_LNE.set_address) machine.pc = program.unsigned(u32(byteLength) - 1);
  else if (opcode === DW_LNE.set_discriminator) machine.discriminator = program.uleb32();
  program.position = end;
}
