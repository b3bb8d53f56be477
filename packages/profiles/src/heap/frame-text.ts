import { demangle } from "@profkit/binary/demangle";
import type { AllocationSite, HeapFrame } from "@profkit/memprof-format";
import type { NamedFunction } from "../job/names.js";

/** A frame's demangled name or, if it has none, its GUID. */
export function frameName({ name, guid }: HeapFrame): string {
  return name === undefined ? `0x${guid.toString(16).padStart(16, "0")}` : demangle(name);
}

/** `file:line:column` or, where the file is not known, `+lines:column` from the function's start, or the library. */
export function framePlace({ file, line, lineOffset, column, library }: HeapFrame): string {
  if (library !== undefined) return library;
  if (file !== undefined) return `${withoutDots(file)}:${line}:${column}`;
  const offset = lineOffset | 0;
  return `${offset < 0 ? "" : "+"}${offset}:${column}`;
}

/** The place of a site's innermost frame. A line that allocates in several columns is given without one. */
export function sitePlace({ frames: [frame], instances = [] }: AllocationSite): string {
  if (!frame) return "";
  const hasOneColumn = instances.every(({ frames }) => frames[0].column === frame.column);
  return hasOneColumn ? framePlace(frame) : framePlace(frame).replace(/:\d+$/, "");
}

/** What stays of a function when its parameters, its template arguments or the suffixes of its symbol change. */
export function looseName(frame: HeapFrame): string | undefined {
  if (frame.libraryOffset !== undefined) return frame.library;
  let name = frame.name && frameName(frame).replace(/::h[\da-f]{16}$|\.llvm\.\d+/, "");
  for (let longer = ""; name && name !== longer; name = name.replace(/<[^<>]*>|\([^()]*\)/g, "")) longer = name;
  return name?.replace(/( const| &&?)+$/, "").replace(/^.* /, "");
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
