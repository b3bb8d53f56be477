import { readProfile } from "@profkit/instrprof-format";
import { encodeText } from "@profkit/primitives";
import { writeInstrumentationPage } from "@profkit/report";
import { HOSTILE } from "@profkit/testing/heap-yaml";
import { expect, test } from "vitest";
import { firstColumn, linesOf, panel, press, rowsOf, search, soon, tilesOf } from "../browser.js";

const record = (name, counters, hash = 7n, values = []) =>
  [name, hash, counters.length, ...counters, ...values, ""].join("\n");
const pageOf = (records, options = {}, header = "") =>
  writeInstrumentationPage(readProfile(encodeText(`${header}${records.join("\n")}\n`)), options);

const INDIRECT_CALL = [1, 0, 1, 2, `${HOSTILE}:10`, "_Z4workv:30"];
const SMALL = [
  record("main", [1, 40, 0], 7n, INDIRECT_CALL),
  record("_Z4workv", [30, 9900]),
  record(HOSTILE, [10, 19]),
  record("idle.c;idle", [0]),
];
const demangle = (name) => name.replace("_Z4workv", "app::work()");

export function testInstrumentationPage(open) {
  test("sums up, draws the curve and lists the indirect calls", async () => {
    const page = await open(pageOf(SMALL, { demangle, title: HOSTILE, notes: [HOSTILE] }));
    expect(await page.locator("h1, [role=note]").allTextContents()).toEqual([HOSTILE, HOSTILE]);
    expect(await tilesOf(page)).toMatchObject({
      Functions: ["4", "3 ran (75.0%)"],
      Counters: ["8", "6 ran (75.0%)"],
      "Total count": ["10,000", "the sum of all counters"],
      "Largest counter": ["9,900", "99.0% of the total"],
    });
    expect(await page.locator("tr", { hasText: "99.9%" }).locator("td").allTextContents()).toEqual([
      "99.9%",
      "3",
      "5",
      "10",
    ]);
    const isDrawn = (canvas) =>
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    await soon(() => page.locator("canvas").evaluate(isDrawn)).toBe(true);
    expect(await rowsOf(panel(page, "Functions"))).toEqual([
      ["app::work()", "9,930", "99.3%", "30", "9,900", "2", "100%"],
      ["main", "41", "0.4%", "1", "40", "3", "66.7%"],
      [HOSTILE, "29", "0.3%", "10", "19", "2", "100%"],
      ["idle", "0", "0%", "0", "0", "1", "0%"],
    ]);
    expect(await linesOf(page.getByRole("group", { name: "Called through a pointer by" }))).toEqual([["main", "30"]]);
    const calls = panel(page, "Indirect calls");
    expect(await rowsOf(calls)).toEqual([["main#0", "40", "2", "75.0%", "app::work()"]]);
    expect(await linesOf(calls)).toEqual([
      ["app::work()", "30"],
      [HOSTILE, "10"],
    ]);
  });

  test("sorts, filters, and searches names, symbols and files", async () => {
    const page = await open(pageOf(SMALL, { demangle }));
    const functions = panel(page, "Functions");
    await press(functions, "Calls");
    expect(await firstColumn(functions)).toEqual(["app::work()", HOSTILE, "main", "idle"]);
    await press(functions, "Calls");
    expect(await firstColumn(functions)).toEqual(["idle", "main", HOSTILE, "app::work()"]);
    await press(functions, "Largest");
    expect(await firstColumn(functions)).toEqual(["app::work()", "main", HOSTILE, "idle"]);
    await press(functions, "Function");
    expect(await firstColumn(functions)).toEqual([HOSTILE, "app::work()", "idle", "main"]);
    for (const [filter, name] of [
      ["Hot", "app::work()"],
      ["Never ran", "idle"],
    ]) {
      await press(functions, filter);
      expect(await firstColumn(functions)).toEqual([name]);
    }
    await press(functions, "All");
    for (const [typed, names] of [
      ["WORK app", ["app::work()"]],
      ["(1", [HOSTILE]],
      ["_Z4", ["app::work()"]],
      ["idle.c", ["idle"]],
      ["absent", []],
    ]) {
      await search(page, typed);
      expect(await firstColumn(functions)).toEqual(names);
    }
    expect(await functions.getByRole("status").textContent()).toBe("0 of 4 functions");
  });

  test("keeps few rows in the document, and reaches all by keyboard and by scrolling", async () => {
    const page = await open(pageOf(Array.from({ length: 5000 }, (_, i) => record(`f${i}`, [5000 - i]))));
    const functions = panel(page, "Functions");
    const subject = () => functions.locator("h3").textContent();
    expect(await rowsOf(functions)).toHaveLength(16);
    await page.keyboard.press("/");
    expect(await page.getByRole("searchbox").evaluate((input) => input.matches(":focus") && input.value)).toBe("");
    await page.keyboard.press("Enter");
    for (const [key, name] of [
      ["ArrowDown", "f1"],
      ["PageDown", "f17"],
      ["End", "f4999"],
      ["ArrowUp", "f4998"],
      ["Home", "f0"],
    ]) {
      await page.keyboard.press(key);
      expect(await subject()).toBe(name);
      expect(await functions.locator("[aria-selected=true] .name").textContent()).toBe(name);
    }
    await functions.getByRole("grid").hover();
    // A busy browser sometimes drops a lone wheel event, so the wheel keeps turning.
    await soon(async () => {
      await page.mouse.wheel(0, 1e6);
      return (await firstColumn(functions)).at(-1);
    }).toBe("f4999");
    await functions.getByText("f4990").click();
    expect(await subject()).toBe("f4990");
  });

  test("keeps 64-bit counts exact, and says what it leaves out", async () => {
    const records = [record("huge", [2n ** 63n + 1n]), record("small", [2]), record("marked", [2n ** 64n - 1n])];
    const page = await open(pageOf(records, { maxFunctions: 1 }));
    expect((await tilesOf(page))["Total count"][0]).toBe("9,223,372,036,854,775,811");
    expect(await linesOf(panel(page, "Functions"))).toEqual([["0 (entry)", "9,223,372,036,854,775,809"]]);
    expect(await page.getByRole("status").textContent()).toBe("1 listed function, and 1 more");
    expect(await page.getByRole("note").textContent()).toMatch(
      /marked hot or warm.*: 1\.Only the 1 hottest functions of 2/,
    );
  });

  test.each([
    [false, "5"],
    [true, "11"],
  ])("shows one run of two (context-sensitive: %s)", async (contextSensitive, total) => {
    const records = [record("f", [5]), record("f", [11], 7n + 2n ** 60n)];
    const page = await open(pageOf(records, { contextSensitive }, ":csir\n"));
    expect((await tilesOf(page))["Total count"][0]).toBe(total);
    // Counter 0 of an IR profile is not the entry's.
    expect(await page.getByRole("columnheader").allTextContents()).not.toContain("Calls");
  });

  test("opens when nothing ran, and changes its theme", async () => {
    const page = await open(pageOf([record("f", [0])]));
    const isDark = () =>
      page.locator("body").evaluate((body) => Number(/\d+/.exec(getComputedStyle(body).backgroundColor)) < 64);
    expect(await page.locator("main").textContent()).not.toMatch(/NaN|undefined/);
    expect(await isDark()).toBe(false);
    await press(page, "Light / dark");
    expect(await isDark()).toBe(true);
  });

  test("a page holds no text of the profile as markup, and forbids all but its own script", () => {
    const html = new TextDecoder().decode(pageOf(SMALL, { title: HOSTILE }));
    expect(html).not.toContain("onerror=alert");
    expect(html.match(/<\/script|<!--/gi)).toEqual(["</script", "</script"]);
    expect(html).toMatch(/content="default-src 'none'; script-src 'sha256-[^' ]+'; style-src 'sha256-[^' ]+';/);
  });
}
