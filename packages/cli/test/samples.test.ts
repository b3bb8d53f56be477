import { copyFileSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { describe, expect, test } from "vitest";

const inFixtures = { cwd: fixture("sample-profile") };
const pathOf = (name) => fixture("sample-profile", name);
const textOf = (name) => readFileSync(pathOf(name), "utf8");
const words = (line) => line.split(" ");
const folder = scratchFolder();
const out = join(folder, "out");
const hasStatus = (status, message) => ({ status, stderr: expect.stringMatching(message) });

function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

describe.skipIf(lacks("llvm-profdata-22"))("beside llvm-profdata", () => {
  const llvm = (args) => run("llvm-profdata-22", args, inFixtures);

  test.each([
    "--text flat.proftext --weighted-input=3,flat.extbinary",
    "contexts.extbinary contexts.proftext",
    "--extbinary --use-md5 --compress-all-sections nested.proftext",
    "--binary lines.binary lines-compressed.extbinary",
    "--function=i --no-function=^main flat.proftext",
    `--gen-partial-profile --prof-sym-list=${saved("symbols", "b\na\n")} flat.proftext`,
    `--remapping-file=${saved("names", "main start\n")} lines.proftext`,
  ])("merge --sample %s", (line) => {
    const shown = () =>
      llvm([
        "show",
        "--sample",
        "--detailed-summary",
        ...(line.includes("sym-list") ? ["--show-prof-sym-list"] : []),
        out,
      ]);
    llvm(["merge", "--sample", ...words(line), "-o", out]);
    const [expected, magic] = [shown(), readFileSync(out).subarray(0, 9)];
    profkit(["merge", "--sample", ...words(line), "-o", out], inFixtures);
    expect([shown(), readFileSync(out).subarray(0, 9)]).toEqual([expected, magic]);
  });

  test.each([
    "flat.extbinary --all-functions --counts --detailed-summary",
    "contexts.extbinary --detailed-summary --topn=2",
    "nested.proftext --hot-func-list --function=main",
    "lines.binary",
    "flat-md5.extbinary --show-sec-info-only",
    "lines-compressed.extbinary --show-sec-info-only",
  ])("show --sample %s", (line) => {
    const args = ["show", "--sample", ...words(line)];
    expect(profkit(args, inFixtures).stdout).toBe(llvm(args));
  });

  test("show --sample --json has LLVM's fields, with counts as strings", () => {
    const args = words("show --sample --json flat.extbinary");
    const ours = JSON.parse(profkit(args, inFixtures).stdout, (key, value) => (key === "checksum" ? undefined : value));
    expect(ours).toEqual(
      JSON.parse(llvm(args), (key, value) =>
        /total|head|samples/.test(key) && !Array.isArray(value) ? `${value}` : value,
      ),
    );
  });
});

describe("merge --sample and show --sample", () => {
  test("a checksum conflict names the function, both files and the loss", () => {
    const [a, b] = [7, 8].map((checksum) =>
      saved(`${checksum}.prof`, `hot:50:0\n 1: 50\n !CFGChecksum: ${checksum}\n`),
    );
    const { stderr } = profkit(["merge", "--sample", a, b, "-o", out]);
    for (const part of ["function: hot", `in 1 input: ${b}`, `kept from 1 input: ${a}`, "cost 50 samples"])
      expect(stderr).toContain(part);
  });

  test("a damaged input can be skipped, and adds nothing", () => {
    const cut = saved("cut.prof", readFileSync(pathOf("flat.extbinary")).subarray(0, -20));
    expect(attempt(["merge", "--sample", "--text", cut, pathOf("flat.proftext")])).toMatchObject(
      hasStatus(1, /cut\.prof: truncated/),
    );
    expect(profkit(["merge", "--sample", "--text", "--failure-mode=all", cut, pathOf("flat.proftext")]).stdout).toBe(
      textOf("flat.proftext"),
    );
  });

  test("--report gives each input's fate, and gzip, standard input, a BOM and CRLF make no difference", () => {
    const text = textOf("flat.proftext");
    const inputs = [
      saved("windows.prof", `\ufeff${text.replaceAll("\n", "\r\n\r\n")}`),
      saved("packed.prof", gzipSync(readFileSync(pathOf("flat.extbinary")))),
      "-",
      saved("nothing.prof", ""),
      saved("short.prof", text.slice(0, text.lastIndexOf("Checksum"))),
    ];
    const merge = ["merge", "--sample", "--text"];
    const { stdout } = profkit([...merge, "--failure-mode=all", "--report", out, ...inputs], { input: text });
    expect(stdout).toBe(profkit([...merge, "--weighted-input=3,flat.proftext"], inFixtures).stdout);
    expect(JSON.parse(readFileSync(out, "utf8")).inputs).toMatchObject([
      ...Array(3).fill({ fate: "merged", warnings: [] }),
      { fate: "empty" },
      { fate: "damaged", code: "truncated" },
    ]);
  });

  test("text that may be cut inside a number is warned of", () => {
    const cut = saved("open.prof", "f:500:0\n 1: 50");
    expect(attempt(["merge", "--sample", cut, "-o", out])).toMatchObject(hasStatus(0, /may be truncated/));
  });

  test("profiles with no function are an error that leaves the old output, unless allowed", () => {
    const [hollow, old] = [join(folder, "hollow.prof"), saved("old.prof", "old")];
    profkit(["merge", "--sample", "--allow-empty", saved("comment.prof", "# none\n"), "-o", hollow]);
    expect(attempt(["merge", "--sample", hollow, "-o", old])).toMatchObject(hasStatus(1, /no input holds a function/));
    expect(readFileSync(old, "utf8")).toBe("old");
    expect(attempt(["merge", "--sample", hollow, pathOf("flat.proftext"), "-o", old])).toMatchObject(
      hasStatus(0, /holds no function\s+in 1 input: .*hollow/),
    );
  });

  test("renaming keeps the checksums, which LLVM drops", () => {
    const args = ["merge", "--sample", "--text", "-r", saved("renames", "twice thrice\n"), "flat.proftext"];
    expect(profkit(args, inFixtures).stdout).toBe(textOf("flat.proftext").replaceAll("twice", "thrice"));
  });

  test("text says what it cannot hold", () => {
    expect(profkit(words("merge --sample --text flat-md5.extbinary"), inFixtures).stderr).toMatch(
      /no room for the mark of hashed names/,
    );
  });

  test.each([
    ["merge --sample flat.proftext contexts.proftext", /contexts\.proftext: .*context-sensitive/],
    ["merge --sample --binary flat.proftext", /cannot hold checksums/],
    ["merge --sample --text --use-md5 flat.proftext", /--use-md5 needs the extbinary/],
    ["merge --sample tally", /executable/],
    ["merge flat.proftext", /--sample/],
    ["show --sample --function=absent flat.proftext", /absent/],
  ])("%s is refused", (line, message) => {
    expect(attempt(words(line), inFixtures)).toMatchObject(hasStatus(1, message));
  });

  test("an escape in a name stays text", () => {
    expect(profkit(["show", "--sample", saved("escape.prof", "f\x1b[2J:1:0\n")]).stdout).toContain(
      "Function: f\\x1b[2J:",
    );
  });
});

describe.skipIf(lacks("llvm-profdata-13"))("for LLVM 13", () => {
  const llvm = (line) => run("llvm-profdata-13", words(`merge --sample ${line}`), inFixtures);
  const readers = (path) => /Read by +(.*)/.exec(profkit(["inspect", path]).stdout)[1];

  test("--llvm 13, or inputs that 13 wrote, give a file that it reads", () => {
    const own = join(folder, "own");
    llvm(`--extbinary lines.proftext -o ${own}`);
    for (const inputs of ["--llvm=13 lines.proftext", `--compress-all-sections ${own}`]) {
      profkit(words(`merge --sample ${inputs} -o ${out}`), inFixtures);
      expect([llvm(`--text ${out}`), readers(out)]).toEqual([llvm(`--text ${own}`), expect.stringContaining("13")]);
    }
    expect(readers(pathOf("lines-compressed.extbinary"))).toContain("14");
  });

  test.each(["[main:1 @ f]:5:1\n 1: 5\n", "f:5:1\n 1: 5\n !CFGChecksum: 7\n"])(
    "its layout of %j is refused by name",
    (text) => {
      llvm(`--extbinary ${saved("metadata", text)} -o ${out}`);
      expect(attempt(["show", "--sample", out])).toMatchObject(hasStatus(1, /layout of LLVM 13/));
    },
  );
});

describe("probes profile", () => {
  const generate = (line, options = {}) =>
    attempt(["probes", "profile", "--format=text", "-o", "-", ...words(line)], { ...inFixtures, ...options });
  const script = readFileSync(pathOf("branches.perfscript"));

  test("takes llvm-profgen's spellings, and reports the samples used", () => {
    const off =
      "--csspgo-preinliner=0 --gen-cs-nested-profile=0 --csprof-merge-cold-context=false --infer-missing-frames=0";
    const report = join(folder, "report.json");
    const { stderr } = generate(`-binary=tally --ps stacks.perfscript ${off} --output=${out} --report ${report}`);
    expect(readFileSync(out, "utf8")).toBe(textOf("contexts.proftext"));
    const { used, total, kind } = JSON.parse(readFileSync(report, "utf8"));
    expect([kind, total]).toEqual(["stacks", textOf("stacks.perfscript").match(/^ 0x/gm).length]);
    expect(stderr).toContain(`used ${used} of ${total} samples`);
  });

  test("--report tells of a failure, and never takes the output's place", () => {
    const report = saved("earlier.json", '{"succeeded": true}');
    generate(`--binary tally-edited --perfscript branches.perfscript --report ${report}`);
    expect(JSON.parse(readFileSync(report, "utf8"))).toEqual({
      succeeded: false,
      error: expect.stringContaining("branches.perfscript"),
    });
    for (const places of [`-o ${out} --report ${out}`, "--report -"]) {
      expect(generate(`--binary tally --perfscript branches.perfscript ${places}`)).toMatchObject(
        hasStatus(2, /one place/),
      );
    }
  });

  test("the report of a failure does not replace a script that was never opened", () => {
    const path = saved("script", script);
    expect(generate(`--binary absent --perfscript ${path} --report ${path}`)).toMatchObject(hasStatus(1, /an input/));
    expect(readFileSync(path).equals(script)).toBe(true);
  });

  test("a second script is not dropped in silence", () => {
    const { stderr } = generate("--binary tally --ps stacks.perfscript --perfscript=branches.perfscript");
    expect(stderr).toContain("--perfscript is given more than once");
  });

  test("reads standard input, gzip and an unsymbolized profile", () => {
    for (const input of [script, gzipSync(script)])
      expect(generate("--binary tally --perfscript -", { input }).stdout).toBe(textOf("flat.proftext"));
    expect(generate("--binary tally --unsymbolized-profile flat.unsymbolized").stdout).toBe(textOf("flat.proftext"));
    expect(generate("--binary tally --perfscript -", { input: gzipSync(script).subarray(0, -30) })).toMatchObject(
      hasStatus(1, /truncated gzip/),
    );
  });

  test.skipIf(lacks("zstd"))("reads zstd", () => {
    run("zstd", ["-qf", pathOf("branches.perfscript"), "-o", out]);
    expect(generate(`--binary tally --perfscript ${out}`).stdout).toBe(textOf("flat.proftext"));
    expect(generate("--binary tally --perfscript -", { input: readFileSync(out).subarray(0, -30) })).toMatchObject(
      hasStatus(1, /truncated zstd/),
    );
  });

  test("a renamed binary is an error that writes nothing, unless it is a link or its old name is given", () => {
    const [renamed, link, unwritten] = ["renamed", "link", "unwritten"].map((name) => join(folder, name));
    copyFileSync(pathOf("tally"), renamed);
    symlinkSync(pathOf("tally"), link);
    expect(generate(`--binary ${renamed} --ps branches.perfscript -o ${unwritten}`)).toMatchObject(
      hasStatus(1, /--mapped-name/),
    );
    expect(existsSync(unwritten)).toBe(false);
    expect(generate(`--binary ${renamed} --ps branches.perfscript --mapped-name tally`).stdout).toBe(
      textOf("flat.proftext"),
    );
    expect(generate(`--binary ${link} --ps branches.perfscript`).stdout).toBe(textOf("flat.proftext"));
  });

  test.skipIf(lacks("llvm-objcopy-22"))("a stripped binary needs its debug file", () => {
    const [stripped, debug] = ["tally", "tally.debug"].map((name) => join(folder, name));
    run("llvm-objcopy-22", ["--only-keep-debug", pathOf("tally"), debug]);
    run("llvm-objcopy-22", ["--strip-all-gnu", pathOf("tally"), stripped]);
    expect(generate(`--binary ${stripped} --ps branches.perfscript`)).toMatchObject(hasStatus(1, /--debug-binary/));
    run("llvm-objcopy-22", ["--strip-all", pathOf("tally"), stripped]);
    expect(generate(`--binary ${stripped} --debug-binary ${debug} --ps branches.perfscript`).stdout).toBe(
      textOf("flat.proftext"),
    );
    run("llvm-objcopy-22", [`--add-gnu-debuglink=${debug}`, stripped]);
    expect(generate(`--binary ${stripped} --ps branches.perfscript`).stdout).toBe(textOf("flat.proftext"));
  });

  test.each([
    "csspgo-preinliner",
    "infer-missing-frames",
    "gen-cs-nested-profile",
    "csprof-merge-cold-context",
    "perfdata",
  ])("--%s=1 is refused by name", (option) => {
    expect(generate(`--binary tally --ps stacks.perfscript --${option}=1`)).toMatchObject(hasStatus(2, `--${option}`));
  });
});

describe.skipIf(lacks("clang-22"))("clang puts the counts into IR", () => {
  const programs = fileURLToPath(new URL("../../../tools/fixtures/programs", import.meta.url));

  /** The entry count of a function of tally.c, and the weights of the cases of its switch. */
  function weightsIn(profile, name, ...flags) {
    // Without inference clang copies the counts, and does not make them fit the flow.
    const use = [
      `-fprofile-sample-use=${profile}`,
      "-mllvm",
      "-sample-profile-use-profi=0",
      "-mllvm",
      "-print-after=sample-profile",
      "-mllvm",
      "-print-module-scope",
    ];
    const args = [
      "-O2",
      "-gmlt",
      "-fpseudo-probe-for-profiling",
      ...use,
      ...flags,
      "-c",
      "samples/tally.c",
      "-o",
      "/dev/null",
    ];
    const ir = run("sh", ["-c", 'clang-22 "$@" 2>&1', "sh", ...args], { cwd: programs });
    const body = new RegExp(`^define [^\\n]*@${name}[^]*?^}`, "m").exec(ir)[0];
    const numbersAt = (pattern) =>
      new RegExp(`^!${pattern.exec(body)?.[1]} = (.*)`, "m")
        .exec(ir)?.[1]
        .match(/(?<=i\d\d )\d+/g)
        .map(Number);
    return { entry: numbersAt(/^define.*!prof !(\d+)/)[0], cases: numbersAt(/^ *\].*!prof !(\d+)/m) };
  }

  test.each([
    ["branch records", "tally", "branches.perfscript", "--format=text"],
    ["branch records with stacks", "tally", "stacks.perfscript", "--format=extbinary"],
    ["plain addresses", "tally-long", "addresses.perfscript", "--compress-all-sections"],
  ])("from %s", (_, binary, script, form) => {
    profkit(["probes", "profile", `--binary=${binary}`, `--perfscript=${script}`, form, "-o", out], inFixtures);
    const [{ head, body }] = JSON.parse(profkit(["show", "--sample", "--json", "--function=classify", out]).stdout);
    const { entry, cases } = weightsIn(out, "classify");
    // Probes 2 to 6 are the cases, and clang adds 1 to each weight. Its first weight is the default's.
    const counts = [2, 3, 4, 5, 6].map((index) => Number(body.find(({ line }) => line === index).samples) + 1);
    expect(Math.max(...counts)).toBeGreaterThan(2);
    expect([entry, cases.slice(1)]).toEqual([Number(head) + 1, counts]);
  });

  test("for a static function, from hashed names", () => {
    const entries = ["--format=text", "--use-md5"].map((form) => {
      profkit(["probes", "profile", "--binary=tally", "--perfscript=branches.perfscript", form, "-o", out], inFixtures);
      return weightsIn(out, "_ZL8scramble").entry;
    });
    expect(entries).toEqual(Array(2).fill(Number(/^_ZL8scramble.*:(\d+)$/m.exec(textOf("flat.proftext"))[1]) + 1));
  });
});

describe("probes stale", () => {
  const stale = (line) => attempt(["probes", "stale", ...words(line)], inFixtures);

  test("exits with 1 above --max-stale", () => {
    expect(stale("tally flat.extbinary")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^0 of 10 functions/),
    });
    const { status, stdout } = stale("tally-edited flat.extbinary --format=json");
    const { share, stale: listed } = JSON.parse(stdout);
    expect([status, listed.map(({ status }) => status)]).toEqual([1, ["changed", "changed", "gone"]]);
    expect(stale(`tally-edited flat.extbinary --max-stale ${Math.floor(share * 100)}`).status).toBe(1);
    expect(stale(`tally-edited flat.extbinary --max-stale ${Math.ceil(share * 100)}%`).status).toBe(0);
  });

  test.skipIf(lacks("llvm-objcopy-22"))("finds the probes of a stripped build, new or old, in a folder", () => {
    const debugFolder = scratchFolder();
    const [stripped, debug] = [join(scratchFolder(), "tally"), join(debugFolder, "tally.debug")];
    copyFileSync(pathOf("tally"), debug);
    run("llvm-objcopy-22", ["--strip-all", `--add-gnu-debuglink=${debug}`, debug, stripped]);
    for (const line of [`${stripped} flat.extbinary`, `tally ${stripped}`]) {
      expect(stale(line)).toMatchObject(hasStatus(1, /no \.pseudo_probe section/));
      expect(stale(`${line} --debug-file-directory ${debugFolder}`)).toMatchObject({
        status: 0,
        stdout: expect.stringMatching(/^0 of \d+ functions/),
      });
    }
  });

  test("says why, where it can tell", () => {
    expect(stale("tally tally-llvm16").stdout).toMatch(/older binary is from LLVM 18 or earlier/);
    expect(stale("tally-moved flat.proftext").stdout).toMatch(
      /renamed +scramble[\s\S]*3 static functions.*source path/,
    );
    expect(stale("tally-edited flat.proftext").stdout).not.toMatch(/LLVM|source path/);
  });
});
