// The floor of a merge: reads each file of a list into one buffer, and does nothing with it.
import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { newReadBuffer } from "@profkit/primitives/node";

const buffer = newReadBuffer(2 ** 22);
for (const path of readFileSync(process.argv[2], "utf8").trimEnd().split("\n")) {
  const descriptor = openSync(path, "r");
  while (readSync(descriptor, buffer) === buffer.length);
  closeSync(descriptor);
}
