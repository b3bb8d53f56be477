import { functionsOf, readProfile } from "@profkit/instrprof-format";
import { canonicalName, readNameBlobs, writeNameBlob } from "@profkit/llvm-support";
import { Cursor, concatBytes, decodeText } from "@profkit/primitives";
import { fixture, type Seed } from "../seeds.js";

function parse(bytes: Uint8Array): void {
  for (const name of readNameBlobs(new Cursor(bytes))) canonicalName(decodeText(name));
}

export function seeds(): Seed[] {
  const profile = readProfile(fixture("instrprof-format", "llvm22-ir/a.profraw"));
  const names = Array.from(functionsOf(profile), ({ nameBytes }) => nameBytes);
  const [plain, compressed] = [false, true].map((compress) => writeNameBlob(names, { compress }));
  const padded = concatBytes([compressed, new Uint8Array(3), plain]);
  return Object.entries({ plain, compressed, padded }).map(([name, bytes]) => ({ name, bytes, parse }));
}
