import type { Views } from "@profkit/coverage";
import { Cursor, decodeText } from "@profkit/primitives";
import { type FileHeader, VIEW_COLUMNS } from "../../src/coverage/site-data.js";
import { SourceText } from "./source-text.js";

/** One view among several. */
export interface ViewRef {
  readonly views: Views;
  readonly index: number;
}

export interface Instantiation {
  /** Its place in {@link FileData.symbols}. */
  readonly name: number;
  readonly line: number;
  readonly count: bigint;
  readonly view?: ViewRef;
}

export interface FileData {
  readonly header: FileHeader;
  readonly text: SourceText;
  readonly symbols: readonly Uint8Array[];
  /** The functions that start at one place. */
  readonly groups: readonly (readonly Instantiation[])[];
  readonly whole: ViewRef;
  /** What a row of some views' expansions expands to. */
  expansionOf(views: Views, row: number): ViewRef;
}

export function readFileData(bytes: Uint8Array): FileData {
  const cursor = new Cursor(bytes);
  const blob = (): Uint8Array => cursor.bytes(cursor.uleb());
  const header: FileHeader = JSON.parse(decodeText(blob()));
  const text = new SourceText(blob(), header.path);
  const [lines, sizes] = [readNumbers(cursor), readNumbers(cursor)];
  const symbols = Array.from({ length: sizes.reduce((sum, size) => sum + size, 0) }, blob);
  const counts = readCounts(cursor);
  const [whole, instantiations, ...macros] = header.decisions.map((decisions) => readViews(cursor, decisions));
  let [nextName, nextView] = [0, 0];
  const groups = Array.from(sizes, (length, group) =>
    Array.from({ length }, () => ({
      line: lines[group],
      count: counts[nextName],
      name: nextName++,
      view: length > 1 && instantiations.length > 0 ? { views: instantiations, index: nextView++ } : undefined,
    })),
  );
  let rowOfPart: Map<number, number> | undefined;
  return {
    header,
    text,
    symbols,
    groups,
    whole: { views: whole, index: 0 },
    expansionOf(views: Views, row: number): ViewRef {
      if (views !== instantiations) return { views: macros[macros.indexOf(views) + 1], index: row };
      // An instantiation's expansions are among the file's.
      rowOfPart ??= new Map(Array.from(whole.expansions.parts, (part, at) => [part, at]));
      return { views: macros[0], index: rowOfPart.get(views.expansions.parts[row]) ?? 0 };
    },
  };
}

function readViews(cursor: Cursor, decisions: FileHeader["decisions"][number]): Views {
  const files = readNumbers(cursor);
  const tables = Object.entries(VIEW_COLUMNS).map(([table, columns]) => [
    table,
    Object.fromEntries(columns.map((name) => [name, /counts$/i.test(name) ? readCounts(cursor) : readNumbers(cursor)])),
  ]);
  return { length: files.length, files, decisions: new Map(decisions), ...Object.fromEntries(tables) };
}

function readNumbers(cursor: Cursor): Uint32Array {
  return new Uint32Array(cursor.uleb()).map(() => cursor.uleb());
}

function readCounts(cursor: Cursor): BigUint64Array {
  return new BigUint64Array(cursor.uleb()).map(() => cursor.uleb64());
}
