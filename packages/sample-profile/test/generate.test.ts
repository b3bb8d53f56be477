import { openElf } from "@profkit/elf-sections";
import { toHex } from "@profkit/primitives";
import { expectOnlyFormatErrors, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { collapseRecursion } from "../src/generate/recursion.js";
import { openProfiledBinary, PerfScriptReader, readUnsymbolizedProfile, SampleMerger } from "../src/index.js";
import { asText, binaryOf, bytesOf, generate, parse, symbolOf, textOf } from "./fixtures.js";

const BRANCHES = textOf("branches.perfscript");
const STACKS = textOf("stacks.perfscript");
const ADDRESSES = textOf("addresses.perfscript");
const [MAPPING, START, FILE_OFFSET] = /^.*\[(0x\w+)\(.*@ (\w+) .*\/tally\n/m.exec(BRANCHES);
const isSample = (line) => line.includes("/P/");
const textFrom = (...args) => asText(generate(...args).profile);
const hex = (value) => value.toString(16);

function times(weight, name) {
  const merger = new SampleMerger();
  merger.add(parse(textOf(name)), { weight });
  return asText(merger.finish());
}

/** The script with each address in the program, but not in its libraries, passed through `move`. */
function moved(script, move, start = Number(START)) {
  return script.replace(/[\da-f]{12}/g, (digits) => {
    const address = Number.parseInt(digits, 16);
    return address >= start && address < start + 0x1000 ? hex(move(address)).padStart(12) : digits;
  });
}

/** `ID:0xADDRESS` in branch records and stacks, with another id for the libraries. */
function withBuildIds(script, id) {
  const prefixed = (digits) => `${digits.startsWith("5") ? id : "00ff"}:0x${digits}`;
  return script
    .replace(/0x(\w+)(?=\/)/g, (_, digits) => prefixed(digits))
    .replace(/(?<=^\s+)[\da-f]{12}\b/gm, prefixed);
}

describe("branch records", () => {
  test("give llvm-profgen's flat profile", () => {
    const { profile, usage, warnings } = generate(BRANCHES);
    expect(asText(profile)).toBe(textOf("flat.proftext"));
    expect(usage).toMatchObject({ kind: "branches", total: BRANCHES.split("\n").filter(isSample).length });
    expect(usage.used + usage.outside).toBe(usage.total);
    expect(warnings).toEqual([]);
  });

  test("with stacks give its context-sensitive profile", () => {
    const { profile, usage } = generate(STACKS);
    expect(asText(profile)).toBe(textOf("contexts.proftext"));
    expect(usage.kind).toBe("stacks");
    expect(usage.used + usage.outside + usage.unsureStack).toBe(usage.total);
  });

  test.each([1, 7, 4096])("can come in chunks of %i bytes that are then overwritten", (size) => {
    const reader = new PerfScriptReader(binaryOf("tally"), { names: ["tally"] });
    const [script, buffer] = [Buffer.from(STACKS), Buffer.alloc(size)];
    for (let at = 0; at < script.length; at += size) reader.push(buffer.subarray(0, script.copy(buffer, 0, at)));
    expect(asText(reader.finish().profile)).toBe(textOf("contexts.proftext"));
  });

  test.each([
    ["a BOM and CRLF", (script) => `\ufeff${script.replaceAll("\n", "\r\n")}`],
    ["no last newline", (script) => script.trimEnd()],
    ["more blank lines between samples", (script) => script.replaceAll("/0 \n", "/0 \n\n\n")],
    ["tabs turned to spaces", (script) => script.replaceAll("\t", "        ")],
    [
      "a header and other events",
      (script) => `# ========\n# cmdline : perf\nPERF_RECORD_COMM exec: tally:77/77\n${script}`,
    ],
    ["pids", (script) => script.replace(/^(PERF| {5}\w)/gm, "   77 $1").replaceAll("\n\n", "\n\n   77 \n")],
    [
      "pids and tids",
      (script) => script.replace(/^(PERF| {5}\w)/gm, "   77/78    $1").replaceAll("\n\n", "\n\n   77/78   \n"),
    ],
    [
      "symbols and files",
      (script) => script.replace(/^\s+[\da-f]{12}/gm, "$& add (/tally)").replace(/(0x\w+)\//g, "$1(/a/tally)/"),
    ],
    ["upper-case digits", (script) => script.replace(/(?<=0x)\w+(?=\/)/g, (digits) => digits.toUpperCase())],
    ["leading zeros", (script) => script.replace(/0x(\w{12})\//g, "0x0000$1/")],
    ["a build id before each address", (script) => withBuildIds(script, toHex(openElf(bytesOf("tally")).buildId))],
    ["a sample with no branches first", (script) => script.replace(MAPPING, `${MAPPING} ffffffff81000000\n`)],
  ])("with %s give the same", (_, change) => {
    expect(textFrom(change(BRANCHES))).toBe(textOf("flat.proftext"));
    expect(textFrom(change(STACKS))).toBe(textOf("contexts.proftext"));
  });

  test("addresses with another build id are in another file", () => {
    expect(thrownBy(() => generate(withBuildIds(BRANCHES, "0123"))).message).toMatch(/none of the \d+ samples/);
  });

  test("a stack keeps its outer frames up to the limit, which an error names", () => {
    const frames = STACKS.split("\n\n").flatMap((sample) => sample.match(/^\t.*\n/gm) ?? []);
    const recursive = frames.find((frame, index) => frame === frames[index + 2] || frame === frames[index + 3]);
    const deepened = (count) => STACKS.replaceAll(recursive, recursive.repeat(count));
    expect(textFrom(deepened(1100))).toBe(textFrom(deepened(9)));
    expect(thrownBy(() => generate(deepened(9000)))).toMatchObject({
      code: "limit",
      message: expect.stringContaining("8192 frames"),
    });
  });

  test("a repeat count multiplies its sample", () => {
    expect(textFrom(BRANCHES.replace(/^ /gm, "3\n "))).toBe(times(3n, "flat.proftext"));
    expect(textFrom(STACKS.replaceAll("\n\n", "\n\n3\n"))).toBe(times(3n, "contexts.proftext"));
  });

  test("stacks of file offsets, as perf prints them, keep their contexts", () => {
    const [, start] = /\[(0x\w+).*\/tally/.exec(STACKS);
    const script = STACKS.replace(/^\t.*/gm, (line) =>
      moved(line, (address) => address - start + Number(FILE_OFFSET), Number(start)),
    );
    expect(script).not.toBe(STACKS);
    expect(textFrom(script)).toBe(textOf("contexts.proftext"));
  });

  test.each([
    ["abbbcdcd", "abcd"],
    ["abcabcabc", "abc"],
    ["aabaab", "ab"],
    ["abacaba", "abacaba"],
  ])("the recursion %s collapses to %s", (frames, expected) => {
    expect(collapseRecursion([...frames]).join("")).toBe(expected);
  });
});

describe("processes", () => {
  const lines = BRANCHES.trimEnd().split("\n");
  const interleaved = (other, prefix = (_) => "") =>
    lines.map((line, index) => `${prefix(77)}${line}\n${prefix(88)}${other[index]}\n`).join("");
  const withPid = (pid) => `   ${pid} `;

  test("that load the binary at different addresses all count, with or without pids", () => {
    const other = moved(BRANCHES, (address) => address + 0x40_0000)
      .replaceAll("77/77", "88/88")
      .split("\n");
    expect(textFrom(interleaved(other))).toBe(times(2n, "flat.proftext"));
    expect(textFrom(interleaved(other, withPid))).toBe(times(2n, "flat.proftext"));
  });

  test("another program at the same addresses is told apart by pid, and warned of without", () => {
    const other = BRANCHES.replace("/tally", "/other").replaceAll("77/77", "88/88").split("\n");
    expect(textFrom(interleaved(other, withPid))).toBe(textOf("flat.proftext"));
    expect(generate(interleaved(other)).warnings).toEqual([
      expect.objectContaining({ remedy: expect.stringContaining("Add pid") }),
    ]);
  });

  test("a forked child inherits its parent's mappings", () => {
    expect(textFrom(BRANCHES.replace(/^ /gm, "   99  "))).toBe(textOf("flat.proftext"));
  });
});

describe("the wrong input", () => {
  const withBuildId = (id) => BRANCHES.replace(MAPPING, MAPPING.replace("00:00 0 0", `<${id}>`));

  test.each([
    ["a renamed binary", [BRANCHES, "tally", { names: ["other"] }], "mismatch", /named other.*tally/],
    ["another build", [BRANCHES, "tally-edited", { names: ["tally"] }], "mismatch", /not of this build/],
    [
      "another build, by addresses alone",
      [ADDRESSES, "tally-edited", { names: ["tally-long"] }],
      "mismatch",
      /not of this build/,
    ],
    ["another build id", [withBuildId("00ff")], "mismatch", /build id was 00ff/],
    ["another layout", [BRANCHES.replace(`@ ${FILE_OFFSET} `, "@ 0x90000 ")], "mismatch", /0x90000/],
    ["no mapping events", [BRANCHES.replace(/^PERF.*\n/gm, "")], "missing", /mapping events/],
    ["no samples", [MAPPING], "missing", /no samples/],
    ["no sample in the binary", [`${MAPPING} ffffffff81000000\n`], "missing", /none of the 1 samples/],
    ["a cut record", [BRANCHES.slice(0, -14)], "truncated", /middle of a line/],
    ["a blank line after every line", [STACKS.replaceAll("\n", "\n\n")], "malformed", /blank line/],
    ["perf.data", ["PERFILE2\0\0"], "unrecognized", /binary data/],
    [
      "perf script's default fields",
      [`${MAPPING}           tally 77 1.5: 250000 cpu-clock:u:  401000 main+0x1 (/tally)\n`],
      "malformed",
      /not a sample/,
    ],
    ["addresses with no indent", [`${MAPPING}401530\n401547\n`], "malformed", /indented/],
  ])("%s is an error", (_, args, code, message) => {
    expect(thrownBy(() => generate(...args))).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test("a recorded build id finds the binary under any name", () => {
    const script = withBuildId(toHex(openElf(bytesOf("tally")).buildId));
    expect(textFrom(script, "tally", { names: ["other"] })).toBe(textOf("flat.proftext"));
  });

  test.each([
    ["branches.perfscript", "tally"],
    ["stacks.perfscript", "tally"],
    ["address-stacks.perfscript", "tally-long"],
  ])("damage to %s gives only FormatErrors", (script, binary) => {
    expectOnlyFormatErrors(bytesOf(script).subarray(0, 5000), (bytes) => generate(bytes, binary), 100);
  });

  test("damage to the binary gives only FormatErrors", () => {
    expectOnlyFormatErrors(bytesOf("tally"), (bytes) => {
      const reader = new PerfScriptReader(openProfiledBinary(openElf(bytes)), {
        names: ["tally"],
      });
      reader.push(Buffer.from(STACKS));
      reader.finish();
    });
  });
});

describe("plain addresses", () => {
  test("a sample counts for less in a longer block, and blocks with none are cold", () => {
    const { address } = symbolOf("tally-aarch64.so", "classify");
    const mapping = "PERF_RECORD_MMAP2 1/1: [0x7f0000000000(0x1000) @ 0 00:00 0 0]: r-xp /tally-aarch64.so\n";
    const segment = openElf(bytesOf("tally-aarch64.so")).segments.find(({ executable }) => executable);
    const entry = 0x7f00_0000_0000 + address - Number(segment.address) + segment.fileOffset;
    // The entry block ends with the first branch: B.cond, CBZ or TBZ.
    const NOP = 0xd503201f;
    const words = new Uint32Array(
      Uint8Array.from(
        bytesOf("tally-aarch64.so")
          .subarray(entry % 0x1000)
          .subarray(0, 128),
      ).buffer,
    );
    const length =
      words.filter((word) => word !== NOP).findIndex((word) => [0x54, 0x34, 0x35, 0x36, 0x37].includes(word >>> 24)) +
      1;
    const { profile } = generate(mapping + `${hex(entry + 4).padStart(17)}\n`.repeat(3 * length), "tally-aarch64.so");
    const [{ name, head, body }] = profile.functions;
    expect([name, head, length > 2]).toEqual(["classify", 300n, true]);
    expect(new Set(body.map(({ count }) => count))).toEqual(new Set([300n, 0n]));
  });

  test("real samples of two processes give a flat profile with direct calls", () => {
    const { profile, usage } = generate(ADDRESSES, "tally-long");
    const inProgram = ADDRESSES.match(/^ *\d+ +5[\da-f]{11}$/gm).length;
    expect(usage.kind).toBe("addresses");
    // The rest are in the stubs of .plt.
    expect(usage.used).toBeGreaterThan(0.95 * inProgram);
    expect(profile).toMatchObject({ probeBased: true, contextSensitive: false });
    const main = profile.functions.find(({ name }) => name === "main");
    expect(main.body.flatMap(({ targets }) => targets.map(({ name }) => name))).toContain("classify");
  });

  test("a leaf's inlined lines count as one frame, also where no line with its file follows", () => {
    const script = textOf("address-stacks.perfscript");
    const leaves = /^([^\t\n]+\n)(\t *\w+) (\(\S+\))$/gm;
    const inlined = script.replace(leaves, "$1$2 (inlined)\n$2 (inlined)\n$2 $3");
    expect(inlined).toMatch(/\(inlined\)\n.*tally/);
    const expected = generate(script, "tally-long");
    expect(generate(inlined, "tally-long")).toEqual(expected);
    const withLibraryLeaves = script.replace(leaves, "$1\t           981a5 (inlined)\n$2 $3");
    expect(generate(script + withLibraryLeaves, "tally-long")).toMatchObject({
      usage: { used: expected.usage.used },
      warnings: [{ remedy: "Add --no-inline to perf script." }],
    });
  });

  test("the same samples with stacks give the same, and a warning if the files go unnamed", () => {
    const script = textOf("address-stacks.perfscript");
    expect(textFrom(script, "tally-long")).toBe(textFrom(ADDRESSES, "tally-long"));
    expect(generate(script.replace(/ \(\S+\)$/gm, ""), "tally-long").warnings).toContainEqual(
      expect.objectContaining({ remedy: expect.stringContaining("add dso") }),
    );
  });
});

describe("unsymbolized profiles", () => {
  test.each(["flat", "contexts"])("%s gives what its script does", (stem) => {
    const { profile, ranges, usedRanges } = readUnsymbolizedProfile(bytesOf(`${stem}.unsymbolized`), binaryOf("tally"));
    expect(asText(profile)).toBe(textOf(`${stem}.proftext`));
    expect([ranges, usedRanges]).toEqual(Array(2).fill(textOf(`${stem}.unsymbolized`).match(/\w-\w/g).length));
  });

  test("counts are exact up to 2^53, and beyond it an error", () => {
    const scaled = (zeros) => Buffer.from(textOf("flat.unsymbolized").replace(/(?<=:\d+)$/gm, "0".repeat(zeros)));
    const { profile } = readUnsymbolizedProfile(scaled(9), binaryOf("tally"));
    expect(asText(profile)).toBe(times(10n ** 9n, "flat.proftext"));
    expect(thrownBy(() => readUnsymbolizedProfile(scaled(14), binaryOf("tally")))).toMatchObject({
      code: "limit",
      message: "a count passes 2^53",
    });
  });

  test("a cut file and another build are errors", () => {
    const text = textOf("flat.unsymbolized");
    expect(
      thrownBy(() => readUnsymbolizedProfile(Buffer.from(text.replace(/.*\n$/, "")), binaryOf("tally"))),
    ).toMatchObject({ code: "truncated" });
    expect(thrownBy(() => readUnsymbolizedProfile(Buffer.from(text), binaryOf("tally-edited")))).toMatchObject({
      code: "mismatch",
    });
  });

  test("damage gives only FormatErrors", () => {
    const binary = binaryOf("tally");
    expectOnlyFormatErrors(bytesOf("contexts.unsymbolized"), (bytes) => readUnsymbolizedProfile(bytes, binary));
  });
});

test("a reader that has refused a line gives no profile of the rest", () => {
  const reader = new PerfScriptReader(binaryOf("tally"), { names: ["tally"] });
  reader.push(Buffer.from(BRANCHES));
  const error = thrownBy(() => reader.push(Buffer.from(`nonsense\n${BRANCHES}`)));
  expect(thrownBy(() => reader.finish())).toBe(error);
});
