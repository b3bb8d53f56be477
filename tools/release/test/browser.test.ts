// The packed libraries, bundled as a web application would bundle them.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { launchChromium } from "@profkit/testing/chromium";
import { build } from "esbuild";
import type { Page } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { Tarballs, userEnvironment } from "../src/packing.js";
import { fixturePath, LIBRARIES, ROOT } from "../src/repository.js";

const RAW_PROFILES = ["llvm22-ir/a.profraw", "llvm22-ir/b.profraw"];
const IN_NODE = 'process.stdout.write((await import("./jobs.js")).runJob(process.argv[1], process.argv.slice(2)))';

describe.skipIf(lacks("chromium"))("in Chromium, with the same bytes as in Node", () => {
  const scratch = scratchFolder();
  const project = join(scratch, "application");
  let page: Page;

  beforeAll(async () => {
    const names = LIBRARIES.map(({ name }) => name);
    new Tarballs(scratch).link().install(project, names);
    copyFileSync(new URL("browser-jobs.js", import.meta.url), join(project, "jobs.js"));
    const { outputFiles } = await build({
      // Importing each library whole makes the bundler refuse a `node:` import anywhere in it.
      stdin: {
        contents: `export * from "./jobs.js"; ${names.map((name, i) => `export * as library${i} from "${name}";`).join("")}`,
        resolveDir: project,
      },
      bundle: true,
      platform: "browser",
      globalName: "application",
      write: false,
    });
    const browser = await launchChromium();
    page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
    return () => browser.close();
  });

  test.for([
    ["merge raw profiles", "merge", "instrprof-format", RAW_PROFILES],
    [
      "correlate by DWARF",
      "correlate",
      "instrprof-correlate",
      ["llvm22-debug-info/lite.proflite", "llvm22-debug-info/prog"],
    ],
    [
      "correlate by sections",
      "correlate",
      "instrprof-correlate",
      ["llvm19-binary/lite.proflite", "llvm19-binary/prog"],
    ],
    ["decode probes", "probes", "pseudo-probe", ["kiln-22"]],
    ["index a heap profile", "heap", "memprof-format", ["llvm22/app.memprofraw", "llvm22/app"]],
    ["decompress sections", "sections", "elf-sections", ["little-64.compressed"]],
    ["convert a sample profile", "samples", "sample-profile", ["contexts.proftext"]],
    ["write a report", "page", "instrprof-format", RAW_PROFILES],
  ])("the libraries %s", async ([, job, packageName, paths]) => {
    const files = paths.map((path) => readFileSync(fixturePath(packageName, path), "base64"));
    const options = { cwd: project, env: userEnvironment() };
    const inNode = run(process.execPath, ["--input-type=module", "-e", IN_NODE, job, ...files], options);
    expect(inNode.length).toBeGreaterThan(1000);
    expect(await page.evaluate(([job, files]) => application.runJob(job, files), [job, files])).toBe(inNode);
  });

  test.for([
    ["counter", "instrprof-format", RAW_PROFILES, []],
    [
      "counter-only",
      "instrprof-correlate",
      ["llvm22-debug-info/lite.proflite"],
      ["--debug-info", "debugInfo", "llvm22-debug-info/prog"],
    ],
    [
      "heap",
      "memprof-format",
      ["llvm22/app.memprofraw", "llvm22/second.memprofraw"],
      ["--profiled-binary", "profiledBinary", "llvm22/app"],
    ],
    [
      "LLVM 16 heap",
      "memprof-format",
      ["llvm16/app.memprofraw"],
      ["--profiled-binary", "profiledBinary", "llvm16/app"],
    ],
    ["sample", "sample-profile", ["flat.proftext", "flat.extbinary"], ["--sample"]],
  ])("%s profiles merge to the CLI's bytes", async ([, packageName, inputs, [flag, option, binary]]) => {
    const pathOf = (path) => fixturePath(packageName, path);
    const output = join(scratch, "merged");
    const flags = [flag ?? [], binary ? pathOf(binary) : []].flat();
    run(process.execPath, [
      join(ROOT, "packages/cli/dist/profkit.js"),
      "merge",
      ...inputs.map(pathOf),
      ...flags,
      "-o",
      output,
    ]);
    const read = (path) => readFileSync(pathOf(path), "base64");
    const job = [inputs.map(read), binary ? { [option]: [read(binary)] } : {}];
    expect(await page.evaluate((job) => application.mergeProfiles(...job), job)).toBe(readFileSync(output, "hex"));
  });
});
