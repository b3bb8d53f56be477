import type { SampleProfile, Samples } from "@profkit/sample-format";

/**
 * The samples for each location in the thinnest of the densest functions that hold a `share` of all samples, in
 * millionths. A low figure means that the recording is too short to tell hot blocks from cold ones.
 */
export function profileDensity({ functions }: SampleProfile, share = 990_000): number {
  const sizes = functions
    .map((entry) => measure(entry, { samples: 0, locations: 0 }))
    .filter(({ locations }) => locations > 0);
  const densityOf = ({ samples, locations }: Size): number => samples / locations;
  sizes.sort((a, b) => densityOf(b) - densityOf(a));
  let wanted = (sizes.reduce((sum, { samples }) => sum + samples, 0) * share) / 1e6;
  let density = 0;
  for (const size of sizes) {
    if (wanted <= 0) break;
    wanted -= size.samples;
    density = densityOf(size);
  }
  return density;
}

interface Size {
  samples: number;
  locations: number;
}

function measure({ body, inlinees }: Samples, size: Size): Size {
  size.locations += body.length;
  for (let row = 0; row < body.length; row++) if (body[row].count !== 0n) size.samples += Number(body[row].count);
  for (let row = 0; row < inlinees.length; row++) measure(inlinees[row], size);
  return size;
}
