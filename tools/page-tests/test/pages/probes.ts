import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openProbes } from "@profkit/pseudo-probe";
import { writeProbePage } from "@profkit/report";
import { run, scratchFolder } from "@profkit/testing";
import { HOSTILE } from "@profkit/testing/heap-yaml";
import { beforeAll, expect, test } from "vitest";
import { firstColumn, linesOf, panel, press, rowsOf, soon, tilesOf } from "../browser.js";

const SOURCE = `
#define INLINE static inline __attribute__((always_inline))
void use(int);
INLINE void leaf(int x) __asm__("${HOSTILE}");
INLINE void leaf(int x) { use(x); }
INLINE void middle(int x) { leaf(x); leaf(x + 1); }
void top(int x) { middle(x); leaf(x); }
void plain(int x) { use(x); }
#ifdef MORE
void other(int x) { leaf(x); }
#endif
`;

export function testProbePage(open) {
  const compile = (...flags) => {
    const path = join(scratchFolder(), "probes.o");
    const probes = ["-fno-unique-internal-linkage-names", "-fpseudo-probe-for-profiling"];
    run("clang-22", ["-O2", "-g", ...probes, ...flags, "-x", "c", "-c", "-o", path, "-"], { input: SOURCE });
    return path;
  };
  const pageOf = (path = object, options = {}) => writeProbePage(openProbes(readFileSync(path)), options);
  let object: string;
  beforeAll(() => {
    object = compile();
  });

  test("accounts for the sections' bytes", async () => {
    const page = await open(pageOf());
    const sections = run("llvm-size-22", ["-A", object])
      .split("\n")
      .map((line) => line.split(/ +/));
    const headings = [".pseudo_probe", ".pseudo_probe_desc"].map(
      (wanted) =>
        `${wanted}: ${sections.reduce((sum, [name, size]) => sum + (name === wanted ? Number(size) : 0), 0)} B`,
    );
    expect((await panel(page, "Where the bytes go").locator("h4").allTextContents()).slice(0, 2)).toEqual(headings);
    expect(await tilesOf(page)).toMatchObject({
      Functions: ["2", expect.anything()],
      "Inlined copies": ["4", expect.anything()],
    });
  });

  test("shows inline trees, and sorts and searches", async () => {
    const page = await open(pageOf());
    const [functions, inlined] = [panel(page, "Functions"), panel(page, "Inlined functions")];
    expect((await rowsOf(functions)).map((row) => [row[0], ...row.slice(-2)])).toEqual([
      ["top", "4", "2"],
      ["plain", "0", "0"],
    ]);
    await soon(async () => (await linesOf(functions)).map(([call, name]) => `${call} ${name}`)).toEqual([
      "@2 middle",
      `@2 ${HOSTILE}`,
      `@3 ${HOSTILE}`,
      `@3 ${HOSTILE}`,
    ]);
    await functions.locator("summary:has(.line)").press("Enter");
    expect(await functions.locator(".line:visible").count()).toBe(2);
    expect((await rowsOf(inlined)).map((row) => [row[0], row.at(-1)])).toEqual([
      [HOSTILE, "3"],
      ["middle", "1"],
    ]);
    expect(await linesOf(inlined)).toEqual([["top", "3"]]);
    await press(functions, "Function");
    expect(await firstColumn(functions)).toEqual(["plain", "top"]);
    await page.getByRole("searchbox").fill("mid");
    await soon(async () => [await firstColumn(functions), await firstColumn(inlined)]).toEqual([[], ["middle"]]);
  });

  test("lists the largest functions when it cannot list all, and still counts over all", async () => {
    const page = await open(pageOf(compile("-DMORE"), { maxFunctions: 1 }));
    expect(await firstColumn(panel(page, "Functions"))).toEqual(["top"]);
    expect(await page.getByRole("note").textContent()).toContain("Only the 1 largest functions of 3");
    expect(await panel(page, "Inlined functions").locator("h4").textContent()).toBe(
      "Copies in 2 functions, of which this page lists 1",
    );
  });
}
