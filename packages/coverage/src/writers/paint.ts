// The terminal colours of llvm-cov.
const CODES = { red: 31, green: 32, yellow: 33, magenta: 35, cyan: 36, onRed: 41, onCyan: 46 } as const;

export type Colour = keyof typeof CODES;

export const END_COLOUR = "\x1b[0m";

export function startColour(colour: Colour): string {
  return `\x1b[0;${CODES[colour]}m`;
}

export function paint(text: string, colour: Colour | false | undefined): string {
  return colour ? startColour(colour) + text + END_COLOUR : text;
}
