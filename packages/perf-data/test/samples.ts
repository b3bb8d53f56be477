import { readFileSync } from "node:fs";
import { PerfDataReader, readPerfData } from "../src/index.js";

export const bytesOf = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

/** Reads a recording, whole or in chunks, and gives each sample as an object whose places are `path+offset`. */
export function read(bytes, { chunkBytes, ...options } = {}) {
  const rows = [];
  function onSamples(batch) {
    const place = (column, index) => `${batch.files[column[2 * index]].path}+${column[2 * index + 1].toString(16)}`;
    const places = (column, start, end) =>
      Array.from({ length: end - start }, (_, index) => place(column, start + index));
    for (let i = 0; i < batch.count; i++) {
      rows.push({
        event: batch.event[i],
        pid: batch.pid[i],
        period: batch.period[i],
        ip: place(batch.ip, i),
        frames: places(batch.frames, batch.frameStarts[i], batch.frameStarts[i + 1]),
        branches: places(batch.branches, 2 * batch.branchStarts[i], 2 * batch.branchStarts[i + 1]),
      });
    }
  }
  if (!chunkBytes) return { ...readPerfData(bytes, { onSamples, ...options }), rows };
  const reader = new PerfDataReader({ onSamples, ...options });
  for (let at = 0; at < bytes.length; at += chunkBytes) reader.push(bytes.subarray(at, at + chunkBytes));
  return { ...reader.finish(), rows };
}
