// usage: npm run executable [-- FILE]    Writes a copy of the running Node that holds the built CLI.
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { run } from "@profkit/testing/programs";
import { ROOT } from "./repository.js";

const DIST = join(ROOT, "packages/cli/dist");
const POSTJECT = join(import.meta.dirname, "../node_modules/.bin/postject");
// Node looks for these two, as its manual on single executable applications says.
const RESOURCE = "NODE_SEA_BLOB";
const FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2";

if (process.platform !== "linux") throw new Error("the single executable is built only on Linux");
if (
  process.config.variables.node_shared_openssl ||
  (process.config.variables as { node_shared?: boolean }).node_shared
) {
  throw new Error("this Node needs shared libraries of its own; use a build from nodejs.org");
}

const output = resolve(process.argv[2] ?? "executable/profkit");
const scratch = mkdtempSync(join(tmpdir(), "profkit-executable-"));
try {
  const [config, blob] = [join(scratch, "config.json"), join(scratch, "blob")];
  const names = readdirSync(DIST).filter((name) => !/^(profkit|executable)/.test(name));
  const assets = Object.fromEntries(names.map((name) => [name, join(DIST, name)]));
  const main = join(DIST, "executable.js");
  writeFileSync(config, JSON.stringify({ main, output: blob, assets, disableExperimentalSEAWarning: true }));
  run(process.execPath, ["--experimental-sea-config", config]);
  mkdirSync(dirname(output), { recursive: true });
  copyFileSync(process.execPath, output);
  run(POSTJECT, [output, RESOURCE, blob, "--sentinel-fuse", FUSE]);
} finally {
  rmSync(scratch, { recursive: true });
}
console.log(output);
