import { isBinary } from "@profkit/binary";
import { isElf } from "@profkit/elf-sections";
import { openProbes } from "@profkit/pseudo-probe";
import { attempt, fixtures, type Seed, sectionSeeds } from "../seeds.js";

/** A row has its whole inline context, so making every row is quadratic in the depth. */
const MAX_ROWS = 200;

function parse(bytes: Uint8Array): void {
  const probes = openProbes(bytes);
  attempt(() => probes.descriptors());
  attempt(() => probes.statistics());
  attempt(() => probes.verify());
  const map = probes.decode();
  for (let row = 0; row < Math.min(map.length, MAX_ROWS); row++) map.callRowAt(map.probe(row).address ?? 0n);
  if (map.length === 0) return;
  const { guid, address = 0n } = map.probe(0);
  probes.inlineTree(guid);
  probes.decode({ guids: [guid] });
  probes.decode({ ranges: [{ start: address, end: address + 64n }] });
}

export function seeds(): Seed[] {
  return fixtures("pseudo-probe", /^(?!stripped)/)
    .filter(({ bytes }) => isBinary(bytes))
    .map((file) => ({ ...file, parse }))
    .flatMap((seed) =>
      isElf(seed.bytes) ? [seed, ...sectionSeeds(seed, /^\.(rela\.)?(pseudo_probe|symtab)/).slice(0, 4)] : [seed],
    );
}
