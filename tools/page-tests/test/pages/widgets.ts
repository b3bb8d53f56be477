import { encodeText } from "@profkit/primitives";
import { writeHeapPage, writeSamplePage } from "@profkit/report";
import { readSampleProfile } from "@profkit/sample-format";
import { SERVICE } from "@profkit/testing/heap-yaml";
import { expect, test } from "vitest";
import { box, boxesOf, filtersOf, firstColumn, panel, press, search, soon } from "../browser.js";
import { heapProfile, located } from "../profiles.js";

const NARROW = { width: 390, height: 500 };

function pageOf(names) {
  const text = names.map((_, at) => `f${at}:1:1\n 1: ${names.length - at}\n`).join("");
  return writeSamplePage(readSampleProfile(encodeText(text)), { demangle: (symbol) => names[symbol.slice(1)] });
}

/** Whether all of an element's text can be seen. */
const isWhole = (element) => {
  const { left, right } = element.getBoundingClientRect();
  const cell = element.closest("[role=gridcell]").getBoundingClientRect();
  return (
    element.scrollWidth <= element.clientWidth + 1 &&
    left >= Math.max(cell.left, 0) &&
    right <= Math.min(cell.right, innerWidth)
  );
};

export function testWidgets(open) {
  const service = writeHeapPage(heapProfile(SERVICE));

  test("finds a name as it is shown, and across name and file", async () => {
    const names = {
      a: "testing::Message::GetString[abi:cxx11]() const",
      b: "testing::Message::Message()",
      c: "BacktrackingMaxBPMState<testing::internal::MatchMatrix>::RecurseInto(unsigned long)",
    };
    const profile = heapProfile(Object.keys(names).map((name) => ({ stack: [name], bytes: 1 })));
    const places = { a: "src/gtest.cc:10", b: "src/other.cc:20", c: "src/test.cc:30" };
    const page = await open(writeHeapPage(located(profile, places), { demangle: (name) => names[name] ?? name }));
    for (const [typed, place] of [
      ["testing::Message::GetString()", "gtest.cc:10"],
      ["BacktrackingMaxBPMState::RecurseInto", "test.cc:30"],
      ["Message gtest.cc", "gtest.cc:10"],
      ["other.cc:20", "other.cc:20"],
    ]) {
      await search(page, typed);
      expect(await page.locator("[role=gridcell] .place").allTextContents()).toEqual([place]);
    }
  });

  test("shows each active filter, clears it, and keeps all choices in the URL", async () => {
    const page = await open(service);
    await panel(page, "Allocation sites").getByRole("row", { name: "buffer" }).click();
    await press(panel(page, "Flame graph"), "Count");
    await press(page, "Notcold");
    await search(page, "buffer");
    await box(page, "serve").click();
    const state = async () => [await filtersOf(page), await boxesOf(page), await page.locator("h3").textContent()];
    const chosen = await state();
    expect(chosen[0]).toEqual(["Search: buffer", "Verdict: notcold", "Zoom: serve"]);
    await page.reload();
    await soon(state).toEqual(chosen);
    expect(await page.getByRole("searchbox").inputValue()).toBe("buffer");
    await press(page, "Clear all");
    expect([await filtersOf(page), await page.getByRole("searchbox").inputValue()]).toEqual([[], ""]);
    expect(await page.locator("h3").textContent()).toBe("buffer");
    await page.evaluate(() => history.back());
    await soon(state).toEqual(chosen);
    await page.locator(".chip", { hasText: "Verdict" }).click();
    expect(await filtersOf(page)).toEqual(["Search: buffer"]);
  });

  test("a search ends a zoom for good", async () => {
    const page = await open(service);
    await box(page, "serve").click();
    await search(page, "cache");
    expect(await boxesOf(page)).toEqual(["all 100", "main 100", "load 100", "cache 100"]);
    await search(page, "");
    expect(await boxesOf(page)).toContain("serve 35");
  });

  test("tells template instances apart, and lets a name be selected and copied whole", async () => {
    const names = ["Apple", "Pear"].map((type) => `app::Basket<app::Wrapped<app::fruit::${type}> >::add(int)`);
    const page = await open(pageOf(names));
    const functions = panel(page, "Functions");
    expect(await firstColumn(functions)).toEqual(["app::Basket<…>::addApple(int)", "app::Basket<…>::addPear(int)"]);
    await functions.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await functions.locator("[role=gridcell] .base").last().boundingBox();
    await page.mouse.move(x + 1, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width - 1, y + height / 2, { steps: 3 });
    await page.mouse.up();
    expect(await page.evaluate(() => String(getSelection()).trim())).toContain("add");
    const copied = await functions
      .locator("[role=gridcell] .label")
      .last()
      .evaluate((label) => {
        getSelection().selectAllChildren(label);
        const event = new ClipboardEvent("copy", { clipboardData: new DataTransfer(), cancelable: true });
        let text: string;
        event.clipboardData.setData = (_, value) => {
          text = value;
        };
        label.dispatchEvent(event);
        return text;
      });
    expect(copied).toBe(names[1]);
  });

  test("keeps line numbers and figures whole in a narrow window, and the other columns within reach", async () => {
    const profile = heapProfile([
      { stack: ["a"], bytes: 563 },
      { stack: ["b"], bytes: 437, count: 9 },
    ]);
    const places = { a: `src/${"long-".repeat(20)}name.cc:12345`, b: "b.cc:1" };
    const page = await open(writeHeapPage(located(profile, places)), { viewport: NARROW });
    const sites = panel(page, "Allocation sites");
    const row = sites.locator("[role=rowgroup] [role=row]").first();
    for (let tabs = 0; tabs < 4; tabs++)
      await (tabs ? page.keyboard.press("Tab") : sites.getByRole("treegrid").focus());
    expect(await row.getByText(":12345", { exact: true }).evaluate(isWhole)).toBe(true);
    expect(await row.getByText("563 B").evaluate(isWhole)).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(NARROW.width);
    expect(await sites.locator(".figures").textContent()).toContain("Verdictnotcold");
    await sites.getByLabel("Sort by", { exact: true }).selectOption("Share");
    expect(await row.getByText("56.3%").evaluate(isWhole)).toBe(true);
  });

  test("Enter leads from the search to the results, and the selection stays in the window", async () => {
    const page = await open(pageOf(Array.from({ length: 40 }, (_, at) => `name${at}`)), {
      viewport: { width: 900, height: 300 },
    });
    const isInWindow = () =>
      page.locator("[aria-selected=true]").evaluate((row) => {
        const { top, bottom } = row.getBoundingClientRect();
        return top >= document.querySelector("header").offsetHeight && bottom <= innerHeight;
      });
    await search(page, "name");
    for (const [key, name] of [
      ["ArrowDown", "name1"],
      ["End", "name39"],
      ["Home", "name0"],
    ]) {
      await page.keyboard.press(key);
      expect([await page.locator("h3").textContent(), await isInWindow()]).toEqual([name, true]);
    }
  });
}
