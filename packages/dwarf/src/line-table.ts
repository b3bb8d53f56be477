import { isDiscarded } from "./encoding.js";
import type { LineHeader } from "./line-header.js";
import { LineMachine } from "./line-machine.js";
import { lastAtMost, RangeIndex } from "./range-index.js";

/** A place in the source. A line or column of 0, and an empty file, are unknown. */
export interface SourceLocation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly discriminator: number;
}

const ROWS_A_CHECKPOINT = 32;
const CELLS_A_CHECKPOINT = 5;

/** Finds rows of a line program. It keeps the machine's state at a few of them, and replays from the nearest. */
export class LineTable {
  private readonly header: LineHeader;
  private readonly machine: LineMachine;
  private readonly checkpointPcs: number[] = [];
  /** Position, file, line, column and discriminator. */
  private readonly checkpointCells: number[] = [];
  /** Sequence `i` has the checkpoints from `firstCheckpoints[i]` up to `firstCheckpoints[i + 1]`. */
  private readonly firstCheckpoints = [0];
  private readonly sequences = new RangeIndex();

  constructor(header: LineHeader, addressSize: number, hasCodeAtZero: boolean) {
    this.header = header;
    this.machine = new LineMachine(header);
    header.program.seek(0);
    while (this.machine.nextRow()) {
      const start = this.machine.pc;
      this.runSequence();
      const sequence = this.firstCheckpoints.push(this.checkpointPcs.length) - 2;
      if (!isDiscarded(start, addressSize, hasCodeAtZero)) this.sequences.add(start, this.machine.pc, sequence);
    }
  }

  locate(pc: number): SourceLocation | undefined {
    const sequence = this.sequences.find(pc);
    if (sequence < 0) return undefined;
    const { machine, firstCheckpoints } = this;
    const first = firstCheckpoints[sequence];
    this.restore(Math.max(first, lastAtMost(this.checkpointPcs, first, firstCheckpoints[sequence + 1], pc)));
    for (;;) {
      const { file, line, column, discriminator } = machine;
      if (!machine.nextRow() || machine.endsSequence || machine.pc > pc) {
        return { file: this.header.file(file)?.path ?? "", line: line >>> 0, column, discriminator };
      }
    }
  }

  private runSequence(): void {
    const { machine } = this;
    for (let row = 0; !machine.endsSequence; row++) {
      if (row % ROWS_A_CHECKPOINT === 0) this.save();
      if (!machine.nextRow()) throw this.header.program.error("truncated", "truncated: a line sequence has no end");
    }
  }

  private save(): void {
    const { pc, file, line, column, discriminator } = this.machine;
    this.checkpointPcs.push(pc);
    this.checkpointCells.push(this.header.program.position, file, line, column, discriminator);
  }

  private restore(checkpoint: number): void {
    const { machine, checkpointCells: cells } = this;
    const at = CELLS_A_CHECKPOINT * checkpoint;
    this.header.program.position = cells[at];
    machine.pc = this.checkpointPcs[checkpoint];
    machine.file = cells[at + 1];
    machine.line = cells[at + 2];
    machine.column = cells[at + 3];
    machine.discriminator = cells[at + 4];
    machine.endsSequence = false;
  }
}
