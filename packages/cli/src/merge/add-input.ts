import { FormatError } from "@profkit/primitives";
import { blameFile, CommandError } from "../failure.js";
import type { Warning } from "../terminal/warning-summary.js";
import type { Accumulator, MergeInput } from "./accumulator.js";

/** What became of one input. It is plain data, so a worker can post it. */
export type Outcome =
  | { readonly fate: "merged"; readonly warnings: readonly Warning[] }
  | { readonly fate: "empty" }
  /** A damaged input is one that `--failure-mode` may skip. A refused one is whole, but does not belong here. */
  | { readonly fate: "damaged" | "refused"; readonly code: string; readonly message: string; readonly remedy?: string };

const BLANKS = new Set([0x09, 0x0a, 0x0d, 0x20]);

export async function addInput(
  accumulator: Pick<Accumulator, "add">,
  input: MergeInput,
  read: () => Promise<Uint8Array> | Uint8Array,
): Promise<Outcome> {
  try {
    const bytes = await read();
    if (bytes.every((byte) => BLANKS.has(byte))) return { fate: "empty" };
    return { fate: "merged", warnings: await accumulator.add(bytes, input) };
  } catch (error) {
    const blamed = blameFile(input.path, error);
    if (!(blamed instanceof CommandError)) throw blamed;
    const { message, remedy, cause } = blamed;
    const code = cause instanceof FormatError ? cause.code : ((cause as NodeJS.ErrnoException)?.code ?? "refused");
    const isOwnFault = message.startsWith(`${input.path === "-" ? "standard input" : input.path}: `);
    const isDamage = isOwnFault && cause !== undefined && code !== "mismatch" && code !== "missing";
    return { fate: isDamage ? "damaged" : "refused", code, message, remedy };
  }
}
