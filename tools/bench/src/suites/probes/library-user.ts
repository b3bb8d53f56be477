// usage: library-user JOB BINARY. Does one job through the library and prints what it found as JSON.
import { openElf } from "@profkit/elf-sections";
import { type ByteSource, FormatError } from "@profkit/primitives";
import { openFile } from "@profkit/primitives/node";
import { countProbes, openProbes, readDescriptors } from "@profkit/pseudo-probe";
import { probeThreads } from "@profkit/pseudo-probe/node";

const [job, path] = process.argv.slice(2);
const elf = openElf(openFile(path));

function open(name: string): ByteSource {
  const section = elf.section(name);
  if (section === undefined) throw new FormatError({ code: "missing", message: `there is no ${name}` });
  return section.open();
}

function load(name: string): Uint8Array {
  const section = open(name);
  return section.read(0, section.byteLength);
}

const JOBS: Record<string, () => object> = {
  decode(): object {
    const map = openProbes(elf, { threads: probeThreads(path) }).decode();
    return { probes: map.addressedLength, records: map.tree.length };
  },
  // LLVM's decoder is timed on a section that is already mapped, so this is timed on one that is already read.
  count(): object {
    const section = load(".pseudo_probe");
    const start = performance.now();
    return { ...countProbes(section), seconds: (performance.now() - start) / 1000 };
  },
  borrow: () => ({ descriptors: readDescriptors(load(".pseudo_probe_desc"), { names: "borrow" }).length }),
  own: () => ({ descriptors: readDescriptors(load(".pseudo_probe_desc")).length }),
  "own-from-file": () => ({ descriptors: readDescriptors(open(".pseudo_probe_desc")).length }),
};

console.log(JSON.stringify(JOBS[job]()));
