import type { Command } from "commander";
import { count64, integer } from "../arguments/values.js";

export function addInstrShowOptions(command: Command): void {
  command
    .option("--ic-targets", "print the targets of indirect calls")
    .option("--memop-sizes", "print the sizes of memory operations")
    .option("--show-vtables", "print the vtables seen")
    .option("--showcs", "print the context-sensitive records in place of the others")
    .option("--covered", "only list the functions that ran")
    .option("--text", "print the functions shown in the text profile format")
    .option("--value-cutoff <count>", "leave out the functions whose largest counter is below this", count64)
    .option("--list-below-cutoff", "list those functions instead")
    .option("--detailed-summary-cutoffs <millionths,...>", "the shares for --detailed-summary", shares)
    .option("--binary-ids", "print the build ids")
    .option("--profile-version", "print the format's version")
    .option("--temporal-profile-traces", "print the temporal traces");
}

function shares(text: string, earlier: readonly number[] = []): number[] {
  return [...earlier, ...text.split(",").map(integer(0, 999_999))];
}
