import { readFileSync } from "node:fs";
import { coverageSite } from "@profkit/report/coverage";
import { HOSTILE } from "@profkit/testing/heap-yaml";
import { beforeAll, expect, test } from "vitest";
import { filtersOf, firstColumn, panel, press, rowsOf, search, soon, tilesOf } from "../browser.js";
import { buildCovered, LINE, SOURCES } from "../covered-program.js";

const readSource = ({ path }) => readFileSync(path);
const rowAt = (page, line) => page.locator(".source-view > .listing > div > .source").nth(line - 1);
const marksOf = (row) => row.locator(":scope > .text > .mark-of-line").allTextContents();
const selectedLines = (page) => page.locator(".selected > .number-of-line").allTextContents();

/** The number and the count of each line that has one. */
function countsIn(scope) {
  return scope
    .locator(".source")
    .evaluateAll((rows) =>
      rows
        .map(({ children }) => `${children[0].textContent},${children[1].textContent}`)
        .filter((row) => !row.endsWith(",")),
    );
}

export function testCoveragePage(open) {
  let program: ReturnType<typeof buildCovered>;
  beforeAll(() => {
    program = buildCovered();
  });
  const siteOf = (options = {}) => [...coverageSite(program.coverage, { readSource, ...options })];
  const openSource = async (path, options = {}, rest = "") => {
    const page = await open(siteOf(options), {
      hash: `#source=${path}${rest}`,
      viewport: { width: 1000, height: 600 },
    });
    await page.locator(".source").first().waitFor();
    return page;
  };

  test("gives llvm-cov's totals, and a tree that sorts, filters and searches", async () => {
    const page = await open(siteOf({ title: HOSTILE }));
    const files = panel(page, "Files");
    const tiles = await tilesOf(page);
    for (const title of ["Lines", "Functions", "Regions", "Branches", "MC/DC", "Instantiations"]) {
      const { covered, count } = program.totals[title.toLowerCase().replace("/", "")];
      expect(tiles[title][1]).toBe(`${covered.toLocaleString("en")} of ${count.toLocaleString("en")}`);
    }
    expect(await firstColumn(files)).toEqual(["lib/deep/", "long.h", "pick.h", "main.cpp"]);
    await files.getByText("deep/").click();
    expect(await firstColumn(files)).toEqual(["lib/deep/", "main.cpp"]);
    await search(page, "deep pick");
    expect((await rowsOf(files)).map((row) => row.slice(0, 4).join())).toEqual([
      "lib/deep/,100%,0,5",
      "pick.h,100%,0,5",
    ]);
    await page.locator(".chip").click();
    await press(files, "Flat");
    await press(files, "Lines");
    expect(await firstColumn(files)).toEqual(["main.cpp", "lib/deep/long.h", "lib/deep/pick.h"]);
    await press(files, "Never ran");
    expect([await filtersOf(page), await firstColumn(files)]).toEqual([["Files: never ran"], []]);
  });

  test("shows the source as text, with llvm-cov's counts, and goes back to the same list", async () => {
    const page = await open(siteOf());
    await search(page, "main");
    await page.keyboard.press("Enter");
    await soon(() => countsIn(page)).toEqual(program.linesOf("main.cpp"));
    const texts = await page.locator(".source code").allTextContents();
    expect(texts.map((text) => text.replace("\n", ""))).toEqual(
      SOURCES["main.cpp"].replace("\u202e", "\ufffd").split("\r\n"),
    );
    expect(await rowAt(page, LINE.partly).locator(".keyword").allTextContents()).toEqual([
      "return",
      "sizeof",
      "unsigned",
    ]);
    expect((await rowAt(page, LINE.partly).locator(".unrun").allTextContents()).join("")).toBe("twice(n)");
    await page.evaluate(() => history.back());
    await soon(() => panel(page, "Files").isVisible()).toBe(true);
    expect([await filtersOf(page), await firstColumn(panel(page, "Files"))]).toEqual([["Search: main"], ["main.cpp"]]);
  });

  test("shows branches, MC/DC and the branches of a macro in place", async () => {
    const page = await openSource("main.cpp");
    const decision = rowAt(page, LINE.decision);
    expect(await marksOf(decision)).toEqual(["T 2F 1", "T 2F 0", "MC/DC 1/2"]);
    await press(decision, "MC/DC 1/2");
    const cells = () =>
      decision
        .locator("tr")
        .evaluateAll((rows) => rows.slice(1).map((row) => [...row.children].map((cell) => cell.textContent)));
    await soon(cells).toEqual([
      ["n > 0", "covered by 1 and 2", "F", "T"],
      ["n < 9", "not covered", "–", "T"],
      ["Result", "", "F", "T"],
    ]);
    const macro = rowAt(page, LINE.macro);
    await press(macro, "CLAMP 3/4");
    await soon(() => macro.locator(".inset p").allTextContents()).toEqual([
      "n > 9T 0F 3pick.h:2",
      "n < 0T 1F 2pick.h:1",
    ]);
  });

  test("opens a macro's text, even from a file that is not listed", async () => {
    const files = program.coverage.files.filter(({ path }) => !path.endsWith("pick.h"));
    const page = await openSource("main.cpp", { files, expansions: true });
    const macro = rowAt(page, LINE.macro);
    await press(macro, "CLAMP 3/4");
    await soon(() => macro.locator(".inset code").allTextContents()).toEqual([
      expect.stringContaining("#define CLAMP"),
    ]);
    await press(macro, "LEAST 2/2");
    await soon(() => macro.locator(".inset .inset code").allTextContents()).toEqual([
      expect.stringContaining("#define LEAST"),
    ]);
  });

  test("shows a template's sum, and each instantiation on request", async () => {
    const page = await openSource("lib/deep/pick.h");
    expect(await countsIn(page)).toEqual(program.linesOf("lib/deep/pick.h"));
    expect(await marksOf(rowAt(page, 4))).toEqual(["T 1F 2"]);
    await press(page, "2 instantiations");
    await soon(() => page.locator(".inset .label").allTextContents()).toEqual(["pick<int>(int)", "pick<long>(long)"]);
    await page.locator(".inset summary").last().click();
    await soon(() => countsIn(page.locator(".inset"))).toEqual(["3,1", "4,1", "5,0", "6,1", "7,1"]);
  });

  test("jumps by key to what did not run, far down a long file, and links to lines", async () => {
    const page = await openSource("lib/deep/long.h");
    const isInWindow = (row) =>
      row.getBoundingClientRect().top > 100 && row.getBoundingClientRect().bottom < innerHeight;
    for (const [key, line] of [
      ["n", "700"],
      ["n", "1400"],
      ["n", "700"],
      ["p", "1400"],
    ]) {
      await page.keyboard.press(key);
      expect([await selectedLines(page), await page.locator(".selected").evaluate(isInWindow)]).toEqual([[line], true]);
    }
    await page.getByRole("link", { name: "1402", exact: true }).click({ modifiers: ["Shift"] });
    await soon(() => page.evaluate(() => location.hash)).toBe("#source=lib/deep/long.h&line=1400-1402");
    await page.reload();
    await soon(() => selectedLines(page)).toEqual(["1400", "1401", "1402"]);
    expect(await page.locator(".selected").first().evaluate(isInWindow)).toBe(true);
  });

  test("marks changed lines, and shows only the functions that a filter passes", async () => {
    const main = program.coverage.files.find(({ path }) => path.endsWith("main.cpp"));
    const changedLines = new Map([[main, [{ first: LINE.unused - 1, last: LINE.unused + 1 }]]]);
    const page = await openSource("main.cpp", { changedLines, functionFilter: ({ name }) => name.includes("twice") });
    expect(await page.locator(".changed.missed > .number-of-line").allTextContents()).toEqual([String(LINE.unused)]);
    expect(await countsIn(page)).toEqual([`${LINE.unused},0`]);
    expect((await tilesOf(page)).Lines[1]).toBe("0 of 1");
  });

  test("keeps its figures without a source", async () => {
    const page = await openSource("main.cpp", { readSource: () => undefined });
    expect(await countsIn(page)).toEqual(program.linesOf("main.cpp"));
    expect(await page.locator(".about").textContent()).toContain("main.cpp could not be read");
  });

  test("names a data file that is missing", async () => {
    const page = await open(siteOf().slice(-1), {
      hash: "#source=main.cpp",
      expected: /ERR_FILE_NOT_FOUND|Loading failed/,
    });
    await soon(() => page.locator(".file .empty").textContent()).toContain("data-0.js is missing");
  });
}
