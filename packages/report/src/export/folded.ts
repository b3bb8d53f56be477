import { type HeapProfile, listContexts } from "@profkit/memprof-format";
import { frameSymbol, NameTable } from "../names.js";
import { type HeapExportOptions, MEASURES } from "./options.js";

/** `main;parse;grow 4096` for each distinct stack of names, as flamegraph.pl, inferno and speedscope read them. */
export function* foldedStackLines(profile: HeapProfile, options: HeapExportOptions = {}): Generator<string> {
  const { frames, stacks, contexts } = profile;
  const symbols = new NameTable();
  const symbolOfFrame = Array.from(frames.guid, (_, row) => symbols.add(frameSymbol(frames, row)));
  // The format has no escapes. A semicolon, as in Rust's `[u8; 4]`, would end the frame.
  const names = symbols.finish(options).demangled.map((name) => name.replaceAll(";", ","));
  const weights = new Map<string, { path: number[]; weight: bigint }>();
  for (const { row, totals } of listContexts(profile, options)) {
    const path: number[] = [];
    for (let stack = contexts.stack[row]; stack !== 0; stack = stacks.caller[stack]) {
      path.push(symbolOfFrame[stacks.frame[stack]]);
    }
    const key = path.reverse().join();
    const weight = totals[MEASURES[options.measure ?? "bytes"].total] + (weights.get(key)?.weight ?? 0n);
    if (weight > 0n) weights.set(key, { path, weight });
  }
  for (const { path, weight } of weights.values()) {
    yield `${path.map((symbol) => names[symbol]).join(";") || "(no stack)"} ${weight}`;
  }
}
