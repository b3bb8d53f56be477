import type { FunctionTable, ValueTable } from "./function-table.js";
import type { FunctionLayout } from "./layout.js";
import type { TableKernel } from "./table-kernel.js";

const views = new WeakMap<FunctionTable, TableView>();

/** The view whose `table` this is, if any. */
export function viewBehind(table: FunctionTable): TableView | undefined {
  return views.get(table);
}

/** A table that stays in a kernel. */
export class TableView {
  /** Its columns are views of the kernel's memory, made anew when that has grown. */
  readonly table: FunctionTable;
  private readonly kernel: TableKernel;
  private readonly arena: number;
  private readonly address: number;
  private viewed: { readonly memory: Uint8Array; readonly table: FunctionTable } | undefined;
  private isClosed = false;

  /** `make` gives the table, and may allocate in an arena that lasts until `close`. */
  constructor(kernel: TableKernel, make: (arena: number) => number) {
    this.kernel = kernel;
    this.arena = kernel.exports.newArena();
    this.address = make(this.arena);
    this.table = forwardingTo(() => this.current());
    views.set(this.table, this);
  }

  /** Runs work on the table where it lies. That may empty the columns that were taken before. */
  withTable<Result>(work: (kernel: TableKernel, arena: number, table: number) => Result): Result {
    this.checkOpen();
    return this.kernel.withArena((arena) => work(this.kernel, arena, this.address));
  }

  close(): void {
    if (!this.isClosed) this.kernel.exports.freeArena(this.arena);
    this.isClosed = true;
  }

  private current(): FunctionTable {
    this.checkOpen();
    const memory = this.kernel.instance.bytes;
    if (this.viewed?.memory !== memory) this.viewed = { memory, table: this.kernel.viewTable(this.address) };
    return this.viewed.table;
  }

  private checkOpen(): void {
    if (this.isClosed) throw new Error("a merger's view holds only until the merger is next used");
  }
}

function forwardingTo(current: () => FunctionTable): FunctionTable {
  return {
    get layout(): FunctionLayout {
      return current().layout;
    },
    get counters(): BigUint64Array {
      return current().counters;
    },
    get bitmaps(): Uint8Array {
      return current().bitmaps;
    },
    get values(): ValueTable {
      return current().values;
    },
  };
}
