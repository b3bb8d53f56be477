// Bundles page/ into modules of strings in dist/, which the library puts into its pages.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync, transformSync } from "esbuild";

function noticeOf(packageFolder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(packageFolder, "package.json"), "utf8"));
  const file = readdirSync(packageFolder).find((entry) => /^licen[cs]e/i.test(entry)) ?? "LICENSE";
  const text = readFileSync(join(packageFolder, file), "utf8").replace(/\s+/g, " ").trim();
  return `${name} ${version}: ${license === "Apache-2.0" ? "Apache License, Version 2.0" : text}`;
}

function policyHash(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

function bundle(folder: string, outfile: string): void {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [`${folder}/main.ts`, `${folder}/style.css`],
    outdir: "dist",
    write: false,
    metafile: true,
    bundle: true,
    minify: true,
    format: "esm",
    legalComments: "none",
    conditions: ["profkit-source"],
  });
  const output = (name: string): string => outputFiles.find(({ path }) => path.endsWith(name))?.text ?? "";
  const inputs = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const packages = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  // Inside a script element, `<!--` can hide the element's end. In a script it occurs only in strings and patterns.
  const code = output("main.js").replaceAll("<!--", "\\x3c!--");
  const script = `${code}/*\n${[...new Set(packages)].map(noticeOf).join("\n")}\n*/`;
  const style = output("style.css");
  const strings = { script, style, scriptHash: policyHash(script), styleHash: policyHash(style) };
  const module = transformSync(JSON.stringify(strings), { loader: "json", format: "esm" }).code;
  // Other packages' tests may be reading it.
  if (existsSync(outfile) && readFileSync(outfile, "utf8") === module) return;
  mkdirSync("dist", { recursive: true });
  writeFileSync(outfile, module);
}

bundle("page", "dist/page-bundle.js");
bundle("page/coverage", "dist/coverage-bundle.js");
