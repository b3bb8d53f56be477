export const HOSTILE = "</script><img src=x onerror=alert(1)><!--";

export interface HeapContext {
  /** Outermost first. A name that ends in `*` is inlined into the one before. */
  readonly stack: readonly string[];
  readonly bytes: number | bigint;
  readonly count?: number;
  /** The mean, in seconds. */
  readonly lifetime?: number;
  /** The mean, in accesses a byte a second. */
  readonly density?: number;
}

/** A heap profile as YAML. */
export function heapYaml(contexts: readonly HeapContext[]): Uint8Array {
  const records = new Map<string, string[]>();
  for (const { stack, bytes, count = 1, lifetime = 0, density = 1 } of contexts) {
    const quoted = (name: string): string => `'${name.replace(/\*$/, "")}'`;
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
    const owner = quoted(stack[stack.length - 1]);
    records.set(owner, [...(records.get(owner) ?? []), ...site]);
  }
  const lines = [...records].flatMap(([owner, sites]) => [`  - GUID: ${owner}`, "    AllocSites:", ...sites]);
  return new TextEncoder().encode(
    ["---", `HeapProfileRecords:${lines.length ? "" : " []"}`, ...lines, "...", ""].join("\n"),
  );
}

/** 1,000 bytes in 100 allocations: 600 cold, 100 hot. */
export const SERVICE: readonly HeapContext[] = [
  { stack: ["main", "load", "cache*"], bytes: 600, count: 2, lifetime: 300, density: 0 },
  { stack: ["main", "serve", "buffer"], bytes: 250, count: 10, lifetime: 1, density: 5 },
  { stack: ["main", "load", "buffer"], bytes: 50, count: 8, lifetime: 1, density: 5 },
  { stack: ["main", "serve", HOSTILE], bytes: 100, count: 80, density: 5000 },
];
