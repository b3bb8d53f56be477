import type { Cursor } from "@profkit/primitives";
import { isDiscarded, readPc } from "./encoding.js";
import type { LineHeader } from "./line-header.js";
import { lastAtMost, RangeIndex } from "./range-index.js";

/** A place in the source. A line or column of 0, and an empty file, are unknown. */
export interface SourceLocation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly discriminator: number;
}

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
const CELLS_A_ROW = 4;

/** The rows of one line program, as columns. */
export class LineTable {
  private readonly header: LineHeader;
  private readonly hasCodeAtZero: boolean;
  private pcs = new Float64Array(256);
  /** File, line, column and discriminator. */
  private cells = new Uint32Array(256 * CELLS_A_ROW);
  private rowCount = 0;
  /** Sequence `i` has the rows from `firstRows[i]` up to `firstRows[i + 1]`. */
  private readonly firstRows = [0];
  private readonly sequences = new RangeIndex();
  // The registers of the state machine.
  private pc = 0;
  private file = 1;
  private line = 1;
  private column = 0;
  private discriminator = 0;
  private discarded = false;

  constructor(header: LineHeader, hasCodeAtZero: boolean) {
    this.header = header;
    this.hasCodeAtZero = hasCodeAtZero;
    this.run(header.program.seek(0));
  }

  locate(pc: number): SourceLocation | undefined {
    const sequence = this.sequences.find(pc);
    if (sequence < 0) return undefined;
    const { cells, firstRows } = this;
    const first = firstRows[sequence];
    const at = CELLS_A_ROW * Math.max(first, lastAtMost(this.pcs, first, firstRows[sequence + 1], pc));
    const file = this.header.file(cells[at])?.path ?? "";
    return { file, line: cells[at + 1], column: cells[at + 2], discriminator: cells[at + 3] };
  }

  private run(program: Cursor): void {
    const { instructionLength, lineBase, lineRange, operandCounts } = this.header;
    const { data } = program;
    while (program.position < data.length) {
      const opcode = data[program.position++];
      const special = opcode - operandCounts.length - 1;
      if (special < 0) {
        this.runStandard(opcode, program);
      } else {
        this.pc += instructionLength * ((special / lineRange) | 0);
        this.line += lineBase + (special % lineRange);
        this.addRow();
      }
    }
  }

  private runStandard(opcode: number, program: Cursor): void {
    const { instructionLength, lineRange, operandCounts } = this.header;
    switch (opcode) {
      case DW_LNS.extended:
        this.runExtended(program);
        break;
      case DW_LNS.copy:
        this.addRow();
        break;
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
        for (let operands = operandCounts[opcode - 1]; operands > 0; operands--) program.uleb64();
    }
  }

  private runExtended(program: Cursor): void {
    const byteLength = program.uleb();
    if (byteLength === 0) return;
    program.need(byteLength, "a line table's instruction");
    const end = program.position + byteLength;
    const opcode = program.u8();
    if (opcode === DW_LNE.end_sequence) {
      this.endSequence();
    } else if (opcode === DW_LNE.set_address) {
      this.pc = readPc(program, byteLength - 1);
      this.discarded = isDiscarded(this.pc, byteLength - 1, this.hasCodeAtZero);
    } else if (opcode === DW_LNE.set_discriminator) {
      this.discriminator = program.uleb();
    }
    program.position = end;
  }

  private addRow(): void {
    if (!this.discarded) {
      if (this.rowCount === this.pcs.length) this.grow();
      const { cells } = this;
      const at = CELLS_A_ROW * this.rowCount;
      cells[at] = this.file;
      cells[at + 1] = this.line;
      cells[at + 2] = this.column;
      cells[at + 3] = this.discriminator;
      this.pcs[this.rowCount++] = this.pc;
    }
    this.discriminator = 0;
  }

  private endSequence(): void {
    const sequence = this.firstRows.length - 1;
    const first = this.firstRows[sequence];
    if (first < this.rowCount) {
      this.sequences.add(this.pcs[first], this.pc, sequence);
      this.firstRows.push(this.rowCount);
    }
    this.pc = this.column = this.discriminator = 0;
    this.file = this.line = 1;
    this.discarded = false;
  }

  private grow(): void {
    const { pcs, cells } = this;
    this.pcs = new Float64Array(2 * pcs.length);
    this.pcs.set(pcs);
    this.cells = new Uint32Array(2 * cells.length);
    this.cells.set(cells);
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
