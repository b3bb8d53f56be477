import { demangle } from "@profkit/binary/demangle";
import { toJson } from "@profkit/profiles/text";
import type { Probe, ProbeReader } from "@profkit/pseudo-probe";
import { printable } from "../terminal/text.js";

const MAX_KNOWN_NAMES = 2 ** 16;

export function hex(address: bigint | number): string {
  return `0x${address.toString(16)}`;
}

function memoized(convert: (name: string) => string): (name: string) => string {
  const known = new Map<string, string>();
  return (name: string): string => {
    let text = known.get(name);
    if (text === undefined) {
      if (known.size === MAX_KNOWN_NAMES) known.clear();
      text = convert(name);
      known.set(name, text);
    }
    return text;
  };
}

/** Writes probes as text or JSON. A binary has tens of millions of them, so recent names are kept converted. */
export class ProbePrinter {
  private readonly readable = memoized((name) => printable(demangle(name)));
  private readonly quoted = memoized(toJson);

  constructor(private readonly reader: ProbeReader) {}

  /** One line for the probe and one for each caller that it is inlined into, innermost first as in a backtrace. */
  text(probe: Probe): string {
    const index = probe.discriminator === 0 ? `${probe.index}` : `${probe.index}.${probe.discriminator}`;
    const head = `${this.place(probe.address)}  ${probe.type.padEnd(12)}  `;
    const indent = " ".repeat(head.length);
    return probe.inlined.reduceRight(
      (text, frame) => `${text}\n${indent}  inlined at ${this.readable(frame.function)}:${frame.index}`,
      `${head}${this.readable(probe.function)}:${index}`,
    );
  }

  /** One object on one line. */
  json({ address, function: name, guid, index, discriminator, type, inlined }: Probe): string {
    const inObject = address === undefined ? undefined : this.reader.sectionOffsetOf(address);
    const where =
      `"address":${address === undefined ? "null" : `"${hex(address)}"`}` +
      (inObject ? `,"section":${this.quoted(inObject.section)},"offset":"${hex(inObject.offset)}"` : "");
    const frames = inlined.map((frame) => `{"function":${this.quoted(frame.function)},"index":${frame.index}}`);
    return (
      `{${where},"function":${this.quoted(name)},"guid":"${guid}","index":${index},` +
      `"discriminator":${discriminator},"type":"${type}","inlined":[${frames.join(",")}]}`
    );
  }

  private place(address: bigint | undefined): string {
    if (address === undefined) return "no address";
    const inObject = this.reader.sectionOffsetOf(address);
    return inObject ? `${printable(inObject.section)}+${hex(inObject.offset)}` : hex(address);
  }
}
