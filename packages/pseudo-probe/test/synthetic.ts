// Builds probe sections and a minimal ELF file from a description, for cases that no compiler writes on request.
import { nameHash } from "@profkit/llvm-support";
import { ByteWriter, encodeText } from "@profkit/primitives";

function writeSleb(out, value) {
  const rest = Math.floor(value / 128);
  const bits = value - rest * 128;
  const isLast = rest === (bits & 0x40 ? -1 : 0);
  out.u8(isLast ? bits : bits | 0x80);
  if (!isLast) writeSleb(out, rest);
}

/** A probe is `{ index, type, discriminator }` with one of `delta`, `absolute` and `sentinel` (a symbol's name). */
function writeProbe(out, { index = 1, type = 0, discriminator = 0, delta = 0, absolute, sentinel }) {
  out.uleb(sentinel ? 0 : index);
  const form = sentinel ? 0x20 : absolute === undefined ? 0x80 : 0;
  out.u8(type | form | (discriminator ? 0x40 : 0));
  if (form === 0x80) writeSleb(out, delta);
  else out.u64(absolute ?? nameHash(sentinel));
  if (discriminator) out.uleb(discriminator);
}

/** A record is `{ name, probes, inlinees }`; an inlinee also has `callIndex`. */
export function probeSection(records) {
  const out = new ByteWriter();
  for (const pending = records.toReversed(); pending.length > 0; ) {
    const { name, callIndex, probes = [], inlinees = [] } = pending.pop();
    if (callIndex !== undefined) out.uleb(callIndex);
    out.u64(nameHash(name));
    out.uleb(probes.length);
    out.uleb(inlinees.length);
    for (const probe of probes) writeProbe(out, probe);
    pending.push(...inlinees.toReversed());
  }
  return out.finish();
}

/** An entry is a name, or `[name, checksum]`. */
export function descriptorSection(entries) {
  const out = new ByteWriter();
  for (const [name, checksum = 7n] of entries.map((entry) => [entry].flat())) {
    out.u64(nameHash(name));
    out.u64(checksum);
    out.uleb(encodeText(name).length);
    out.text(name);
  }
  return out.finish();
}

/** A symbol is `[name, address, size]`, with `"local"` after them for a static function. */
export function elfWith({ records, symbols, descriptors = symbols.map(([name]) => name) }) {
  const [table, strings] = [new ByteWriter(), new ByteWriter()];
  table.zeros(24);
  strings.text("\0.symtab\0.strtab\0.pseudo_probe\0.pseudo_probe_desc\0");
  for (const [name, address, size, local] of symbols) {
    table.u32(strings.byteLength);
    table.u16(local ? 0x02 : 0x12);
    table.u16(1);
    table.u64(address);
    table.u64(size);
    strings.text(`${name}\0`);
  }
  const sections = [
    { name: 0, type: 0, bytes: new Uint8Array(0) },
    { name: 1, type: 2, link: 2, bytes: table.finish() },
    { name: 9, type: 3, bytes: strings.finish() },
    { name: 17, type: 1, bytes: probeSection(records) },
    { name: 31, type: 1, bytes: descriptorSection(descriptors) },
  ];
  const out = new ByteWriter();
  out.text("\x7fELF\x02\x01\x01");
  out.align(16);
  for (const field of [2, 62, 1, 0]) out.u16(field);
  for (const field of [0, 0, 64]) out.u64(field);
  for (const field of [0, 0, 64, 0, 0, 64, sections.length, 2]) out.u16(field);
  let offset = 64 * (1 + sections.length);
  for (const { name, type, link = 0, bytes } of sections) {
    for (const field of [name, type]) out.u32(field);
    for (const field of [0, 0, offset, bytes.length, link, 1, 0]) out.u64(field);
    offset += bytes.length;
  }
  for (const { bytes } of sections) out.bytes(bytes);
  return out.finish();
}
