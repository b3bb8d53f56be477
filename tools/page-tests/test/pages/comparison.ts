import { encodeText } from "@profkit/primitives";
import { diff, loadProfile } from "@profkit/profiles";
import { writeComparisonPage } from "@profkit/report";
import { HOSTILE, heapYaml, SERVICE } from "@profkit/testing/heap-yaml";
import { expect, test } from "vitest";
import { box, boxesOf, firstColumn, panel, press, rowsOf, search, tilesOf } from "../browser.js";

/** Above 0 for a box that is red, and below for one that is blue. */
const warmthOf = (page, name) =>
  box(page, name).evaluate((rect) => {
    const [red, , blue] = getComputedStyle(rect).fill.match(/[\d.]+/g);
    return Math.round(4 * (red - blue));
  });

export function testComparisonPages(open) {
  test("ranks the movers of two instrumentation profiles by their shares", async () => {
    const profileOf = (records) =>
      encodeText(records.map(([name, hash, count]) => `${name}\n${hash}\n1\n${count}\n\n`).join(""));
    const older = profileOf([
      ["same", 1, 10],
      ["up", 1, 10],
      ["down", 1, 60],
      ["edited", 1, 15],
      [HOSTILE, 1, 5],
    ]);
    const newer = profileOf([
      ["same", 1, 100],
      ["up", 1, 500],
      ["down", 1, 300],
      ["edited", 2, 90],
      ["fresh", 1, 10],
    ]);
    const page = await open(writeComparisonPage(diff(older, newer)));
    const movers = panel(page, "Movers");
    expect(await rowsOf(movers)).toEqual([
      ["up", "+40.00 pt", "hotter", "10", "500"],
      ["down", "−30.00 pt", "colder", "60", "300"],
      ["edited", "−6.00 pt", "changed", "15", "90"],
      [HOSTILE, "−5.00 pt", "gone", "5", "0"],
      ["fresh", "+1.00 pt", "added", "0", "10"],
    ]);
    expect(await tilesOf(page)).toMatchObject({
      Alike: ["50.0%", expect.anything()],
      Counts: ["1,000", "×10, from 100"],
    });
    await press(movers, "Added");
    expect(await firstColumn(movers)).toEqual(["fresh"]);
  });

  test("colors two sample profiles by their shares, whatever the runs' lengths", async () => {
    const profileOf = (own, up, down) =>
      encodeText(`main:1:1\n 1: ${own}\n 2: up:1\n  1: ${up}\n 3: down:1\n  1: ${down}\n`);
    const inputs = [profileOf(20, 20, 60), profileOf(200, 600, 200)] as const;
    const page = await open(
      writeComparisonPage(diff(...inputs), { profiles: [loadProfile(inputs[0]), loadProfile(inputs[1])] }),
    );
    const warmths = await Promise.all(["main", "up", "down"].map((name) => warmthOf(page, name)));
    expect(warmths.map((warmth) => Math.sign(warmth) || 0)).toEqual([0, 1, -1]);
    await press(panel(page, "Flame graph"), "New");
    expect(await boxesOf(page)).toEqual(["all 100", "main 100", "up 60", "down 20"]);
  });

  test("shows a heap's growth in bytes, with what is new, what is gone and what is no longer cold", async () => {
    const [cache, served, loaded] = SERVICE;
    const newer = [
      { ...cache, lifetime: 1 },
      { ...served, bytes: 650, count: 15 },
      loaded,
      { stack: ["main", "log"], bytes: 150 },
    ];
    const page = await open(writeComparisonPage(diff(heapYaml(SERVICE), heapYaml(newer))));
    const sites = panel(page, "Sites that changed");
    expect(await rowsOf(sites)).toEqual([
      ["buffer+1", "+400 B", "grew", "300 B", "700 B", "+5", ""],
      ["log+1", "+150 B", "added", "0 B", "150 B", "+1", ""],
      [`${HOSTILE}+1`, "−100 B", "gone", "100 B", "0 B", "−80", ""],
      ["cache+1", "0", "changed", "600 B", "600 B", "0", "cold → notcold"],
    ]);
    expect((await tilesOf(page)).Bytes).toEqual(["1.4 KiB", "+45.0%, from 1000 B"]);
    expect(await warmthOf(page, "log")).toBeGreaterThan(0);
    expect(await warmthOf(page, HOSTILE)).toBeLessThan(0);
    await box(page, "serve").click();
    expect(await page.locator(".readout").textContent()).toContain("350 B → 650 B · +300 B (+85.7%)");
    await search(page, "log");
    expect([await boxesOf(page), await firstColumn(sites)]).toEqual([["all 100", "main 100", "log 100"], ["log+1"]]);
  });
}
