import { decodeText, withoutBom } from "@profkit/primitives";

/** What the report of an earlier merge, found among the inputs, says of the runs behind that merge's output. */
export interface ShardReport {
  /** Where the report was found. */
  readonly path: string;
  readonly shard: string | undefined;
  readonly output: string;
  readonly outputSha256: string | undefined;
  /** Why that merge failed, if it did. */
  readonly error: string | undefined;
  readonly runs: number;
  readonly skippedRuns: number;
  /** The shards that that merge added up in its turn. */
  readonly parts: readonly { readonly name?: unknown; readonly outputSha256?: unknown }[];
}

const OPENING_BRACE = 0x7b;
// Room for a byte order mark and a blank line.
const SNIFFED_BYTES = 8;

/** A merge's report, of this or an earlier release, or undefined for any other file. */
export function readShardReport(bytes: Uint8Array, path: string): ShardReport | undefined {
  const { shard, output, outputSha256, succeeded, error, counts, runs, skippedRuns, shards } =
    parsedObject(bytes) ?? {};
  const { merged, empty, damaged } = (counts ?? {}) as Record<string, unknown>;
  if (typeof succeeded !== "boolean" || !isCount(merged) || !isCount(empty) || !isCount(damaged)) return undefined;
  return {
    path,
    shard: textOf(shard),
    output: textOf(output) ?? "-",
    outputSha256: textOf(outputSha256),
    error: succeeded ? undefined : (textOf(error) ?? "it failed"),
    runs: isCount(runs) ? runs : merged,
    skippedRuns: isCount(skippedRuns) ? skippedRuns : empty + damaged,
    parts: Array.isArray(shards) ? shards.filter((part) => part?.profile !== undefined) : [],
  };
}

export function sha256Of(bytes: Uint8Array): string {
  return process.getBuiltinModule("node:crypto").hash("sha256", bytes);
}

function parsedObject(bytes: Uint8Array): Record<string, unknown> | undefined {
  if (!bytes.subarray(0, SNIFFED_BYTES).includes(OPENING_BRACE)) return undefined;
  try {
    return JSON.parse(decodeText(withoutBom(bytes)));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
