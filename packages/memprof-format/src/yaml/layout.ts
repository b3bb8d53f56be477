const VALUE_COLUMN = 16;
const WRAP_COLUMN = 70;

/** A key and its value, padded as LLVM's YAML writer pads them. */
export function keyed(key: string, value: string | number | bigint): string {
  return `${`${key}:`.padEnd(VALUE_COLUMN)} ${value}`;
}

/** A key with a list in brackets, wrapped as LLVM's YAML writer wraps it. */
export function flowList(indent: string, key: string, items: readonly string[]): string {
  const opening = indent + keyed(key, "[ ");
  const lines = [opening];
  for (const [index, item] of items.entries()) {
    if (lines[lines.length - 1].length > WRAP_COLUMN) lines.push(" ".repeat(opening.length));
    lines[lines.length - 1] += index < items.length - 1 ? `${item}, ` : item;
  }
  return `${lines.join("\n")} ]`;
}
