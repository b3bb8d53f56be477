import {
  contextText,
  type FunctionSamples,
  findHotFunctions,
  hottestTargetsFirst,
  type InlineeSamples,
  locationText,
  type SampleLocation,
  type SampleProfile,
  type Samples,
} from "@profkit/sample-format";
import { lazily } from "../text/json.js";

/** llvm-profdata's fields, and the context, checksum and attributes that it leaves out. */
export function functionAsJson(profile: SampleProfile, samples: FunctionSamples): object {
  const context = profile.contextSensitive ? contextText(samples) : undefined;
  return { name: samples.name, context, total: samples.total, head: samples.head, ...contentsAsJson(profile, samples) };
}

export function hotFunctionsAsJson(profile: SampleProfile, most: number | undefined): object {
  const { threshold, functions } = findHotFunctions(profile);
  const listed = functions
    .slice(0, most)
    .map(({ samples, ...counts }) => ({ name: contextText(samples), total: samples.total, ...counts }));
  return { threshold, functions: listed };
}

function contentsAsJson(profile: SampleProfile, { checksum, attributes, body, inlinees, vtables }: Samples): object {
  const lines = body.map((sample) => ({
    ...locationAsJson(sample),
    samples: sample.count,
    calls: unlessEmpty(
      hottestTargetsFirst(sample.targets, profile.md5Names).map(({ name, count }) => ({
        function: name,
        samples: count,
      })),
    ),
  }));
  const sites = new Map<string, InlineeSamples[]>();
  for (const inlinee of inlinees) {
    const site = sites.get(locationText(inlinee)) ?? [];
    site.push(inlinee);
    sites.set(locationText(inlinee), site);
  }
  const callsites = Array.from(sites.values(), (site) => ({
    ...locationAsJson(site[0]),
    samples: lazily(site, (inlinee) => ({
      name: inlinee.name,
      total: inlinee.total,
      ...contentsAsJson(profile, inlinee),
    })),
  }));
  return {
    checksum: checksum || undefined,
    attributes: attributes || undefined,
    body: unlessEmpty(lines),
    callsites: unlessEmpty(callsites),
    vtables: vtables?.map((vtable) => ({ ...locationAsJson(vtable), name: vtable.name, samples: vtable.count })),
  };
}

function locationAsJson({ line, discriminator }: SampleLocation): object {
  return { line, discriminator: discriminator || undefined };
}

function unlessEmpty(list: readonly object[]): readonly object[] | undefined {
  return list.length > 0 ? list : undefined;
}
