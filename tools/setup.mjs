// Installs and builds with nothing but Node and npm, unless nothing has changed. Then it runs one script of package.json.
// usage: node tools/setup.mjs [--prepare | SCRIPT [ARGUMENT...]]
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [script, ...scriptArguments] = process.argv.slice(2);
// `pnpm install` runs the root `prepare` script too; going on would recurse.
if (script === "--prepare" && process.env.npm_config_user_agent?.startsWith("pnpm")) process.exit(0);

const ROOT = join(import.meta.dirname, "..");
const STAMP = join(ROOT, "node_modules/.profkit-built");
const BUILD_FILES = /^(packages|tools|examples|package\.json|pnpm-.*\.yaml|tsconfig\.base\.json|turbo\.json)$/;
const UNBUILT = /^(node_modules|test|\.turbo|.*\.(md|tgz))$/;
const { packageManager } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

function pnpm(args, stdio) {
  const { status, stdout, stderr } = spawnSync("npx", ["--yes", packageManager, ...args], {
    cwd: ROOT,
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
    shell: process.platform === "win32",
    maxBuffer: 2 ** 28,
    stdio,
  });
  if (status === 0) return;
  process.stderr.write(`${stdout ?? ""}${stderr ?? ""}`);
  process.exit(status ?? 1);
}

function* filesUnder(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) yield `${path} ${stats?.size} ${stats?.mtimeMs}`;
  else for (const name of readdirSync(path)) if (!UNBUILT.test(name)) yield* filesUnder(join(path, name));
}

/** Changes with any input or output of the build. */
function fingerprint() {
  const tops = readdirSync(ROOT).filter((name) => BUILD_FILES.test(name));
  return createHash("sha256")
    .update(tops.flatMap((name) => [...filesUnder(join(ROOT, name))]).join("\n"))
    .digest("hex");
}

if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== fingerprint()) {
  console.error("Installing and building profkit...");
  pnpm(["install", "--frozen-lockfile", "--config.confirmModulesPurge=false"], "pipe");
  pnpm(["run", "build"], "pipe");
  writeFileSync(STAMP, fingerprint());
}
if (script !== undefined && script !== "--prepare") pnpm(["--silent", "run", script, ...scriptArguments], "inherit");
