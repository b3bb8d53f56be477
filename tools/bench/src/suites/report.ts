import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "@profkit/testing/chromium";
import type { Browser } from "playwright-core";
import type { Bench } from "../bench.js";
import { type Measurement, mediansOf } from "../measure.js";

const OPENINGS = 5;
const TIME_OF_FIRST_ROWS = `new Promise(function check(done) {
  if (document.querySelector("[role=gridcell]")) requestAnimationFrame(() => setTimeout(() => done(performance.now())));
  else setTimeout(check, 5, done);
})`;

/** From the start of navigation to the frame after the table's first rows. The memory is the script's heap. */
async function openOnce(browser: Browser, path: string): Promise<Measurement> {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  await page.goto(pathToFileURL(path).href, { waitUntil: "commit" });
  const milliseconds: number = await page.evaluate(TIME_OF_FIRST_ROWS);
  const { metrics } = await session.send("Performance.getMetrics");
  const metric = (wanted: string): number => metrics.find(({ name }) => name === wanted)?.value ?? Number.NaN;
  await page.close();
  return {
    seconds: milliseconds / 1000,
    cpuSeconds: metric("ProcessTime"),
    peakMiB: metric("JSHeapTotalSize") / 2 ** 20,
    stdoutPaths: [],
  };
}

export async function suite(bench: Bench): Promise<void> {
  const raw = join(await bench.workload("coverage"), "raw");
  bench.measure(
    bench.profkit("merge", raw, "-o", "coverage.profdata"),
    bench.profkit("report", "coverage.profdata", "-o", "page.html"),
  );
  const browser = await launchChromium();
  try {
    const openings: Measurement[] = [];
    for (let i = 0; i < OPENINGS; i++) openings.push(await openOnce(browser, join(bench.scratch, "page.html")));
    bench.timeUnder("opening coverage's page in Chromium", mediansOf(openings), 1);
  } finally {
    await browser.close();
  }
}
