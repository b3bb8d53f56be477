import { writeHeapPage } from "@profkit/report";
import { HOSTILE, SERVICE } from "@profkit/testing/heap-yaml";
import { expect, test } from "vitest";
import { box, boxesOf, filtersOf, firstColumn, linesOf, panel, press, rowsOf, soon, tilesOf } from "../browser.js";
import { heapProfile, located } from "../profiles.js";

const WHOLE = ["all 100", "main 100", "load 65", "serve 35", "cache 60", "buffer 5", "buffer 25", `${HOSTILE} 10`];

export function testHeapPage(open) {
  const service = writeHeapPage(heapProfile(SERVICE));

  test("sums up, ranks the sites and colours the frames", async () => {
    const page = await open(service);
    const sites = panel(page, "Allocation sites");
    expect(await tilesOf(page)).toMatchObject({
      Allocated: ["1000 B", "in 100 allocations"],
      Sites: ["3", "in 4 contexts"],
      Cold: ["600 B", "60.0% of all bytes"],
      Hot: ["100 B", "10.0% of all bytes"],
    });
    expect(await rowsOf(sites)).toEqual([
      ["cache+1", "600 B", "60.0%", "2", "300 s", "0", "cold"],
      ["buffer+1", "300 B", "30.0%", "18", "1 s", "5", "notcold"],
      [`${HOSTILE}+1`, "100 B", "10.0%", "80", "<0.1 ms", "5K", "hot"],
    ]);
    expect((await linesOf(sites)).map(([name]) => name)).toEqual(["cache", "load", "main"]);
    await press(sites, "Count");
    expect(await sites.locator("h3").textContent()).toBe(HOSTILE);
    const redOverBlue = (name) =>
      box(page, name).evaluate((rect) => {
        const [red, , blue] = getComputedStyle(rect)
          .fill.match(/[\d.]+/g)
          .map(Number);
        return red - blue;
      });
    expect(await redOverBlue("cache")).toBeLessThan(-0.2);
    expect(await redOverBlue(HOSTILE)).toBeGreaterThan(0.2);
  });

  test("zooms by mouse and by keyboard", async () => {
    const page = await open(service);
    const zoomed = ["all 100", "main 100", "serve 100", "buffer 71", `${HOSTILE} 29`];
    expect(await boxesOf(page)).toEqual(WHOLE);
    await box(page, "serve").click();
    expect(await boxesOf(page)).toEqual(zoomed);
    await soon(() => page.locator(".flame g > foreignObject").allTextContents()).toContain(HOSTILE);
    await press(page, "Reset zoom");
    expect(await boxesOf(page)).toEqual(WHOLE);
    await page.getByRole("application", { name: "Flame graph" }).focus();
    for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    expect(await boxesOf(page)).toEqual(zoomed);
    expect(await page.locator(".readout").first().textContent()).toMatch(
      /^serve35.0% · 350 B in 90 allocations.* 0% cold · 28.6% hot/,
    );
    await page.keyboard.press("Escape");
    expect(await boxesOf(page)).toEqual(WHOLE);
  });

  test("weighs by count, turns bottom up, and narrows every view at once", async () => {
    const page = await open(service);
    const sites = panel(page, "Allocation sites");
    await press(panel(page, "Flame graph"), "Count");
    expect(await boxesOf(page)).toContain("serve 90");
    await press(page, "Bottom up");
    expect((await boxesOf(page)).slice(1, 4)).toEqual([`${HOSTILE} 80`, "buffer 18", "cache 2"]);
    await page.getByRole("searchbox").fill("load");
    await soon(async () => (await rowsOf(sites)).map((row) => row[1])).toEqual(["600 B", "50 B"]);
    expect(await page.locator(".found title").allTextContents()).toEqual(["load", "load"]);
    await press(page, "Cold");
    expect(await boxesOf(page)).toEqual(["all 100", "cache 100", "load 100", "main 100"]);
    await press(page, "Hot");
    expect([await boxesOf(page), await rowsOf(sites)]).toEqual([[], []]);
  });

  test("shows only the contexts of a bubble that is clicked", async () => {
    const page = await open(service);
    const canvas = page.locator("canvas");
    // The middle of the pixels that are clearly blue is the cold bubble.
    const position = await canvas.evaluate((element) => {
      const { width, height } = element;
      const { data } = element.getContext("2d").getImageData(0, 0, width, height);
      const blue = [...Array(width * height).keys()].filter(
        (i) => data[4 * i + 2] - data[4 * i] > 150 && data[4 * i + 3] > 140,
      );
      const middle = (values) => values.sort((a, b) => a - b)[values.length >> 1];
      return { x: middle(blue.map((i) => i % width)), y: middle(blue.map((i) => Math.floor(i / width))) };
    });
    await canvas.click({ position });
    await soon(() => firstColumn(panel(page, "Allocation sites"))).toEqual(["cache+1"]);
    expect(await filtersOf(page)).toEqual(["Bubble: 1 context"]);
    await press(page, "All");
    expect([await filtersOf(page), await boxesOf(page)]).toEqual([[], WHOLE]);
  });

  test("picks a bubble by keyboard", async () => {
    const page = await open(service);
    await panel(page, "Allocation sites").locator("summary").last().focus();
    for (const key of ["Tab", "ArrowUp"]) await page.keyboard.press(key);
    expect(await page.locator(".readout").last().textContent()).toMatch(/^2 contexts, notcold · 300 B/);
    await page.keyboard.press("Enter");
    expect(await firstColumn(panel(page, "Allocation sites"))).toEqual(["buffer+1"]);
  });

  test("gives a source line one row, which opens into its instances", async () => {
    const sizes = { "add<int>": 30, "add<char>": 40, other: 50 };
    const profile = heapProfile(Object.entries(sizes).map(([name, bytes]) => ({ stack: [name], bytes })));
    const page = await open(
      writeHeapPage(located(profile, { "add<int>": "a.h:7", "add<char>": "a.h:7", other: "a.h:9" })),
    );
    const sites = panel(page, "Allocation sites");
    const rows = async () => (await rowsOf(sites)).map(([name, bytes]) => `${name} ${bytes}`);
    expect(await rows()).toEqual(["add<char>×2a.h:7 70 B", "othera.h:9 50 B"]);
    await sites.getByRole("treegrid").press("ArrowRight");
    expect((await rows()).slice(1, 3)).toEqual(["add<char>7:2 40 B", "add<int>7:2 30 B"]);
    await sites.locator(".fold").first().click();
    expect(await rows()).toHaveLength(2);
  });

  test("draws the accesses to each part of a site's allocations", async () => {
    const profile = heapProfile([
      { stack: ["a", "f"], bytes: 24 },
      { stack: ["b", "f"], bytes: 16 },
    ]);
    const histograms = new Map([
      [0, BigUint64Array.of(5n, 0n, 1n)],
      [1, BigUint64Array.of(2n, 0n)],
    ]);
    const page = await open(writeHeapPage({ ...profile, contexts: { ...profile.contexts, histograms } }));
    expect(await page.locator(".histogram i").evaluateAll((bars) => bars.map(({ title }) => title))).toEqual([
      "Bytes 0 to 7: 7",
      "Bytes 8 to 15: 0",
      "Bytes 16 to 23: 1",
    ]);
  });

  test("charges skipped frames to their callers, and takes other thresholds", async () => {
    const options = { skip: ({ name }) => name === "buffer", coldLifetimeSeconds: 1000 };
    const page = await open(writeHeapPage(heapProfile(SERVICE), options));
    expect(await firstColumn(panel(page, "Allocation sites"))).toEqual([
      "cache+1",
      "serve+1",
      `${HOSTILE}+1`,
      "load+1",
    ]);
    expect(await page.getByRole("note").textContent()).toMatch(/too short .* 1000 s/);
    await press(page, "Bottom up");
    expect((await boxesOf(page)).slice(1, 3)).toEqual(["cache 60", "serve 25"]);
  });

  test("opens with no allocations", async () => {
    const page = await open(writeHeapPage(heapProfile([])));
    expect(await page.locator(".empty").allTextContents()).toEqual(["No stacks to show.", "No sites to show."]);
    expect(await page.locator("main").textContent()).not.toMatch(/NaN|undefined/);
  });
}
