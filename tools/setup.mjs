// Installs and builds with nothing but Node and npm, then runs one turbo task.
// usage: node tools/setup.mjs [build|test|--prepare]
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const [request = "build"] = process.argv.slice(2);
// `pnpm install` runs the root `prepare` script too; going on would recurse.
if (request === "--prepare" && process.env.npm_config_user_agent?.startsWith("pnpm")) process.exit(0);

const root = new URL("..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

// Output goes to stderr, so that `npm start` leaves stdout to the CLI.
function pnpm(...args) {
  const { status } = spawnSync("npx", ["--yes", packageManager, ...args], {
    cwd: root,
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
    shell: process.platform === "win32",
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}

pnpm("install", "--frozen-lockfile", "--config.confirmModulesPurge=false");
pnpm("exec", "turbo", "run", "build", "--output-logs=errors-only");
if (request === "test") pnpm("exec", "turbo", "run", "test", "--concurrency=2", "--continue", "--log-order=grouped");
