// Mappings assembled by hand, for old versions and for damage.
import { deflateSync } from "node:zlib";
import { nameHash, writeNameBlob } from "@profkit/llvm-support";
import { ByteWriter, encodeText } from "@profkit/primitives";

export function numbers(...values) {
  const out = new ByteWriter();
  for (const value of values.flat(9)) out.uleb(value);
  return out.finish();
}

/** One file, no expression, and one region from 3:1 to 5:2 with counter 0. */
export const SIMPLE = [1, 1, 0, 1, [1, 3, 1, 2, 2]];

function fileNames(files, version, compress) {
  const list = new ByteWriter();
  for (const file of files.map(encodeText)) {
    list.uleb(file.length);
    list.bytes(file);
  }
  const stored = compress ? deflateSync(list.finish()) : list.finish();
  const sizes = version >= 4 ? [list.byteLength, compress ? stored.length : 0] : [];
  return Uint8Array.of(...numbers(files.length, sizes), ...stored);
}

/** Each function is `[name, numbers, hash]`. */
export function sectionsOf(functions, { version = 7, files = ["/build", "a.c"], compress = false } = {}) {
  const names = fileNames(files, version, compress);
  const [unit, records, oldData] = [new ByteWriter(), new ByteWriter(), new ByteWriter()];
  for (const [name, data, hash = 1n] of functions) {
    records.u64(nameHash(name));
    records.u32(numbers(data).length);
    records.u64(hash);
    if (version >= 4) records.u64(nameHash(names));
    (version >= 4 ? records : oldData).bytes(numbers(data));
    if (version >= 4) records.align(8);
  }
  for (const word of [version < 4 ? functions.length : 0, names.length, oldData.byteLength, version - 1])
    unit.u32(word);
  for (const part of [version < 4 ? records.finish() : [], names, oldData.finish()]) unit.bytes(part);
  return {
    littleEndian: true,
    units: [unit.finish()],
    records: version >= 4 ? [records.finish()] : [],
    names: [
      writeNameBlob(
        functions.map(([name]) => encodeText(name)),
        { compress },
      ),
    ],
  };
}
