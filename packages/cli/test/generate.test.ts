import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { perfDataOfScript } from "@profkit/testing/perf-data";
import { describe, expect, test } from "vitest";

const inFixtures = { cwd: fixture("sample-profile") };
const SOURCE = fileURLToPath(new URL("../../../tools/fixtures/programs/samples/relay.c", import.meta.url));
const pathOf = (name) => fixture("sample-profile", name);
const textOf = (name) => readFileSync(pathOf(name), "utf8");
const words = (line) => line.split(" ").filter(Boolean);
const folder = scratchFolder();
const [out, theirs, data] = ["out", "theirs", "perf.data"].map((name) => join(folder, name));
const generate = (line, options = inFixtures) => attempt(["sample", "generate", ...words(line)], options);
const failsWith = (message) => ({ status: 1, stderr: expect.stringMatching(message) });
const RELAY = "--binary=relay --perfscript=relay.perfscript";
const PROBES = "--binary=relay-probes --perfscript=relay-probes.perfscript";
const CONTEXTS = "--csspgo-preinliner=0 --gen-cs-nested-profile=0";
const PLAIN = `${CONTEXTS} --csprof-merge-cold-context=0`;
writeFileSync(data, perfDataOfScript(readFileSync(pathOf("relay.perfscript"))));

describe.skipIf(lacks("llvm-profgen-22", "llvm-profdata-22"))("beside llvm-profgen", () => {
  function both(line) {
    run("llvm-profgen-22", words(`${line} -o ${theirs}`), inFixtures);
    expect(generate(`${line} -o ${out}`)).toMatchObject({ status: 0 });
    return [out, theirs];
  }
  function expectSame(line) {
    const [ours, expected] = both(line).map((path) => readFileSync(path, "utf8"));
    expect(expected).not.toBe("");
    expect(ours).toBe(expected);
  }

  describe.each([RELAY, PROBES])("%s", (files) => {
    test.each([
      "--csspgo-preinliner=0 --profile-summary-hot-count=150 --csprof-max-cold-context-depth=2",
      `${CONTEXTS} --trim-cold-profile --profile-summary-cutoff-hot=700000`,
      `${PLAIN} --compress-recursion=0 --infer-missing-frames=0 --update-total-samples`,
      `${PLAIN} --csprof-max-context-depth=1`,
      `${PLAIN} --csprof-max-unsymbolized-context-depth=1 --max-search-depth=1`,
      "--csspgo-replay-preinline --csprof-merge-cold-context --generate-merged-base-profiles",
      "--use-context-cost-for-preinliner=0 --sample-profile-inline-limit-min=5 --sample-profile-inline-growth-limit=2",
      "--sample-profile-hot-inline-threshold=1 --csspgo-preinliner-multiplier-for-previous-inlining=1 --trim-cold-profile",
      "--profile-summary-cold-count=15 --sample-profile-cold-inline-threshold=30 --sort-profiled-scc-member=0",
      "--ignore-stack-samples --fill-zero-for-all-funcs --update-total-samples --mark-all-context-preinlined",
      "--ignore-stack-samples --trim-cold-profile --profile-summary-cold-count=150 --load-function-from-symbol=0",
    ])("%s", (flags) => expectSame(`${files} --format=text ${flags}`));

    test("extbinary has the same sections, symbols and counts", () => {
      const shown = both(`${files} --populate-profile-symbol-list`).map((path) =>
        ["--show-prof-sym-list", "--show-sec-info-only"]
          .map((flag) => run("llvm-profdata-22", ["show", "--sample", flag, path]))
          .join()
          .replace(/(Offset|Size): \d+/g, ""),
      );
      expect(shown[0]).toBe(shown[1]);
    });

    test("the density is the same", () => {
      const line = `${files} --show-density --profile-density-cutoff-hot=500000 -o ${out}`;
      const [, density] = />= ([\d.]+)/.exec(run("llvm-profgen-22", words(line), inFixtures));
      expect(generate(line).stderr).toContain(`density of ${density} `);
    });
  });

  test.each([
    `${PROBES}`,
    `${RELAY} --ignore-stack-samples --use-offset=0`,
    `${PROBES} --ignore-stack-samples --use-first-loadable-segment-as-base`,
  ])("--skip-symbolization %s, which can be read back", (line) => {
    expectSame(`${line} --skip-symbolization`);
    const back = line.replace(/--perfscript=\S+( --ignore-stack-samples)?/, `--up=${theirs}`);
    expect(generate(`${back} --format=text -o -`).stdout).toBe(generate(`${line} --format=text -o -`).stdout);
  });

  test("--llvm-sample-profile", () => {
    const plain = join(folder, "plain");
    generate(`${PROBES} ${PLAIN} -o ${plain}`);
    expectSame(`--binary=relay-probes --llvm-sample-profile=${plain} --format=text`);
  });

  test("each option of its help is implemented or refused by name", () => {
    const namesIn = (help) => Array.from(help.matchAll(/^ {2}--?([\w-]+)/gm), ([, name]) => name);
    const names = namesIn(run("llvm-profgen-22", ["--help-hidden"]));
    const ours = profkit(["sample", "generate", "--help-hidden"]);
    const unlisted = names.filter((name) => !new RegExp(`-${name}(?![\\w-])`).test(ours));
    expect(names.length).toBeGreaterThan(40);
    for (const name of unlisted) expect(generate(`--${name}`).stderr, name).not.toMatch(/unknown option|is required/);
  });

  test.skipIf(lacks("clang-22")).each([
    [`${RELAY} --ignore-stack-samples`, "-fdebug-info-for-profiling"],
    [RELAY, "-fdebug-info-for-profiling"],
    [PROBES, "-fpseudo-probe-for-profiling"],
  ])("clang compiles the same code from both profiles: %s", (line, flag) => {
    const compile = (...flags) => run("clang-22", ["-O2", "-gmlt", flag, ...flags, "-S", SOURCE, "-o", "-"]);
    const [ours, expected] = both(line).map((path) => compile(`-fprofile-sample-use=${path}`));
    expect(ours).toBe(expected);
    expect(ours).not.toBe(compile());
  });

  test.skipIf(lacks("clang-22"))(
    "with hashed names static functions keep their counts, which llvm-profgen's lose",
    () => {
      const folderOfSource = join(SOURCE, "../..");
      const countedWith = (path) =>
        run(
          "clang-22",
          [
            "-O2",
            "-gmlt",
            "-fpseudo-probe-for-profiling",
            `-fprofile-sample-use=${path}`,
            "-S",
            "-emit-llvm",
            "samples/relay.c",
            "-o",
            "-",
          ],
          { cwd: folderOfSource },
        ).match(/"(function_entry_count|branch_weights)".*/g);
      const named = countedWith(both(`${PROBES} --ignore-stack-samples`)[1]);
      const [ours, llvm] = both(`${PROBES} --ignore-stack-samples --use-md5`).map(countedWith);
      expect(ours).toEqual(named);
      expect(llvm).not.toEqual(named);
    },
  );
});

test("a program and its library get a profile each, and their shares of the samples", () => {
  const [profiles, report] = ["profiles", "report.json"].map((name) => join(folder, name));
  const { stderr } = generate(
    `--binary relay --binary librelay.so --pd ${data} -o ${profiles} --format text --report ${report}`,
  );
  expect(stderr).toMatch(/% \(\d+\) in relay\n.*% \(\d+\) in librelay.so\n.*% \(\d+\) in none of them/);
  expect(["relay", "librelay.so"].map((name) => readFileSync(join(profiles, `${name}.prof`), "utf8"))).toEqual(
    ["relay.proftext", "librelay.proftext"].map(textOf),
  );
  const { binaries, elsewhere, total, lost } = JSON.parse(readFileSync(report, "utf8"));
  expect([binaries[0].running + binaries[1].running + elsewhere, lost]).toEqual([total, "0"]);
});

test("one binary's profile may go to a folder too", () => {
  const existing = scratchFolder();
  for (const place of [existing, `${existing}/new/`]) {
    expect(generate(`${RELAY} --format=text -o ${place}`)).toMatchObject({ status: 0 });
    expect(readFileSync(join(place, "relay.prof"), "utf8")).toBe(textOf("relay.proftext"));
  }
});

test.skipIf(lacks("zstd"))("perf.data and a script may be compressed, and come through a pipe", () => {
  for (const [flag, path] of Object.entries({ "--pd": data, "--ps": pathOf("relay.perfscript") })) {
    run("zstd", ["-qf", path, "-o", out]);
    const piped = { ...inFixtures, input: readFileSync(out) };
    expect(generate(`--binary=relay ${flag}=- --format=text -o -`, piped)).toMatchObject({
      status: 0,
      stdout: textOf("relay.proftext"),
    });
  }
});

test("a cut perf.data is used only when asked to", () => {
  const cut = join(folder, "cut.data");
  writeFileSync(cut, readFileSync(data).subarray(0, 20_000));
  const line = `--binary=relay --perfdata=${cut} -o ${join(folder, "from-cut")}`;
  expect(generate(line)).toMatchObject(failsWith(/cut.data: truncated.*\n.*--allow-truncated/));
  expect(existsSync(join(folder, "from-cut"))).toBe(false);
  expect(generate(`${line} --allow-truncated`)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^warning: /),
  });
});

test.skipIf(lacks("llvm-objcopy-22"))("a stripped binary needs its debug file, under either name", () => {
  const stripped = join(scratchFolder(), "relay");
  const line = `--binary=${stripped} --perfscript=relay.perfscript --format=text -o -`;
  run("llvm-objcopy-22", ["--strip-debug", pathOf("relay"), stripped]);
  expect(generate(line)).toMatchObject(failsWith(/relay: has no debug info\n.*-g/));
  run("llvm-objcopy-22", ["--strip-all", pathOf("relay"), stripped]);
  expect(generate(line)).toMatchObject(failsWith(/stripped\n.*--debug-binary/));
  for (const flag of ["--debug-binary", "--symbols"])
    expect(generate(`${line} ${flag}=relay`).stdout).toBe(textOf("relay.proftext"));
  expect(generate(`${line} --debug-binary=relay-fs`)).toMatchObject(failsWith(/another build id/));
});

test.skipIf(lacks("llvm-objcopy-22"))("with no build id, a debug file is checked by where its code lies", () => {
  const [stripped, debug] = ["relay-probes", "relay.debug"].map((name) => join(scratchFolder(), name));
  const objcopy = (...args) => run("llvm-objcopy-22", ["-R", ".note.gnu.build-id", ...args]);
  objcopy("--strip-all-gnu", pathOf("relay-probes"), stripped);
  for (const command of [
    `sample generate --binary=${stripped} --ps=relay-probes.perfscript --use-dwarf-correlation -o ${out}`,
    `probes dump ${stripped}`,
  ]) {
    const withDebugFileOf = (name) => {
      objcopy("--only-keep-debug", pathOf(name), debug);
      return attempt(words(`${command} --debug-binary=${debug}`), inFixtures);
    };
    expect(withDebugFileOf("relay-probes")).toMatchObject({ status: 0 });
    expect(withDebugFileOf("tally")).toMatchObject(failsWith(/code of another size/));
  }
  const stale = ["probes", "stale", stripped, stripped, pathOf("flat.proftext"), `--debug-binary=${debug}`];
  expect(attempt(stale)).toMatchObject(failsWith(/no build id to tell/));
});

test.each([
  [`--binary=relay -o ${out}`, /--perfdata, --perfscript/],
  [`${RELAY} --pd=${data} -o ${out}`, /cannot be used with/],
  [`${RELAY} --binary=librelay.so -o ${data}`, /-o must name a folder/],
  [`${RELAY} --binary=librelay.so -o -`, /once for each --binary/],
  [`${RELAY} --binary=librelay.so --dwp=a.dwp -o ${folder}`, /--dwp must come once for each/],
  [`${RELAY} --format=gcc -o ${out}`, /gcc/],
  [`${RELAY} --kernel -o ${out}`, /--kernel is not supported/],
  [`--binary=relay --pd=${data} --event=faults -o ${out}`, /no event faults, only cycles/],
  [`--binary=tally --pd=${data} -o ${out}`, /no process mapped a file named tally.*\n.*--mapped-name/],
])("%s is refused", (line, message) => expect(generate(line)).toMatchObject(failsWith(message)));

test("an output never replaces an input", () => {
  const copy = join(folder, "relay");
  copyFileSync(pathOf("relay"), copy);
  expect(generate(`--binary=${copy} --pd=${data} -o ${copy}`)).toMatchObject(failsWith(/is an input/));
  expect(generate(`--binary=${copy} --pd=${data} -o ${data}`)).toMatchObject(failsWith(/is an input/));
});

test("probes stale takes a program with its libraries", () => {
  const stale = (line) => attempt(["probes", "stale", ...words(line)], inFixtures);
  expect(stale("relay-probes flat.proftext").status).toBe(1);
  expect(stale("relay-probes tally flat.proftext")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^0 of/),
  });
});
