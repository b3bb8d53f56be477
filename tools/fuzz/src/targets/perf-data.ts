import { PerfDataReader, type PerfSamples, readPerfData } from "@profkit/perf-data";
import { perfDataOfScript } from "@profkit/testing/perf-data";
import { attempt, fixture, fixtures, type Seed } from "../seeds.js";

function onSamples({ count, event, events, files, ip, frames, branches }: PerfSamples): void {
  const hasKnownFiles = (places: Uint32Array): boolean =>
    places.every((value, index) => index % 2 === 1 || value < files.length);
  if (!(event[count - 1] < events.length && [ip, frames, branches].every(hasKnownFiles)))
    throw new Error("an index is out of range");
}

function parse(bytes: Uint8Array): void {
  const options = { onSamples, allowTruncated: true };
  attempt(() => {
    const reader = new PerfDataReader(options);
    for (let at = 0; at < bytes.length; at += 999) reader.push(bytes.subarray(at, at + 999));
    reader.finish();
  });
  readPerfData(bytes, options);
}

export function seeds(): Seed[] {
  const branches = { name: "stacks.data", bytes: perfDataOfScript(fixture("sample-profile", "stacks.perfscript")) };
  return [...fixtures("perf-data", /\.data$/), branches].map((file) => ({ ...file, parse }));
}
