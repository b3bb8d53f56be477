// zstddec ships the reference decoder, but only behind an asynchronous loader. The module is taken out of it.
import { readFileSync } from "node:fs";

const source = readFileSync(new URL(import.meta.resolve("zstddec/stream")), "utf8");

export const notice = /\/\*\*\n\* BSD License.*?\*\//s.exec(source)[0];
export const base64 = /"(AGFzbQ[^"]+)"/.exec(source)[1];
