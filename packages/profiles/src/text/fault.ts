import type { FormatErrorDetails } from "@profkit/primitives";

/** What messages call an input: its path or label, or "standard input" for `-`. */
export function inputName(input: string): string {
  return input === "-" ? "standard input" : input;
}

/** A fault's input, cause and place, as one line. */
export function describeFault({ input, message, line, byteOffset, section }: FormatErrorDetails): string {
  const name = input === undefined ? "" : `${inputName(input)}: `;
  if (line !== undefined) return `${name}line ${line}: ${message}`;
  if (byteOffset === undefined) return name + (section ? `${message} (in ${section})` : message);
  return `${name}${message} (at byte ${byteOffset}${section ? ` of ${section}` : ""})`;
}
