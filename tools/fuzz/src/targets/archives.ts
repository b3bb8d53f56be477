import { openBinaries } from "@profkit/binary";
import { visitObject } from "../objects.js";
import { fixture, fixtures, type Seed } from "../seeds.js";

export function seeds(): Seed[] {
  const member = fixture("binary", "objects/tiny.o");
  function parse(bytes: Uint8Array): void {
    for (const { object } of openBinaries(bytes, { openMember: () => member })) visitObject(object);
  }
  return fixtures("binary", /\.(a|lib)$/).map((file) => ({ ...file, parse }));
}
