// Ten times the functions of a real program, without compiling ten programs: its mapping and counts under new names.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { openBinary } from "@profkit/binary";
import { type CoverageMapping, mappingSectionsOf, readCoverageMapping } from "@profkit/coverage-mapping";
import { functionsOf, readProfile } from "@profkit/instrprof-format";
import { nameHash } from "@profkit/llvm-support";
import { ByteWriter, concatBytes, decodeText, encodeText } from "@profkit/primitives";
import { run } from "@profkit/testing/programs";

const MAPPING_VERSION = 6;

/** Writes `app.o` and `app.profdata`. */
export function buildMoreFunctions(folder: string, app: string, profdata: string, copies: number): void {
  const mapping = readCoverageMapping(mappingSectionsOf(openBinary(readFileSync(app)).object));
  const records = [...functionsOf(readProfile(readFileSync(profdata)))];
  const sections = {
    __llvm_covmap: new ByteWriter(),
    __llvm_covfun: new ByteWriter(),
    __llvm_prf_names: new ByteWriter(),
  };
  const text = new ByteWriter();
  for (let copy = 0; copy < copies; copy++) {
    const units = mapping.units.map((files) =>
      writeUnit(
        sections.__llvm_covmap,
        files.map((path) => `/${copy}${path}`),
      ),
    );
    const names = writeRecords(sections.__llvm_covfun, mapping, units, `.${copy}`);
    writeCompressed(sections.__llvm_prf_names, encodeText(names.join("\x01")));
    for (const { name, hash, counters } of records)
      text.text(`${name}.${copy}\n${hash}\n${counters.length}\n${counters.join("\n")}\n\n`);
  }
  const assembly = Object.entries(sections).map(([name, out]) => {
    writeFileSync(join(folder, name), out.finish());
    return `.section ${name}\n.p2align 3\n.incbin "${name}"\n`;
  });
  writeFileSync(join(folder, "app.s"), assembly.join(""));
  writeFileSync(join(folder, "app.proftext"), text.finish());
  run("clang-22", ["-c", "app.s"], { cwd: folder });
  run("llvm-profdata-22", ["merge", "app.proftext", "-o", "app.profdata"], { cwd: folder });
  for (const name of [...Object.keys(sections), "app.s", "app.proftext"]) rmSync(join(folder, name));
}

function writeCompressed(out: ByteWriter, plain: Uint8Array): void {
  const compressed = deflateSync(plain);
  out.uleb(plain.length);
  out.uleb(compressed.length);
  out.bytes(compressed);
}

/** Returns the hash that records know the unit by. */
function writeUnit(out: ByteWriter, files: readonly string[]): bigint {
  const list = new ByteWriter();
  for (const path of files.map(encodeText)) {
    list.uleb(path.length);
    list.bytes(path);
  }
  const names = new ByteWriter();
  names.uleb(files.length);
  writeCompressed(names, list.finish());
  for (const word of [0, names.byteLength, 0, MAPPING_VERSION]) out.u32(word);
  out.bytes(names.finish());
  out.align(8);
  return nameHash(names.finish());
}

/** Returns the new names. */
function writeRecords(out: ByteWriter, mapping: CoverageMapping, units: readonly bigint[], suffix: string): string[] {
  const { records, data } = mapping;
  const joined = concatBytes(mapping.names);
  return Array.from(records.nameStarts, (start, row) => {
    const name = decodeText(joined.subarray(start, start + records.nameLengths[row])) + suffix;
    out.u64(nameHash(name));
    out.u32(records.dataLengths[row]);
    out.u64(records.hashes[row]);
    out.u64(units[records.units[row]]);
    out.bytes(data.subarray(records.dataStarts[row], records.dataStarts[row] + records.dataLengths[row]));
    out.align(8);
    return name;
  });
}
