import { decodeText } from "@profkit/primitives";

const HEAD_BYTES = 2 ** 16;

/** Whether the text starts with a key of a YAML heap profile. Comments, blank lines and `---` may come before it. */
export function isHeapYaml(bytes: Uint8Array): boolean {
  return /^(HeapProfileRecords|DataAccessProfiles|MemprofProfile)\s*:/.test(firstContentLine(bytes));
}

export function isRawDumpYaml(bytes: Uint8Array): boolean {
  return firstContentLine(bytes).startsWith("MemprofProfile:");
}

function firstContentLine(bytes: Uint8Array): string {
  const lines = decodeText(bytes.subarray(0, HEAD_BYTES)).split(/[\r\n]/);
  return lines.map((line) => line.trim()).find((line) => !/^(---\s*)?(#|$)/.test(line)) ?? "";
}
