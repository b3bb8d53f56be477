import { decodeText } from "@profkit/primitives";
import type { DebugInfoFunction, DebugInfoMetadata } from "./debug-info.js";

const VALUE_COLUMN = 17;
const PLAIN = /^[\w^.][\w^., -]*(?<! )$/;
const OTHER_TYPE = /^(null|true|false|\.nan|\.inf|0o[0-7]+|0x[\da-f]+|(\d+\.?\d*|\.\d+)(e-?\d+)?)$/i;
const PRINTABLE_ASCII = /^[ -~]*$/;

/** The metadata as `llvm-profdata show --debug-info --show-format=yaml` prints it. */
export function writeMetadataYaml({ descriptions }: DebugInfoMetadata): string {
  return `---\nProbes:\n${descriptions.map(functionYaml).join("")}...\n`;
}

function functionYaml(found: DebugInfoFunction): string {
  const fields = {
    "Function Name": scalar(decodeText(found.name)),
    "Linkage Name": found.linkageName && scalar(decodeText(found.linkageName)),
    "CFG Hash": hex(found.hash),
    "Counter Offset": hex(found.counterOffset),
    "Num Counters": found.counterCount,
    File: found.file === undefined ? undefined : scalar(found.file),
    Line: found.line,
  };
  const present = Object.entries(fields).filter(([, value]) => value !== undefined);
  return `  - ${present.map(([key, value]) => `${`${key}:`.padEnd(VALUE_COLUMN)}${value}\n`).join("    ")}`;
}

function hex(value: bigint | number): string {
  return `0x${value.toString(16).toUpperCase()}`;
}

// Quotes as LLVM does, which is more often than YAML requires.
function scalar(text: string): string {
  if (PLAIN.test(text) && !OTHER_TYPE.test(text)) return text;
  if (PRINTABLE_ASCII.test(text)) return `'${text.replaceAll("'", "''")}'`;
  // As a constant, this pattern would cost every start a millisecond or two.
  return `"${text.replace(/["\\\p{C}\u2028\u2029]/gu, escapeCharacter)}"`;
}

function escapeCharacter(character: string): string {
  if (character === '"' || character === "\\") return `\\${character}`;
  const digits = hex(character.codePointAt(0) ?? 0).slice(2);
  return digits.length <= 2 ? `\\x${digits.padStart(2, "0")}` : `\\U${digits.padStart(8, "0")}`;
}
