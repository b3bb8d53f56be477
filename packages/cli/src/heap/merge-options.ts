import type { Command } from "commander";
import { repeated } from "../arguments/values.js";

/** Every merge loads this file, so it stays light. */
export interface HeapMergeOptions {
  readonly profiledBinary?: readonly string[];
}

export function addHeapShowOptions(command: Command): void {
  command.option("--profiled-binary <binary>", "a binary that wrote a raw heap profile", repeated);
}

export function addHeapMergeOptions(command: Command): void {
  addHeapShowOptions(command);
}
