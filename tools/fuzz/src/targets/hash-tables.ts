import { HashTableReader, readIndexedHeader } from "@profkit/llvm-support";
import { attempt, fixtures, type Seed } from "../seeds.js";

export function seeds(): Seed[] {
  return fixtures("instrprof-format", /(ir|vtable)\/merged\.profdata$/).map((original) => {
    const { offsets } = readIndexedHeader(original.bytes);
    const items = [...new HashTableReader(original.bytes, offsets.functions).items()];
    return {
      ...original,
      parse(bytes: Uint8Array): void {
        for (const layout of [{ fixedKeyLength: 8 }, {}]) {
          const table = new HashTableReader(bytes, readIndexedHeader(bytes).offsets.functions, layout);
          for (const { hash } of items) attempt(() => table.find(hash));
          attempt(() => [...table.items()]);
        }
      },
    };
  });
}
