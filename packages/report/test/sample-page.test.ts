import { encodeText } from "@profkit/primitives";
import { readSampleProfile } from "@profkit/sample-profile";
import { lacks } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { writeSamplePage } from "../src/index.js";
import { box, boxesOf, firstColumn, linesOf, panel, press, rowsOf, soon, tilesOf, useChromium } from "./browser.js";
import { HOSTILE } from "./profiles.js";

const pageOf = (lines) => writeSamplePage(readSampleProfile(encodeText(`${lines.join("\n")}\n`)));

describe.skipIf(lacks("chromium"))("the sample page", () => {
  const open = useChromium();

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
    expect(await linesOf(functions)).toEqual([
      ["1", "35"],
      ["2.1", "15"],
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

  test("joins contexts, and counts a recursive function's samples once", async () => {
    const contexts = ["[main:1 @ walk]:30:1", " 1: 30", "[main:1 @ walk:2 @ walk]:70:1", " 1: 70", " !Attributes: 1"];
    const page = await open(pageOf(contexts));
    expect(await boxesOf(page)).toEqual(["all 100", "main 100", "walk 100", "walk 70"]);
    expect(await rowsOf(panel(page, "Functions"))).toEqual([
      ["walk", "100", "100%", "100", "70.0%", "2"],
      ["main", "0", "0%", "100", "0%", "0"],
    ]);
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
});
