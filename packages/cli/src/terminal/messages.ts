import { encodeText } from "@profkit/primitives";
import { writeAll } from "@profkit/profiles/files";
import { eraseProgress } from "./progress.js";
import { printable } from "./text.js";
import { verbosity } from "./verbosity.js";

/** Prints one message to standard error. Each detail goes on an indented line of its own. */
export function printMessage(
  level: "error" | "warning" | "note",
  message: string,
  ...details: (string | undefined)[]
): void {
  if (level !== "error" && verbosity() === "quiet") return;
  const lines = [`${level}: ${message}`, ...details.filter(Boolean).map((detail) => `  ${detail}`)];
  eraseProgress();
  writeAll(2, encodeText(`${lines.map(printable).join("\n")}\n`));
}

export function warn(message: string, ...details: (string | undefined)[]): void {
  printMessage("warning", message, ...details);
}

export function note(message: string, ...details: (string | undefined)[]): void {
  printMessage("note", message, ...details);
}
