import { encodeText } from "@profkit/primitives";
import { writeSamplePage } from "@profkit/report";
import { readSampleProfile } from "@profkit/sample-format";
import { HOSTILE } from "@profkit/testing/heap-yaml";
import { expect, test } from "vitest";
import {
  box,
  boxesOf,
  filtersOf,
  firstColumn,
  linesOf,
  panel,
  press,
  rowsOf,
  search,
  soon,
  tilesOf,
} from "../browser.js";

const pageOf = (lines) => writeSamplePage(readSampleProfile(encodeText(`${lines.join("\n")}\n`)));

export function testSamplePage(open) {
  test("nests inlinees, and searches, sorts and zooms", async () => {
    const main = ["main:70:1", " 1: 10", ` 2: 20 ${HOSTILE}:20`, " 3: mix:40", "  1: 25", "  2.1: 15"];
    const page = await open(pageOf([...main, `${HOSTILE}:30:20`, " 1: 20", " 2: mix:10", "  1: 10"]));
    const functions = panel(page, "Functions");
    expect(await boxesOf(page)).toEqual(["all 100", "main 70", `${HOSTILE} 30`, "mix 40", "mix 10"]);
    expect(await rowsOf(functions)).toEqual([
      ["mix", "50", "50.0%", "50", "100%", "2"],
      ["main", "30", "30.0%", "70", "0%", "1"],
      [HOSTILE, "20", "20.0%", "30", "0%", "1"],
    ]);
    expect(await linesOf(functions.getByRole("group", { name: "Inlined into" }))).toEqual([
      ["main", "40"],
      [HOSTILE, "10"],
    ]);
    await press(functions, "Total");
    expect(await firstColumn(functions)).toEqual(["main", "mix", HOSTILE]);
    expect(await linesOf(functions)).toContainEqual([HOSTILE, "20"]);
    await box(page, HOSTILE).click();
    expect(await boxesOf(page)).toEqual(["all 100", `${HOSTILE} 100`, "mix 33"]);
    await press(page, "Bottom up");
    await page.getByRole("searchbox").fill("mix");
    await soon(() => boxesOf(page)).toEqual(["all 100", "mix 100", "main 80", `${HOSTILE} 20`]);
  });

  test("names a function's callers and leads to them, and sums a line's discriminators", async () => {
    const fold = ["fold:745:86", " 0: 80", " 2.1: 200", " 2.2: 400", " 65524: 65"];
    const page = await open(pageOf([...fold, "run:44:1", " 7: 44 fold:44", "from_util:42:1", " 0: 42 fold:42"]));
    const callers = page.getByRole("group", { name: "Called by" });
    expect(await linesOf(callers)).toEqual([
      ["run", "44"],
      ["from_util", "42"],
    ]);
    expect(await linesOf(page.locator(".places"))).toEqual([
      ["+2", "600"],
      ["discriminator 1", "200"],
      ["discriminator 2", "400"],
      ["+0", "80"],
      ["-12", "65"],
    ]);
    await search(page, "fold");
    await callers.getByText("from_util").click();
    expect([await page.locator("h3").textContent(), await filtersOf(page)]).toEqual(["from_util", []]);
  });

  test("joins contexts, and counts a recursive function's samples once", async () => {
    const contexts = ["[main:1 @ walk]:30:1", " 1: 30", "[main:1 @ walk:2 @ walk]:70:1", " 1: 70", " !Attributes: 1"];
    const page = await open(pageOf(contexts));
    expect(await boxesOf(page)).toEqual(["all 100", "main 100", "walk 100", "walk 70"]);
    expect(await rowsOf(panel(page, "Functions"))).toEqual([
      ["walk", "100", "100%", "100", "70.0%", "2"],
      ["main", "0", "0%", "100", "0%", "0"],
    ]);
    expect(await linesOf(page.getByRole("group", { name: "Called by" }))).toEqual([["main", "1"]]);
  });

  test("counts an inlinee that is copied into its own entry once", async () => {
    const page = await open(
      pageOf(["[main]:15:1", " 1: 5", " 2: leaf:10", "  1: 10", "  !Attributes: 4", "[leaf]:10:1", " 1: 10"]),
    );
    expect((await tilesOf(page)).Samples[0]).toBe("15");
    expect(await page.getByRole("note").textContent()).toContain("counted only there");
  });

  test("bundles frames that are too narrow, and opens a bundle", async () => {
    const page = await open(pageOf(Array.from({ length: 1000 }, (_, i) => `f${i}:1:1\n 1: 1`)));
    expect(await boxesOf(page)).toEqual(["all 100", ...Array(5).fill("200 small frames 20")]);
    await page.locator(".bundle rect").last().click();
    expect(await boxesOf(page)).toHaveLength(202);
  });
}
