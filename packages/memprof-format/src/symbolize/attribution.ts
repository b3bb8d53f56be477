/** Allocations whose call could not be placed in the source, for one reason and one binary. */
export interface AttributionGap {
  /**
   * `no-binary`: the call is in a binary that was not given. `no-debug-info`: no DWARF function covers it. `unmapped`:
   * it is in no binary that the profile lists. `no-stack`: the runtime recorded no caller.
   */
  readonly reason: "no-binary" | "no-debug-info" | "unmapped" | "no-stack";
  /** The binary's name if it was given, or else its build id in hex, if it has one. */
  readonly binary: string | undefined;
  /** `lost`: no frame of the stack could be placed. `moved`: the nearest caller that could stands in for the call. */
  readonly fate: "lost" | "moved";
  readonly allocations: bigint;
  readonly bytes: bigint;
}

/** How much of some raw profiles could be placed in the source. */
export interface Attribution {
  /** All that the raw profiles hold, lost allocations included. */
  readonly allocations: bigint;
  readonly bytes: bigint;
  /** The largest first. */
  readonly gaps: readonly AttributionGap[];
}

/** Adds up the attributions of several profiles. */
export function sumAttributions(parts: readonly Attribution[]): Attribution {
  const gaps = new Map<string, AttributionGap>();
  for (const gap of parts.flatMap((part) => part.gaps)) {
    const key = `${gap.fate} ${gap.reason} ${gap.binary}`;
    const { allocations, bytes } = gaps.get(key) ?? { allocations: 0n, bytes: 0n };
    gaps.set(key, { ...gap, allocations: allocations + gap.allocations, bytes: bytes + gap.bytes });
  }
  return {
    allocations: parts.reduce((total, part) => total + part.allocations, 0n),
    bytes: parts.reduce((total, part) => total + part.bytes, 0n),
    gaps: [...gaps.values()].sort((a, b) => Number(b.bytes - a.bytes)),
  };
}
