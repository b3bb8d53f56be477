// Bundles page/ into dist/page-bundle.js, a module of strings that the library puts into every page.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

const { outputFiles, metafile } = buildSync({
  entryPoints: ["page/main.ts", "page/style.css"],
  outdir: "dist",
  write: false,
  metafile: true,
  bundle: true,
  minify: true,
  format: "esm",
  legalComments: "none",
});

function output(name: string): string {
  return outputFiles.find(({ path }) => path.endsWith(name))?.text ?? "";
}

function noticeOf(packageFolder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(packageFolder, "package.json"), "utf8"));
  const file = readdirSync(packageFolder).find((entry) => /^licen[cs]e/i.test(entry)) ?? "LICENSE";
  const text = readFileSync(join(packageFolder, file), "utf8").replace(/\s+/g, " ").trim();
  return `${name} ${version}: ${license === "Apache-2.0" ? "Apache License, Version 2.0" : text}`;
}

function policyHash(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const packages = Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
const SCRIPT = `${output("main.js")}/*\n${[...new Set(packages)].map(noticeOf).join("\n")}\n*/`;
const STYLE = output("style.css");
const strings = { SCRIPT, STYLE, SCRIPT_HASH: policyHash(SCRIPT), STYLE_HASH: policyHash(STYLE) };

buildSync({
  stdin: { contents: JSON.stringify(strings), loader: "json" },
  format: "esm",
  outfile: "dist/page-bundle.js",
});
