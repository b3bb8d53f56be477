import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "@profkit/testing/chromium";
import { run } from "@profkit/testing/programs";
import type { Browser } from "playwright-core";
import type { Bench } from "../bench.js";
import { type Measurement, mediansOf } from "../measure.js";

const OPENINGS = 5;
const MANY_FILES = 5000;
const TIME_OF_FIRST_ROWS = `new Promise(function check(done) {
  if (document.querySelector("[role=gridcell], .source")) requestAnimationFrame(() => setTimeout(() => done(performance.now())));
  else setTimeout(check, 5, done);
})`;

/** From the start of navigation to the frame after the first rows of a table or a source. The memory is the script's heap. */
async function openOnce(browser: Browser, url: string): Promise<Measurement> {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  await page.goto(url, { waitUntil: "commit" });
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

/** A program of many small files in nested folders, with its profile. */
function buildManyFiles(folder: string): void {
  const paths = Array.from({ length: MANY_FILES }, (_, at) => `src/part${at % 20}/unit${at % 260}/file${at}.c`);
  for (const [at, path] of paths.entries()) {
    const branches = Array.from({ length: 20 }, (_, step) => `  if (n % ${step + 2} == 1)\n    n += ${at};\n`);
    mkdirSync(join(folder, dirname(path)), { recursive: true });
    writeFileSync(join(folder, path), `int f${at}(int n) {\n${branches.join("")}  return n;\n}\n`);
  }
  const includes = paths.map((path) => `#include "${path}"\n`).join("");
  writeFileSync(
    join(folder, "main.c"),
    `${includes}int main() { ${paths.map((_, at) => `f${at}(${at});`).join(" ")} }\n`,
  );
  const flags = ["-fprofile-instr-generate=app.profraw", "-fcoverage-mapping", "-fcoverage-compilation-dir=."];
  run("clang-22", [...flags, "main.c", "-o", "app"], { cwd: folder });
  run(join(folder, "app"), [], { cwd: folder });
  run("llvm-profdata-22", ["merge", "app.profraw", "-o", "app.profdata"], { cwd: folder });
}

function compareHtml(bench: Bench, label: string, folder: string, args: readonly string[]): void {
  const show = ["show", ...args, "-format=html", "-output-dir"];
  const [ours, llvm] = bench.measure(bench.profkit("cov", ...show, folder), ["llvm-cov-22", ...show, `llvm-${folder}`]);
  bench.faster(label, ours, llvm, 3);
  bench.memoryWithin(label, ours, llvm, 1);
}

export async function suite(bench: Bench): Promise<void> {
  const [coverage, many] = [await bench.workload("coverage"), await bench.derived("many-files", buildManyFiles)];
  bench.measure(
    bench.profkit("merge", join(coverage, "raw"), "-o", "coverage.profdata"),
    bench.profkit("report", "coverage.profdata", "-o", "page.html"),
  );
  compareHtml(bench, "cov show -format=html", "site", [join(coverage, "app"), "-instr-profile=coverage.profdata"]);
  const manyArgs = [join(many, "app"), `-instr-profile=${join(many, "app.profdata")}`, `-compilation-dir=${many}`];
  compareHtml(bench, "the same for 5,000 files", "many", manyArgs);
  const pages = {
    "coverage's profile page": "page.html",
    "a source of 6,800 lines": "site/index.html#source=googletest/src/gtest.cc",
    "a report of 5,000 files": "many/index.html",
  };
  const browser = await launchChromium();
  try {
    for (const [what, page] of Object.entries(pages)) {
      const url = `${pathToFileURL(bench.scratch).href}/${page}`;
      const openings: Measurement[] = [];
      for (let i = 0; i < OPENINGS; i++) openings.push(await openOnce(browser, url));
      bench.timeUnder(`opening ${what} in Chromium`, mediansOf(openings), 1);
    }
  } finally {
    await browser.close();
  }
}
