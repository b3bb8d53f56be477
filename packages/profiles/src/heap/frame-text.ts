import { demangle } from "@profkit/binary/demangle";
import type { HeapFrame } from "@profkit/memprof-format";
import type { NamedFunction } from "../job/names.js";

/** A frame's demangled name or, if it has none, its GUID. */
export function frameName({ name, guid }: HeapFrame): string {
  return name === undefined ? `0x${guid.toString(16).padStart(16, "0")}` : demangle(name);
}

/** `file:line:column` or, where the file is not known, `+lines:column` from the function's start. */
export function framePlace({ file, line, lineOffset, column }: HeapFrame): string {
  if (file !== undefined) return `${withoutDots(file)}:${line}:${column}`;
  const offset = lineOffset | 0;
  return `${offset < 0 ? "" : "+"}${offset}:${column}`;
}

export function namedFrame(frame: HeapFrame): NamedFunction {
  const demangled = frameName(frame);
  return { name: frame.name ?? demangled, demangled, place: framePlace(frame) };
}

/** A path without its `.`, its doubled slashes, and the `..` that follow a folder. */
function withoutDots(path: string): string {
  const root = path.startsWith("/") ? "/" : "";
  const kept: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && (kept.length > 0 ? kept.at(-1) !== ".." : root)) kept.pop();
    else if (part !== "." && part !== "") kept.push(part);
  }
  return root + kept.join("/") || ".";
}
