import { readHeapYaml } from "@profkit/memprof-format";
import { heapYaml } from "@profkit/testing/heap-yaml";

export function heapProfile(contexts) {
  return readHeapYaml(heapYaml(contexts));
}

/** Gives a heap profile's functions the places that debug info would, each as `file:line`. */
export function located(profile, places) {
  const source = profile.frames.source.map(({ name }) => {
    const [file, line] = places[name].split(":");
    return { name, file, line: Number(line) };
  });
  return { ...profile, frames: { ...profile.frames, source } };
}
