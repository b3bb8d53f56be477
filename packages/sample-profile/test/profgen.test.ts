import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openElf } from "@profkit/elf-sections";
import { nameHash } from "@profkit/llvm-support";
import { lacks, run, scratchFolder, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { openProfiledBinary, readUnsymbolizedProfile } from "../src/index.js";
import { asText, bytesOf, generate, pathOf, seeded, textOf } from "./fixtures.js";

const PLAIN = ["csspgo-preinliner", "gen-cs-nested-profile", "csprof-merge-cold-context", "infer-missing-frames"].map(
  (option) => `--${option}=0`,
);
const KERNEL = "0xffffffff81000000";

/** What real hardware adds: lost records, interrupts, and stacks that lack frames or hold garbage. */
function withNoise(script, random) {
  return script
    .replace(
      / (0x\w+)\/(0x\w+)\/P\S+ /g,
      (record, from, to) =>
        ["", ` ${KERNEL}/${to}/P/-/-/0 ${record}`, ` ${from}/${KERNEL}/P/-/-/0 `][random(40)] ?? record,
    )
    .replace(
      /(?<=\w\n)\t.*\n/g,
      (frame) => ["", frame + frame, "\t    7f0000000000\n", frame.replace(/.\n/, "0\n")][random(25)] ?? frame,
    );
}

/** A script of a random walk through AArch64 code, as llvm-objdump lists it. */
function walk(binary, random) {
  const listing = run("llvm-objdump-22", ["-d", "--no-show-raw-insn", "-j", ".text", pathOf(binary)]);
  const code = new Map(
    Array.from(listing.matchAll(/^ +(\w+):\s+(\S+).*?(?:0x(\w+) <.*)?$/gm), ([, at, name, to]) => [
      Number(`0x${at}`),
      { name, to: Number(`0x${to}`) },
    ]),
  );
  const entries = Array.from(listing.matchAll(/^(\w+) </gm), ([, at]) => Number(`0x${at}`));
  const { address, fileOffset } = openElf(bytesOf(binary)).segments.find(({ executable }) => executable);
  const bias = 0x7f00_0000_0000 + fileOffset - Number(address);
  const hex = (at) => (at + bias).toString(16);
  let script = `PERF_RECORD_MMAP2 1/1: [0x7f0000000000(0x1000) @ 0 00:00 0 0]: r-xp /${binary}\n`;
  const [stack, records] = [[], []];
  for (let at = entries[0]; records.length < 3000; ) {
    const { name, to } = code.get(at) ?? { name: "ret" };
    if (!/^(b|bl|br|blr|ret)$/.test(name) && !(/^(b\.|cb|tb)/.test(name) && random(2))) {
      at += 4;
      continue;
    }
    if (name.startsWith("bl")) stack.push(at + 4);
    const target = (name === "ret" ? stack.pop() : to) || entries[random(entries.length)];
    records.unshift(` 0x${hex(code.has(at) ? at : 0x9_0000)}/0x${hex(target)}/P/-/-/0`);
    at = target;
    if (records.length % 6 === 0)
      script += `\n${[at, ...stack.toReversed()]
        .slice(0, 40)
        .map((frame) => `\t${hex(frame).padStart(16)}\n`)
        .join("")}${records.slice(0, 8).join("")}\n`;
  }
  return script;
}

describe.skipIf(lacks("llvm-profgen-22", "llvm-objdump-22"))("beside llvm-profgen", () => {
  const folder = scratchFolder();
  const [input, output] = ["script", "profile"].map((name) => join(folder, name));
  function expectSame(script, binary, ignoreStacks = false) {
    writeFileSync(input, script);
    const flags = [
      `--binary=${pathOf(binary)}`,
      `--perfscript=${input}`,
      `--output=${output}`,
      `--ignore-stack-samples=${ignoreStacks}`,
    ];
    run("llvm-profgen-22", [...flags, "--format=text", ...PLAIN]);
    expect(asText(generate(script, binary, { ignoreStacks }).profile)).toBe(readFileSync(output, "utf8"));
  }

  test.each([1, 2, 3, 4, 5, 6])("noisy records give the same profiles, seed %i", (seed) => {
    for (const script of ["branches.perfscript", "stacks.perfscript"])
      expectSame(withNoise(textOf(script), seeded(seed)), "tally");
  });

  test("stacks can be ignored", () => expectSame(textOf("stacks.perfscript"), "tally", true));

  test("inlinees without their inline context are left out alike, with a warning", () => {
    const binary = "tally-aarch64-g0.so";
    const script = walk(binary, seeded(1)).replace(/^(\t.*)?\n/gm, "");
    expectSame(script, binary);
    expect(generate(script, binary).warnings).toMatchObject([
      { message: expect.stringContaining("no inline context") },
    ]);
  });

  test("an AArch64 shared library gives the same profiles", () => {
    const script = walk("tally-aarch64.so", seeded(1));
    expectSame(script, "tally-aarch64.so");
    expectSame(script.replace(/^(\t.*)?\n/gm, ""), "tally-aarch64.so");
  });
});

describe.skipIf(lacks("clang-22", "ld.lld-22"))("the index of an inlined call", () => {
  const folder = scratchFolder();
  function profileWith(index) {
    const [main, inlinee] = ["main", "f"].map((name) => nameHash(name));
    const descriptor = (name) => `.quad ${nameHash(name)}, 7\n.byte ${name.length}\n.ascii "${name}"`;
    const assembly = `.type main,@function
      main: .pseudoprobe ${main} 1 0 0 main
      nop
      .pseudoprobe ${inlinee} 1 0 0 @ ${main}:${index} main
      ret
      .size main,.-main
      .section .pseudo_probe_desc
      ${descriptor("main")}
      ${descriptor("f")}\n`;
    writeFileSync(join(folder, "main.s"), assembly);
    run("clang-22", ["-shared", "-nostdlib", "-fuse-ld=lld", "-Wl,-z,separate-code", "main.s", "-o", "main.so"], {
      cwd: folder,
    });
    const binary = openProfiledBinary(openElf(readFileSync(join(folder, "main.so"))));
    return asText(readUnsymbolizedProfile(Buffer.from("1\n0-1:5\n0\n"), binary).profile);
  }

  test("has 20 bits", () => {
    expect(profileWith(2 ** 16 - 1)).toContain(" 65535: f:5");
    expect(thrownBy(() => profileWith(2 ** 20))).toMatchObject({ message: "a probe index is 2^20 or more" });
  });
});
