import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { lacks, run } from "@profkit/testing";
import { attempt, profkit } from "@profkit/testing/cli";
import { A, asText, B, folderWith, MERGED_TEXT, refusal } from "@profkit/testing/merge-inputs";
import { describe, expect, test } from "vitest";

const [a, b] = [A, B].map((path) => readFileSync(path));
const LONG = `${"deep/".repeat(30)}b.profraw`;
const runs = (more = {}) => folderWith({ "runs/a.profraw": a, [`runs/${LONG}`]: b, ...more });
const shell = (cwd, script) => run("sh", ["-c", script], { cwd });

describe.skipIf(lacks("zip", "tar", "zstd"))("archives", () => {
  test.each([
    "zip -qr x.zip runs",
    "zip -qr0 -fz x.zip runs",
    "zip -qr - runs | cat > x.zip",
    "tar cf x.tar --format=gnu runs",
    "tar czf x.tgz --format=pax ./runs",
    "tar cf - runs | zstd -q > x.tar.zst",
    "tar czf x runs",
    "(tar cf - runs/a.profraw; tar cf - runs/deep) > x.tar",
    "(tar czf - -b1 runs/a.profraw; tar czf - runs/deep) > x.tgz",
    "gzip runs/a.profraw && tar czf inner.tar.gz runs && zip -q x.zip inner.tar.gz",
  ])("what `%s` makes is merged", (command) => {
    const cwd = runs({ "runs/._a.profraw": "attributes" });
    shell(cwd, command);
    expect(asText(["x*", "--expect-inputs=2"], { cwd })).toBe(MERGED_TEXT);
  });

  test("one may come from standard input, and has one weight", () => {
    const cwd = runs();
    shell(cwd, "tar czf x.tgz runs");
    expect(asText(["-"], { input: readFileSync(join(cwd, "x.tgz")) })).toBe(MERGED_TEXT);
    expect(asText(["--weighted-input=2,x.tgz"], { cwd })).toBe(asText([A, A, B, B]));
    expect(refusal(["x.tgz", "x.tgz", "--expect-inputs=3"], { cwd })).toContain("got 2, not counting 2 repeated");
  });

  test("--include picks from folders, and from the archives in them", () => {
    const cwd = folderWith({ "all/a.profraw": a, "all/log": "text", "more/b.profraw": b, "more/log": "text" });
    shell(cwd, "zip -qr all/more.zip more");
    expect(refusal(["all"], { cwd })).toContain("all/more.zip/more/log: ");
    const { stdout, stderr } = profkit(["merge", "--text", "all", "--include=*.profraw", "--include=*.x"], { cwd });
    expect([stdout, stderr]).toEqual([MERGED_TEXT, "warning: --include *.x matches no file\n"]);
    expect(asText(["all", "--include=more/*.profraw"], { cwd })).toBe(asText([B]));
  });

  test("a cut archive is never skipped, even where it ends between two files", () => {
    const cwd = folderWith({ a, b });
    shell(cwd, "tar cf whole.tar a b && zip -q whole.zip a b");
    const [tar, zip] = ["whole.tar", "whole.zip"].map((name) => readFileSync(join(cwd, name)));
    const cuts = {
      "between.tar": tar.subarray(0, 512 + 512 * Math.ceil(a.length / 512)),
      "inside.tgz": gzipSync(tar).subarray(0, -20),
      "cut.zip": zip.subarray(0, -30),
    };
    for (const [name, bytes] of Object.entries(cuts)) {
      writeFileSync(join(cwd, name), bytes);
      expect(refusal([name, "a", "--failure-mode=all"], { cwd })).toMatch(new RegExp(`${name}: (truncated|damaged)`));
    }
  });

  test("what is named as an archive and cannot be read is not skipped as one run", () => {
    const files = { "empty.zip": "", "page.zip": "<html>Not found</html>", "x.tar.xz": "\xfd7zXZ\0" };
    const cwd = folderWith({ ...files, a, "profile.zip": b });
    for (const name of Object.keys(files))
      expect(refusal([name, "a", "--failure-mode=all"], { cwd })).toContain(`${name}: named as an archive`);
    expect(asText(["a", "profile.zip"], { cwd })).toBe(MERGED_TEXT);
  });

  test.each(["x.zip", "x"])("%s is not replaced by its own merge", (name) => {
    const cwd = runs();
    shell(cwd, "zip -qr x.zip runs && tar czf x runs");
    const before = readFileSync(join(cwd, name));
    expect(attempt(["merge", name, "-o", name], { cwd }).stderr).toContain("is an input");
    expect(readFileSync(join(cwd, name))).toEqual(before);
  });

  test("a changed byte in a zip is damage of that member, and a link is refused", () => {
    const cwd = folderWith({ a, b });
    symlinkSync("a", join(cwd, "link"));
    shell(cwd, "zip -q0 x.zip a b && tar cf links.tar a link");
    const zip = readFileSync(join(cwd, "x.zip"));
    zip[zip.indexOf(a) + a.length - 1] ^= 1;
    writeFileSync(join(cwd, "x.zip"), zip);
    const { stdout, stderr } = profkit(["merge", "--text", "x.zip", "--failure-mode=all"], { cwd });
    expect([stdout, stderr]).toEqual([asText([B]), expect.stringContaining("x.zip/a: damaged")]);
    expect(attempt(["inspect", "x.zip"], { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("x.zip/a:"),
    });
    expect(refusal(["links.tar", "--failure-mode=all"], { cwd })).toContain("links.tar/link: a link");
  });

  test("show, diff and report take what merge takes", () => {
    const cwd = runs({ "runs/log": "text" });
    const only = "--include=*.profraw";
    shell(cwd, "zip -qr x.zip runs");
    profkit(["merge", "runs", only, "-o", "sum"], { cwd });
    const shown = (path) => profkit(["show", "--all-functions", "--counts", path, only], { cwd }).stdout;
    expect(["runs", "x.zip", "runs/**/*.profraw"].map(shown)).toEqual(Array(3).fill(shown("sum")));
    const changes = JSON.parse(profkit(["diff", "runs", "sum", only, "--json"], { cwd }).stdout);
    expect(changes).toMatchObject({ similarity: 1, totalRatio: 1 });
    const page = (path) => profkit(["report", path, only, "--title=runs"], { cwd }).stdout;
    expect(page("runs")).toBe(page("sum"));
  });
});

test("a quoted pattern is expanded, unless a file has that name", () => {
  const cwd = runs({ "runs/.hidden.profraw": a, "[a]": b, a });
  expect(asText(["runs/**/*.profraw"], { cwd })).toBe(MERGED_TEXT);
  expect(asText(["r?ns/*.profraw", "[a]"], { cwd })).toBe(MERGED_TEXT);
  expect(refusal(["runs/*.x"], { cwd })).toContain("none matches");
});

test("inspect finds the damaged files of a folder", () => {
  const { status, stdout } = attempt(["inspect", "runs", "--json"], { cwd: runs({ "runs/cut": b.subarray(0, 500) }) });
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    [{ contents: { files: 3, damagedFiles: 1 } }, { path: "runs/cut", damage: { code: "truncated" } }],
  ]);
});

test("a command that only reads a folder speaks of no output, and of no flag that it lacks", () => {
  const { stderr } = attempt(["show", "runs"], { cwd: runs({ "runs/cut": b.subarray(0, 500) }) });
  expect(stderr).toContain("error: 1 of 3 inputs cannot be read\n  `profkit merge --failure-mode=all` skips");
});
