import { readHeapYaml } from "@profkit/memprof-format";
import { encodeText } from "@profkit/primitives";

export const HOSTILE = "</script><img src=x onerror=alert(1)><!--";

/**
 * A heap profile from contexts. `stack` is outermost first; a name that ends in `*` is inlined into the one before.
 * `lifetime` and `density` are means, in seconds and in accesses a byte a second.
 */
export function heapYaml(contexts) {
  const records = new Map();
  for (const { stack, bytes, count = 1, lifetime = 0, density = 1 } of contexts) {
    const quoted = (name) => `'${name.replace(/\*$/, "")}'`;
    const frames = stack
      .toReversed()
      .map(
        (name) =>
          `          - { Function: ${quoted(name)}, LineOffset: 1, Column: 2, IsInlineFrame: ${name.endsWith("*")} }`,
      );
    const site = [
      "      - Callstack:",
      ...frames,
      "        MemInfoBlock:",
      `          AllocCount: ${count}`,
      `          TotalSize: ${bytes}`,
      `          TotalLifetime: ${1000 * lifetime * count}`,
      `          TotalLifetimeAccessDensity: ${100 * density * count}`,
    ];
    const owner = quoted(stack.at(-1));
    records.set(owner, [...(records.get(owner) ?? []), ...site]);
  }
  const lines = [...records].flatMap(([owner, sites]) => [`  - GUID: ${owner}`, "    AllocSites:", ...sites]);
  return encodeText(["---", `HeapProfileRecords:${lines.length ? "" : " []"}`, ...lines, "...", ""].join("\n"));
}

export function heapProfile(contexts) {
  return readHeapYaml(heapYaml(contexts));
}

/** Gives a heap profile's functions the places that debug info would, each as `file:line`. */
export function located(profile, places) {
  const source = profile.frames.source.map(({ name }) => {
    const [file, line] = places[name].split(":");
    return { name, file, line: Number(line) };
  });
  return { ...profile, frames: { ...profile.frames, source } };
}

/** 1,000 bytes in 100 allocations: 600 cold, 100 hot. */
export const SERVICE = [
  { stack: ["main", "load", "cache*"], bytes: 600, count: 2, lifetime: 300, density: 0 },
  { stack: ["main", "serve", "buffer"], bytes: 250, count: 10, lifetime: 1, density: 5 },
  { stack: ["main", "load", "buffer"], bytes: 50, count: 8, lifetime: 1, density: 5 },
  { stack: ["main", "serve", HOSTILE], bytes: 100, count: 80, density: 5000 },
];
