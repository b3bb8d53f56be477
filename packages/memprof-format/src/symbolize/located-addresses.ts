import type { DwarfFunction, Locations } from "@profkit/dwarf";
import { halvesOf, U64Index } from "@profkit/primitives";
import { enlarged, joinedWide } from "../model/enlarged.js";

const ADDRESSES_A_STEP = 16_384;
const NO_ROW = 0xffff_ffff;

/** What the DWARF says of each address of one binary. Runs of a program share most, so each is looked up once. */
export class LocatedAddresses {
  functions: readonly DwarfFunction[] = [];
  files: readonly string[] = [];
  /** The columns `parent`, `function`, `callFile`, `callLine` and `callColumn` of all scopes so far. */
  scopes: Uint32Array[] = Array.from({ length: 5 }, () => new Uint32Array());
  /** The columns `scope`, `file`, `line` and `column` of all addresses so far. */
  private places: Uint32Array[] = Array.from({ length: 4 }, () => new Uint32Array());
  private addresses = new BigUint64Array();
  private readonly rows = new U64Index();
  private readonly locate: (addresses: BigUint64Array) => Locations;

  constructor(locate: (addresses: BigUint64Array) => Locations) {
    this.locate = locate;
  }

  /** The four columns of `places` for some distinct addresses. */
  placesOf(addresses: BigUint64Array, onProgress: (done: number) => void): Uint32Array[] {
    // The first profile needs no index, and is often the only one.
    const isFirst = this.addresses.length === 0;
    const unknown = isFirst ? addresses : this.unknownAmong(addresses);
    for (let first = 0; first < unknown.length; first += ADDRESSES_A_STEP) {
      onProgress(first);
      this.learn(unknown.subarray(first, first + ADDRESSES_A_STEP));
    }
    if (isFirst) return this.places;
    const rows = this.rowsOf(addresses);
    return this.places.map((column) => rows.map((row) => column[row]));
  }

  private unknownAmong(addresses: BigUint64Array): BigUint64Array {
    const rows = this.rowsOf(addresses);
    return addresses.filter((_, index) => rows[index] === NO_ROW);
  }

  private rowsOf(addresses: BigUint64Array): Uint32Array {
    const { rows } = this;
    const [known, wanted] = [halvesOf(this.addresses), halvesOf(addresses)];
    for (let row = rows.size; row < this.addresses.length; row++) rows.add(known[2 * row], known[2 * row + 1], row);
    return new Uint32Array(addresses.length).map((_, index) => rows.get(wanted[2 * index], wanted[2 * index + 1]));
  }

  private learn(addresses: BigUint64Array): void {
    const { scope, file, line, column, scopes, functions, files } = this.locate(addresses);
    const firstScope = this.scopes[0].length;
    const renumbered = (rows: Int32Array): Int32Array =>
      firstScope === 0 ? rows : rows.map((row) => (row < 0 ? row : firstScope + row));
    this.places = joined(this.places, [renumbered(scope), file, line, column]);
    this.scopes = joined(this.scopes, [
      renumbered(scopes.parent),
      scopes.function,
      scopes.callFile,
      scopes.callLine,
      scopes.callColumn,
    ]);
    this.addresses = joinedWide(this.addresses, addresses);
    this.functions = functions;
    this.files = files;
  }
}

function joined(columns: readonly Uint32Array[], added: readonly (Uint32Array | Int32Array)[]): Uint32Array[] {
  return columns.map((column, index) => {
    const longer = enlarged(column, column.length + added[index].length);
    longer.set(added[index], column.length);
    return longer;
  });
}
