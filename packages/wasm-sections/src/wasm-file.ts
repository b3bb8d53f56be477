import {
  type AnyObjectFile,
  type ByteSource,
  type ObjectSegment,
  type ObjectSymbols,
  SymbolColumns,
  toByteSource,
} from "@profkit/primitives";
import { readImports } from "./imports.js";
import { functionNames } from "./names.js";
import { cursorOver, readSections, readVector, type WasmSection } from "./sections.js";
import { readSegments } from "./segments.js";

/** An open WebAssembly module or object. */
export interface WasmFile extends AnyObjectFile {
  readonly format: "wasm";
  readonly type: "relocatable" | "executable" | "shared";
  readonly architecture: "wasm32" | "wasm64";
  /** The module's sections, and then the segments of its data section. */
  readonly sections: readonly WasmSection[];
  section(name: string): WasmSection | undefined;
  /** Reads the named functions. An address is an offset in `CODE`. Nothing is cached. */
  symbols(): ObjectSymbols;
}

/** Opens a linked module or an object. A source must stay open while the result is in use. */
export function openWasm(input: Uint8Array | ByteSource): WasmFile {
  const source = toByteSource(input);
  const topLevel = readSections(source);
  const segments = readSegments(source, topLevel);
  const sections = [...topLevel, ...segments];
  const { functionCount, memory64 } = readImports(topLevel);
  const has = (name: string): boolean => topLevel.some((each) => each.name === name);
  const buildId = cursorOver(topLevel, "build_id");
  return {
    format: "wasm",
    type: has("linking") ? "relocatable" : has("dylink.0") ? "shared" : "executable",
    architecture: memory64 ? "wasm64" : "wasm32",
    littleEndian: true,
    pointerSize: memory64 ? 8 : 4,
    buildId: buildId && readVector(buildId),
    sections,
    segments: segments.map(loadedRange),
    section: (name: string): WasmSection | undefined => sections.find((each) => each.name === name),
    symbols: (): ObjectSymbols => readFunctions(topLevel, functionCount),
  };
}

function loadedRange({ address, fileOffset, byteLength }: WasmSection): ObjectSegment {
  return { address, memorySize: BigInt(byteLength), fileOffset, fileSize: byteLength, executable: false };
}

function readFunctions(sections: readonly WasmSection[], importCount: number): ObjectSymbols {
  const bodies: number[] = [];
  const code = cursorOver(sections, "CODE");
  for (let left = code?.uleb() ?? 0; code && left > 0; left--) {
    bodies.push(code.position);
    code.skip(code.uleb(), "a function");
  }
  const codeNumber = 1 + sections.findIndex(({ kind, name }) => kind === "standard" && name === "CODE");
  const names = functionNames(sections);
  const symbols = new SymbolColumns(names.length, (row) => names[row][1]);
  symbols.type.fill(SymbolColumns.FUNCTION);
  names.forEach(([index], row) => {
    const body = bodies[index - importCount];
    if (body === undefined) return;
    symbols.address[row] = BigInt(body);
    symbols.section[row] = codeNumber;
  });
  return symbols;
}
