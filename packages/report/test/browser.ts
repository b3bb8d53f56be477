import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { scratchFolder } from "@profkit/testing";
import { launchChromium } from "@profkit/testing/chromium";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

/** Gives a suite `open(bytes)`. A test fails if its page logs, throws, asks for anything, or gains a foreign element. */
export function useChromium() {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async function open(bytes, options = {}) {
    const path = join(scratchFolder(), "page.html");
    writeFileSync(path, bytes);
    const url = pathToFileURL(path).href;
    const page = await browser.newPage({ viewport: { width: 1400, height: 1600 }, ...options });
    const faults = [];
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => request.url() === url || faults.push(`request for ${request.url()}`));
    onTestFinished(async () => {
      const foreign = await page.locator("img, script, iframe").count();
      await page.close();
      expect(faults).toEqual([]);
      expect(foreign).toBe(0);
    });
    await page.goto(url);
    await page.locator("h1").waitFor();
    return page;
  };
}

/** `expect` for what the page will soon show. */
export function soon(read) {
  return expect.poll(read, { timeout: 20_000 });
}

export function panel(page, name) {
  return page.getByRole("region", { name, exact: true });
}

export function press(scope, name) {
  return scope.getByRole("button", { name, exact: true }).click();
}

/** The cells' texts, for each row in view. */
export function rowsOf(section) {
  const rows = section.locator("[role=rowgroup] [role=row]");
  return rows.evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
}

export async function firstColumn(section) {
  return (await rowsOf(section)).map(([name]) => name);
}

/** The texts of each line of a ranked list. */
export function linesOf(scope) {
  return scope
    .locator(".line")
    .evaluateAll((all) => all.map((line) => [...line.children].map((part) => part.textContent)));
}

export async function tilesOf(page) {
  const texts = (tiles) => tiles.map((tile) => [...tile.children].map((part) => part.textContent));
  return Object.fromEntries(
    (await page.locator(".tiles > div").evaluateAll(texts)).map(([name, ...rest]) => [name, rest]),
  );
}

/** Each box of the flame graph as `name percent-of-the-width`, row by row. */
export function boxesOf(page) {
  return page.locator(".flame g").evaluateAll((boxes) => {
    const widthOf = (box) => box.querySelector("rect").getBoundingClientRect().width;
    return boxes.map(
      (box) => `${box.querySelector("title").textContent} ${Math.round((100 * widthOf(box)) / widthOf(boxes[0]))}`,
    );
  });
}

export function box(page, name) {
  return page.locator(".flame g", { has: page.locator("title").getByText(name, { exact: true }) }).locator("rect");
}
