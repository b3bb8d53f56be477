export type Verbosity = "quiet" | "normal" | "verbose";

let current: Verbosity = "normal";

export function setVerbosity(level: Verbosity): void {
  current = level;
}

export function verbosity(): Verbosity {
  return current;
}
