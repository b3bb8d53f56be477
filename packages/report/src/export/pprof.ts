import { type HeapFrame, type HeapProfile, type HeapTotals, listContexts, sumTotals } from "@profkit/memprof-format";
import { FormatError } from "@profkit/primitives";
import { gzip } from "pako";
import { type FunctionInput, type LocationInput, Profile, StringTable } from "pprof-format";
import { hexOf, type NameOptions, visible } from "../names.js";
import { type HeapExportOptions, MEASURES } from "./options.js";

interface SampleType {
  readonly total: keyof HeapTotals;
  readonly type: string;
  readonly unit: string;
}

const SAMPLE_TYPES: readonly SampleType[] = [
  ...Object.values(MEASURES),
  { total: "untouchedBytes", type: "untouched_space", unit: "bytes" },
  { total: "accesses", type: "accesses", unit: "count" },
];
const I64_MAX = 2n ** 63n - 1n;
const MAPPING_ID = 1;

/** A gzipped profile.proto with one sample for each allocation context, tagged with its `verdict`. */
export function writePprof(profile: HeapProfile, options: HeapExportOptions = {}): Uint8Array {
  const contexts = listContexts(profile, options);
  const types = knownTypes(sumTotals(contexts));
  const strings = new StringTable();
  const locations = new LocationTable(strings, options);
  const sample = contexts.map(({ frames, totals, verdict }) => ({
    locationId: locations.idsOf(frames),
    value: types.map(({ total }) => totals[total] ?? 0n),
    label: [{ key: strings.dedup("verdict"), str: strings.dedup(verdict) }],
  }));
  const message = new Profile({
    sampleType: types.map(({ type, unit }) => ({ type: strings.dedup(type), unit: strings.dedup(unit) })),
    defaultSampleType: strings.dedup(MEASURES[options.measure ?? "bytes"].type),
    sample,
    // These flags keep pprof from looking for a binary to symbolize with.
    mapping: [{ id: MAPPING_ID, hasFunctions: true, hasFilenames: true, hasLineNumbers: true, hasInlineFrames: true }],
    location: [...locations.locations.values()],
    function: [...locations.functions.values()],
    stringTable: strings,
  });
  return gzip(message.encode());
}

function knownTypes(whole: HeapTotals): SampleType[] {
  const tooLarge = SAMPLE_TYPES.find(({ total }) => (whole[total] ?? 0n) > I64_MAX);
  if (tooLarge) {
    const message = `${tooLarge.type} adds up to ${whole[tooLarge.total]}, and pprof stops at 2^63 - 1`;
    throw new FormatError({ code: "limit", message, remedy: "Folded stacks have no such limit." });
  }
  return SAMPLE_TYPES.filter(({ total }) => whole[total] !== undefined);
}

/** A location is one call instruction: a frame that is not inlined, after the frames that were inlined into it. */
class LocationTable {
  readonly locations = new Map<string, LocationInput & { id: number }>();
  readonly functions = new Map<string, FunctionInput & { id: number }>();
  private readonly frameIds = new Map<HeapFrame, number>();

  constructor(
    private readonly strings: StringTable,
    private readonly options: NameOptions,
  ) {}

  idsOf(frames: readonly HeapFrame[]): number[] {
    const ids: number[] = [];
    for (let start = 0, end = 1; end <= frames.length; end++) {
      if (frames[end - 1].isInline && end < frames.length) continue;
      ids.push(this.locationId(frames.slice(start, end)));
      start = end;
    }
    return ids;
  }

  private locationId(chain: readonly HeapFrame[]): number {
    const key = chain.map((frame) => remembered(this.frameIds, frame, () => this.frameIds.size)).join();
    return remembered(this.locations, key, () => ({
      id: this.locations.size + 1,
      mappingId: MAPPING_ID,
      // Without the binary, a line is known only as an offset from its function's first.
      line: chain.map((frame) => ({
        functionId: this.functionId(frame),
        line: frame.line ?? Math.max(frame.lineOffset | 0, 0),
        column: frame.column,
      })),
    })).id;
  }

  private functionId({ guid, name = hexOf(guid), file = "" }: HeapFrame): number {
    const { strings, options } = this;
    return remembered(this.functions, `${guid} ${file}`, () => ({
      id: this.functions.size + 1,
      name: strings.dedup(visible(options.demangle?.(name) ?? name)),
      systemName: strings.dedup(visible(name)),
      filename: strings.dedup(visible(file)),
    })).id;
  }
}

function remembered<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}
