import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { attempt, profkit } from "@profkit/testing/cli";
import { beforeAll, describe, expect, test } from "vitest";

const FLAGS = ["-O1", "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls", "-Wl,--build-id"];
const PROFILING = [...FLAGS, "-g", "-fdebug-info-for-profiling", "-fmemory-profile"];

const LIBRARY = `#include <cstdlib>
static void *volatile kept;
__attribute__((noinline)) static void hidden() { kept = malloc(3000); free(kept); }
void exported() { kept = malloc(7000); free(kept); hidden(); }
`;
const OLD = `#include <unistd.h>
#define KEEP __attribute__((noinline))
void exported();
char *volatile last;
template <int N> KEEP void sized() { last = new char[N]; delete[] last; }
KEEP void work(int rounds) {
  for (int i = 0; i < rounds; i++) { last = new char[100]; delete[] last; }
  last = new char[640]; delete[] last;
  if (rounds) { last = new char[555]; delete[] last; }
}
KEEP void rest() {
  char *idle = last = new char[4096];
  usleep(300000);
  delete[] idle;
}
int main() { work(10); rest(); sized<11>(); sized<22>(); sized<33>(); exported(); }
`;
// Every line moves, `work` gets another symbol, and its first site takes the place of its second.
const NEW = `// A comment.\n\n${OLD}`
  .replace("work(int rounds) {\n", "work(long rounds) {\n  { last = new char[77]; delete[] last; }\n")
  .replace("work(10)", "work(20)")
  .replace(/ {2}if \(rounds\).*\n/, "")
  .replace("  usleep(300000);\n", "");
const GROWTH = 10 * 100 + 77 - 555;

describe.skipIf(lacks("clang++-22", "llvm-strip-22", "llvm-readelf-22", "llvm-profdata-22"))(
  "an edited program",
  () => {
    const cwd = scratchFolder();
    const BINARIES = ["--profiled-binary=old/app", "--profiled-binary=new/app"];
    const diff = (...args) =>
      attempt(["diff", "old/raw", "new/raw", ...BINARIES, "--cold-lifetime=0.25", ...args], { cwd });
    const json = (...args) => JSON.parse(profkit([...args, "--format=json"], { cwd }).stdout);
    const top = (...args) => json("heap", "top", "-n0", ...args);

    /** Adds up a version 5 file's blocks with no help from profkit. */
    function rawBytes(path) {
      const raw = readFileSync(join(cwd, path));
      const table = Number(raw.readBigUInt64LE(32));
      const sizes = Array.from({ length: Number(raw.readBigUInt64LE(table)) }, (_, row) =>
        raw.readBigUInt64LE(table + 8 + 152 * row + 36),
      );
      return Number(sizes.reduce((sum, size) => sum + size));
    }

    function profile(name, source, flags = []) {
      const options = { cwd: join(cwd, name) };
      mkdirSync(options.cwd);
      writeFileSync(join(options.cwd, "app.cpp"), source);
      run("clang++-22", [...PROFILING, ...flags, "app.cpp", "-L../lib", "-lpart", "-o", "app"], options);
      run("./app", [], { ...options, env: { MEMPROF_OPTIONS: "log_path=raw", LD_LIBRARY_PATH: "../lib" } });
      const written = readdirSync(options.cwd).find((file) => file.startsWith("raw."));
      renameSync(join(options.cwd, written), join(options.cwd, "raw"));
    }

    beforeAll(() => {
      mkdirSync(join(cwd, "lib"));
      writeFileSync(join(cwd, "part.cpp"), LIBRARY);
      run("clang++-22", [...FLAGS, "-shared", "-fPIC", "part.cpp", "-o", "lib/libpart.so"], { cwd });
      run("llvm-strip-22", ["lib/libpart.so"], { cwd });
      profile("old", OLD);
      profile("new", NEW);
    }, 120_000);

    test("diff follows each site through the edit", () => {
      const { growth } = JSON.parse(diff("--format=json").stdout);
      expect([growth.old.bytes, growth.new.bytes].map(Number)).toEqual([rawBytes("old/raw"), rawBytes("new/raw")]);
      expect(Number(growth.bytes)).toBe(GROWTH);
      const line = (side) => side && Number(/app\.cpp:(\d+)/.exec(side.place)[1]);
      // The runtime dates what libstdc++ allocates before `main` from the last whole second, so its verdict is chance.
      const sites = growth.sites.filter(({ status, old }) => status !== "verdict" || !old.place.includes("libstdc++"));
      expect(
        sites.map((site) => [site.status, +site.bytes, +site.allocations, line(site.old), line(site.new)]),
      ).toEqual([
        ["grew", 1000, 10, 7, 10],
        ["new", 77, 1, null, 9],
        ["verdict", 0, 0, 12, 14],
        ["vanished", -555, -1, 9, null],
      ]);
      expect(diff().stdout).toMatch(
        /Changed verdict: [12] sites?\n(.*\n){1,2}.* cold -> notcold .*app\.cpp:14.* rest\(\)/,
      );
    });

    test("--max-growth passes at the growth, and fails just under it", () => {
      const percent = (100 * GROWTH) / rawBytes("old/raw");
      for (const limit of [GROWTH, "1KiB", `${(percent + 0.01).toFixed(2)}%`])
        expect(diff(`--max-growth=${limit}`).status).toBe(0);
      for (const limit of [GROWTH - 1, "0.5kB", `${(percent - 0.01).toFixed(2)}%`]) {
        expect(diff(`--max-growth=${limit}`)).toMatchObject({
          status: 1,
          stderr: expect.stringContaining(`grew by ${GROWTH} bytes`),
        });
      }
      expect([10, 9, "1KiB"].map((limit) => diff("--by=count", `--max-growth=${limit}`).status)).toEqual([0, 1, 2]);
      expect(["0.5", "-1", "5%%", "lots"].map((limit) => diff(`--max-growth=${limit}`).status)).toEqual([2, 2, 2, 2]);
    });

    test("Markdown has the gate's verdict and a table", () => {
      const { stdout, status } = diff("--format=markdown", "--max-growth=0");
      expect(status).toBe(1);
      expect(stdout).toContain(`**Failed:** the heap grew by ${GROWTH} bytes`);
      expect(stdout).toMatch(
        /^\| \+1000 B \| 1000 B \| 2\.0 KiB \| \+10 \| notcold \| `.*app\.cpp:10:\d+` \| `work\(long\)` \|$/m,
      );
    });

    test("every byte has a row, by its symbol or its offset in a stripped library", () => {
      const binaries = ["--profiled-binary=old/app", "--profiled-binary=lib/libpart.so"];
      const { totals, sites } = top("old/raw", ...binaries, "--keep-std");
      expect(Number(totals.bytes)).toBe(rawBytes("old/raw"));
      expect(sites.reduce((sum, { bytes }) => sum + Number(bytes), 0)).toBe(rawBytes("old/raw"));
      const frameOf = (size) => sites.find(({ bytes }) => bytes === `${size}`).frames[0];
      expect(frameOf(7000)).toMatchObject({ demangled: "exported()", library: "libpart.so" });
      expect(frameOf(3000).name).toMatch(/^libpart\.so\+0x[\da-f]+$/);
      expect(Number(top("old/raw", binaries[0]).totals.bytes)).toBe(rawBytes("old/raw"));
    });

    test("what clang is given does not change with a library that has no debug info", () => {
      const args = ["merge", "old/raw", "--profiled-binary=old/app", "--memprof-version=4", "-o"];
      run("llvm-profdata-22", [...args, "llvm"], { cwd });
      expect(profkit([...args, "ours", "--profiled-binary=lib/libpart.so"], { cwd }).status).toBe(0);
      expect(readFileSync(join(cwd, "ours"))).toEqual(readFileSync(join(cwd, "llvm")));
      expect(json("diff", "ours", "old/raw", "--profiled-binary=old/app").growth).toMatchObject({
        bytes: "0",
        sites: [],
      });
    });

    test("a line is one row, which opens into its instances", () => {
      const line = top("old/raw", BINARIES[0]).sites.find(({ bytes }) => bytes === "66");
      expect(line.instances.map(({ bytes }) => bytes)).toEqual(["33", "22", "11"]);
      const { stdout } = profkit(["heap", "top", "old/raw", BINARIES[0], "--instances"], { cwd });
      expect(stdout).toMatch(/66 B .*sized<33>\(\) \(and 2 other instances\)\n +33 B .*\n +22 B .*sized<22>\(\)\n/);
    });

    test("binaries are found by build id, and several profiles and folders add up", () => {
      for (const name of ["old", "new"]) {
        const [, head, tail] = /Build ID: (..)(\w+)/.exec(run("llvm-readelf-22", ["-n", `${name}/app`], { cwd }));
        cpSync(join(cwd, name, "app"), join(cwd, "symbols/.build-id", head, `${tail}.debug`));
        for (const copy of ["a", "b"]) cpSync(join(cwd, name, "raw"), join(cwd, `${name}-runs/${copy}.memprofraw`));
      }
      const search = "--debug-file-directory=symbols";
      expect(Number(top("old/raw", "new/raw", search).totals.bytes)).toBe(rawBytes("old/raw") + rawBytes("new/raw"));
      const { growth } = json("diff", "old-runs", "new-runs", search);
      expect([growth.old.bytes, growth.bytes].map(Number)).toEqual([2 * rawBytes("old/raw"), 2 * GROWTH]);
      expect(growth.sites[0].new.functions).toEqual(["work(long)"]);
      expect(profkit(["merge", "old/raw", search, "-o", "found"], { cwd }).status).toBe(0);
    });

    test("heap top shows access histograms, and merge says that it drops them", () => {
      const source =
        "int main() { volatile long *p = new long[4]; for (int i = 0; i < 8; i++) p[2] = i; p[0] = 1; delete[] p; }";
      profile("cells", source, ["-mllvm", "-memprof-histogram"]);
      const args = ["cells/raw", "--profiled-binary=cells/app"];
      expect(top(...args).sites.find(({ bytes }) => bytes === "32").histogram).toEqual(["1", "0", "8", "0"]);
      expect(profkit(["heap", "top", ...args], { cwd }).stdout).toMatch(/▁·█· +8 B each/);
      expect(profkit(["merge", ...args, "-o", "cells.profdata"], { cwd }).stderr).toContain("histograms are left out");
    });
  },
);
