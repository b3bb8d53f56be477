import { inputStart } from "./input";

declare function onProgress(byteOffset: u32): void;

/** How many functions the current input has had. */
export let functionCount: u32 = 0;
let isWatched = false;

export function resetProgress(watched: bool): void {
  functionCount = 0;
  isWatched = watched;
}

export function beginFunction(at: usize): void {
  functionCount++;
  if (isWatched) onProgress(u32(at - inputStart));
}
