import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { scratchFolder } from "@profkit/testing";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const WIDE = { width: 1400, height: 1600 };

/**
 * Gives a suite `open(page)`, which takes the bytes of a page or the files of a site. A test fails if its page logs,
 * throws, asks for anything outside its folder, or gains a foreign element.
 */
export function useBrowser(launch) {
  let [browser, page, folderUrl, faults] = [undefined, undefined, "", []];
  beforeAll(async () => {
    browser = await launch();
    page = await browser.newPage({ viewport: WIDE });
    page.setDefaultTimeout(60_000);
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(folderUrl) && url !== "data:,") faults.push(`request for ${url}`);
    });
  });
  afterAll(() => browser?.close());

  return async function open(content, { viewport = WIDE, hash = "", expected = /^$/ } = {}) {
    const folder = scratchFolder();
    const files = content instanceof Uint8Array ? [{ path: "index.html", bytes: content }] : content;
    for (const { path, bytes } of files) writeFileSync(join(folder, path), bytes);
    [folderUrl, faults] = [pathToFileURL(folder).href, []];
    onTestFinished(async () => {
      expect(faults.filter((fault) => !expected.test(fault))).toEqual([]);
      expect(await page.locator("img, script, iframe").count()).toBe(0);
    });
    if (page.viewportSize().width !== viewport.width) await page.setViewportSize(viewport);
    await page.goto(`${folderUrl}/index.html${hash}`);
    await page.locator("h1").waitFor();
    return page;
  };
}

/** Types a search and presses Enter, which applies it at once. */
export async function search(page, typed) {
  await page.getByRole("searchbox").fill(typed);
  await page.keyboard.press("Enter");
}

export function filtersOf(page) {
  return page.locator(".chip").allTextContents();
}

/** `expect` for what the page will soon show. */
export function soon(read) {
  return expect.poll(read, { timeout: 60_000 });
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
