import type { Cursor } from "@profkit/primitives";
import { readPc } from "./encoding.js";
import type { LineHeader } from "./line-header.js";

const DW_LNS = {
  extended: 0,
  copy: 1,
  advance_pc: 2,
  advance_line: 3,
  set_file: 4,
  set_column: 5,
  const_add_pc: 8,
  fixed_advance_pc: 9,
} as const;
const DW_LNE = { end_sequence: 1, set_address: 2, set_discriminator: 4 } as const;

/** Runs a line program one row at a time. The registers and the program's position are its whole state. */
export class LineMachine {
  pc = 0;
  file = 1;
  line = 1;
  column = 0;
  discriminator = 0;
  /** Whether the row only marks where its sequence's code ends. */
  endsSequence = false;
  private readonly header: LineHeader;

  constructor(header: LineHeader) {
    this.header = header;
  }

  /** Runs to the next row. Returns false at the program's end. */
  nextRow(): boolean {
    const { program, instructionLength, lineBase, lineRange, operandCounts } = this.header;
    const { data } = program;
    if (this.endsSequence) this.reset();
    this.discriminator = 0;
    while (program.position < data.length) {
      const opcode = data[program.position++];
      const special = opcode - operandCounts.length - 1;
      if (special >= 0) {
        this.pc += instructionLength * ((special / lineRange) | 0);
        this.line += lineBase + (special % lineRange);
        return true;
      }
      if (opcode === DW_LNS.extended) this.runExtended(program);
      else this.runStandard(opcode, program);
      if (opcode === DW_LNS.copy || this.endsSequence) return true;
    }
    return false;
  }

  private runStandard(opcode: number, program: Cursor): void {
    const { instructionLength, lineRange, operandCounts } = this.header;
    switch (opcode) {
      case DW_LNS.advance_pc:
        this.pc += instructionLength * program.uleb();
        break;
      case DW_LNS.advance_line:
        this.line += readLineAdvance(program);
        break;
      case DW_LNS.set_file:
        this.file = program.uleb();
        break;
      case DW_LNS.set_column:
        this.column = program.uleb();
        break;
      case DW_LNS.const_add_pc:
        this.pc += instructionLength * (((254 - operandCounts.length) / lineRange) | 0);
        break;
      case DW_LNS.fixed_advance_pc:
        this.pc += program.u16();
        break;
      default:
        for (let operands = operandCounts[opcode - 1]; operands > 0; operands--) while (program.u8() >= 0x80);
    }
  }

  private runExtended(program: Cursor): void {
    const byteLength = program.uleb();
    if (byteLength === 0) return;
    program.need(byteLength, "a line table's instruction");
    const end = program.position + byteLength;
    const opcode = program.u8();
    if (opcode === DW_LNE.end_sequence) this.endsSequence = true;
    else if (opcode === DW_LNE.set_address) this.pc = readPc(program, byteLength - 1);
    else if (opcode === DW_LNE.set_discriminator) this.discriminator = program.uleb();
    program.position = end;
  }

  private reset(): void {
    this.pc = this.column = 0;
    this.file = this.line = 1;
    this.endsSequence = false;
  }
}

// Lines have 32 bits, so the sum may wrap. `Cursor.sleb` would make a bigint for any advance beyond 63.
function readLineAdvance(program: Cursor): number {
  let value = 0;
  let shift = 0;
  for (let byte = 0x80; byte >= 0x80; shift += 7) {
    byte = program.u8();
    if (shift < 32) value |= (byte & 0x7f) << shift;
  }
  return shift < 32 ? (value << (32 - shift)) >> (32 - shift) : value;
}
