import { normalize } from "node:path/posix";
import type { HeapFrame } from "@profkit/memprof-format";
import { demangle } from "../demangle.js";

/** A frame's demangled name or, if it has none, its GUID. */
export function frameName({ name, guid }: HeapFrame): string {
  return name === undefined ? `0x${guid.toString(16).padStart(16, "0")}` : demangle(name);
}

/** `file:line:column` or, where the file is not known, `+lines:column` from the function's start. */
export function framePlace({ file, line, lineOffset, column }: HeapFrame): string {
  if (file !== undefined) return `${normalize(file)}:${line}:${column}`;
  const offset = lineOffset | 0;
  return `${offset < 0 ? "" : "+"}${offset}:${column}`;
}
