import {
  groupBySite,
  HeapMerger,
  type HeapProfile,
  heapYamlLines,
  listContexts,
  readHeapProfile,
  readHeapYaml,
  summarizeHeapProfile,
  writeIndexedHeapProfile,
} from "@profkit/memprof-format";
import { encodeText } from "@profkit/primitives";
import { writePprof } from "@profkit/report";
import { attempt, writeAndRead } from "../seeds.js";

export function useHeapProfile(profile: HeapProfile): void {
  attempt(() => groupBySite(listContexts(profile)));
  attempt(() => summarizeHeapProfile(profile));
  attempt(() => writePprof(profile));
  writeAndRead(() => encodeText([...heapYamlLines(profile)].join("\n")), readHeapYaml);
  const merger = new HeapMerger();
  merger.add(profile);
  merger.add(profile, { weight: 3n });
  const merged = merger.finish();
  for (const llvmRelease of [16, 19, 22]) {
    writeAndRead(() => writeIndexedHeapProfile(merged, { llvmRelease }), readHeapProfile);
  }
}
