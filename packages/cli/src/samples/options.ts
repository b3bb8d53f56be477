import type { Command } from "commander";

/** Options that only `merge --sample` takes. Every merge loads this file, so it stays light. */
export function addSampleMergeOptions(_command: Command): void {}

/** Options that only `show --sample` takes. */
export function addSampleShowOptions(_command: Command): void {}
