import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openElf } from "@profkit/elf-sections";
import { scratchFolder } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { describe, expect, it } from "vitest";

const binary = (name) => fixture("pseudo-probe", name);
const KILN = binary("kiln-22");
const probes = (...args) => profkit(["probes", ...args]).stdout;
const parseLines = (text) => text.trim().split("\n").map(JSON.parse);

function edited(edit) {
  const bytes = readFileSync(KILN);
  edit(bytes, openElf(bytes));
  const path = join(scratchFolder(), "edited");
  writeFileSync(path, bytes);
  return path;
}

function strippedAlone() {
  const path = join(scratchFolder(), "stripped");
  copyFileSync(binary("stripped"), path);
  return path;
}

describe("probes dump", () => {
  it("reads COFF and Mach-O", () => {
    expect(probes("dump", binary("kiln.exe"))).toMatch(/^0x140001022 +DirectCall +\?fire@kiln/m);
    expect(probes("dump", binary("kiln.dylib"), "--arch=arm64")).toMatch(/^0x434 +DirectCall +kiln::fire\(int\)/m);
    expect(attempt(["probes", "dump", binary("kiln.dylib"), "--arch=x86_64"]).stderr).toContain("only for arm64");
  });

  it("prints the same objects as JSON lines and as an array", () => {
    const objects = parseLines(probes("dump", KILN, "--format=jsonl"));
    expect(objects).toHaveLength(85);
    expect(objects[4]).toEqual({
      address: "0x201360",
      function: "_ZN4kiln5limitEii",
      guid: readFileSync(`${KILN}.txt`, "utf8").match(/GUID: (\d+) Name: _ZN4kiln5limitEii/)[1],
      index: 1,
      discriminator: 0,
      type: "Block",
      inlined: [
        { function: "_ZN4kiln4fireEi", index: 6 },
        { function: "_ZN4kiln4rampEii", index: 2 },
      ],
    });
    expect(JSON.parse(probes("dump", KILN, "--format=json"))).toEqual(objects);
  });

  it("selects by mangled or demangled name, and says when nothing matches", () => {
    const text = probes("dump", KILN, "--function", "^kiln::fire");
    expect(text).toMatch(/^0x201360 +Block +kiln::ramp\(int, int\):1\n +inlined at kiln::fire\(int\):6$/m);
    expect(text).not.toContain("soak");
    expect(probes("dump", KILN, "--function=4fireEi")).toBe(text);
    expect(attempt(["probes", "dump", KILN, "--function=ice"])).toMatchObject({ status: 1, stdout: "" });
  });

  it("gives sections and offsets in an object", () => {
    expect(probes("dump", binary("kiln-22.o"), "--function=_start")).toMatch(/^\.text\._start\+0x1 /);
  });

  it("finds a stripped binary's debug file, takes one by name, and warns without one", () => {
    const [expected, alone] = [probes("dump", KILN), strippedAlone()];
    expect(probes("dump", binary("stripped"))).toBe(expected);
    for (const option of ["--debug-binary", "--symbols"]) {
      expect(probes("dump", alone, option, binary("stripped.debug"))).toBe(expected);
    }
    const { stdout, stderr } = profkit(["probes", "dump", alone, "--format=jsonl"]);
    expect(parseLines(stdout)[0].address).toBeNull();
    expect(stderr).toContain("85 probes have no address");
  });

  it("keeps a hostile name from acting on the terminal", () => {
    const path = edited((bytes, elf) => {
      bytes.write('\x1b[2J"\\', bytes.indexOf("_start", elf.section(".pseudo_probe_desc").fileOffset));
    });
    expect(probes("dump", path) + probes("stats", path)).not.toContain("\x1b");
    expect(parseLines(probes("dump", path, "--format=jsonl")).map((probe) => probe.function)).toContain('\x1b[2J"\\');
  });

  it.each([
    [fixture("elf-sections", "little-64"), "-fpseudo-probe-for-profiling"],
    [fixture("macho-sections", "prog"), "no __probes section"],
    [`${KILN}.txt`, "not an ELF"],
  ])("refuses what has no probes to read", (path, saying) => {
    expect(attempt(["probes", "dump", path])).toMatchObject({ status: 1, stderr: expect.stringContaining(saying) });
  });
});

describe("probes lookup", () => {
  it("answers addresses and ranges in the order given", () => {
    const answers = JSON.parse(probes("lookup", KILN, "201362", "0x10", "0x201360-0x201363", "--format=json"));
    expect(answers.map(({ query, probes }) => [query, probes.length])).toEqual([
      ["0x201362", 1],
      ["0x10", 0],
      ["0x201360-0x201363", 4],
    ]);
    expect(probes("lookup", KILN, "0x201362", "0x10")).toBe(
      "0x201362  DirectCall    kiln::fire(int):5\n0x10  no probes\n",
    );
  });

  it("gives for the whole address space what dump gives", () => {
    const [answer] = parseLines(probes("lookup", KILN, "0-ffffffffffffffff", "--format=jsonl"));
    expect(answer.probes).toEqual(JSON.parse(probes("dump", KILN, "--format=json")));
  });

  it("reads standard input as people save it", () => {
    const input = "\ufeff0X201362 \r\n\r\n# hot\r\n  0000000000201360\t10 # cold\r\n";
    const expected = probes("lookup", KILN, "201362", "201360", "10");
    expect(profkit(["probes", "lookup", KILN], { input }).stdout).toBe(expected);
    expect(profkit(["probes", "lookup", KILN, "-"], { input }).stdout).toBe(expected);
    expect(JSON.parse(profkit(["probes", "lookup", KILN, "--format=json"], { input: "\n" }).stdout)).toEqual([]);
  });

  it("names a word that is no address", () => {
    expect(attempt(["probes", "lookup", KILN, "main"])).toMatchObject({ status: 2, stdout: "" });
    const { status, stderr } = attempt(["probes", "lookup", KILN], { input: "10\n20-10\n" });
    expect([status, stderr]).toEqual([1, expect.stringContaining('line 2: "20-10"')]);
  });

  it("says why a stripped binary has no answer", () => {
    expect(profkit(["probes", "lookup", strippedAlone(), "201362"]).stderr).toContain("--debug-binary");
  });
});

describe("probes stats", () => {
  it("ranks functions and inlinees by their bytes", () => {
    const statistics = JSON.parse(probes("stats", KILN, "--format=json", "--limit=0"));
    expect(statistics).toMatchObject({ probes: 85, records: 18, topLevelRecords: 8 });
    expect(statistics).not.toHaveProperty("inlinedHosts");
    const sizes = statistics.largestFunctions.map(({ bytes }) => bytes);
    expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
    expect(sizes.reduce((a, b) => a + b)).toBe(statistics.probeBytes);
    expect(statistics.largestInlinees[0]).toMatchObject({ function: "_ZN4kiln5limitEii", copies: 7 });
    const text = probes("stats", KILN, "-n", "1");
    expect(text).toMatch(/ 7 {2}kiln::limit\(int, int\)$/m);
    expect(text).not.toContain("ramp");
  });
});

describe("probes verify", () => {
  it("passes a sound binary, also with warnings", () => {
    expect(profkit(["probes", "verify", KILN])).toMatchObject({
      stdout: `${KILN}: ok: 85 probes in 18 records\n`,
      stderr: "",
    });
    expect(profkit(["probes", "verify", binary("same-name")]).stderr).toMatch(/^warning: .*\n +- kiln::inspect/m);
  });

  it("fails on probes outside their function or with no address", () => {
    const { status, stdout } = attempt(["probes", "verify", binary("block-sections-19"), "--format=json"]);
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      ok: false,
      findings: [{ kind: "outside-function" }, { severity: "warning" }],
    });
    expect(attempt(["probes", "verify", strippedAlone()]).status).toBe(1);
  });

  it("fails on damage, with its offset", () => {
    const path = edited((bytes, elf) => bytes.writeUInt8(0x8f, elf.section(".pseudo_probe").fileOffset + 11));
    const { status, stdout, stderr } = attempt(["probes", "verify", path, "--format=json"]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("at byte 11 of .pseudo_probe")]);
    expect(JSON.parse(stdout)).toMatchObject({ ok: false, damage: { code: "malformed", byteOffset: 11 } });
  });
});
