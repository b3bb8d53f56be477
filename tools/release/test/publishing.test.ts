// Publishes a copy of the checkout to a registry that this test starts on the loopback address. Run by `pnpm publish-check`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { run, scratchFolder } from "@profkit/testing";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { userEnvironment } from "../src/packing.js";
import { copyRepository, fixturePath, readPackages } from "../src/repository.js";
import { testInstalledCli } from "./installed-cli.js";

const VERDACCIO = "verdaccio@6.1.6";

const scratch = scratchFolder();
const project = join(scratch, "project");
const port = await freePort();
const registry = `http://127.0.0.1:${port}/`;
// Only the packages of this scope go to, or come from, the local registry.
const NPMRC = `@profkit:registry=${registry}\n//127.0.0.1:${port}/:_authToken=none\n`;
const env = userEnvironment();
let stopRegistry = () => {};

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  listener.close();
  return port;
}

async function startRegistry() {
  const config = {
    storage: "storage",
    packages: { "@profkit/*": { access: "$all", publish: "$all" } },
    max_body_size: "50mb",
  };
  writeFileSync(join(scratch, "config.yaml"), JSON.stringify(config));
  const args = ["--yes", VERDACCIO, "--config", "config.yaml", "--listen", `127.0.0.1:${port}`];
  const server = spawn("npx", args, { cwd: scratch, env, detached: true, stdio: "ignore" });
  stopRegistry = () => process.kill(-server.pid);
  await vi.waitFor(() => fetch(`${registry}-/ping`), { timeout: 300_000, interval: 500 });
}

describe("published to a local registry", () => {
  beforeAll(async () => {
    await startRegistry();
    const clone = copyRepository(join(scratch, "clone"));
    mkdirSync(project);
    for (const folder of [clone, project]) writeFileSync(join(folder, ".npmrc"), NPMRC);
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    run("pnpm", ["install", "--frozen-lockfile"], { cwd: clone, env });
    // Before anything is sent, make sure where it would go.
    expect(run("pnpm", ["config", "get", "@profkit:registry"], { cwd: clone, env }).trim()).toBe(registry);
    const onlyLocal = { ...env, npm_config_registry: registry, pnpm_config_registry: registry };
    const identity = { GIT_COMMITTER_NAME: "check", GIT_COMMITTER_EMAIL: "check@example.invalid" };
    run("pnpm", ["release"], { cwd: clone, env: { ...onlyLocal, ...identity } });
  }, 900_000);
  afterAll(() => stopRegistry());

  test.for(readPackages())("$name is there", async ({ name, version }) => {
    const manifest = await (await fetch(registry + name)).json();
    expect(manifest["dist-tags"].latest).toBe(version);
  });

  testInstalledCli(project, (bin) => [
    "npx",
    "--yes",
    "--cache",
    join(scratch, "cache"),
    "--package=@profkit/cli",
    bin,
  ]);

  test("a library installs by its name", () => {
    run("npm", ["install", "--cache", join(scratch, "cache"), "@profkit/profiles"], { cwd: project, env });
    const inputs = ["a", "b"].map((name) => fixturePath("instrprof-format", `llvm22-ir/${name}.profraw`));
    const program = `import { mergeFiles } from "@profkit/profiles/node";
      await mergeFiles(${JSON.stringify(inputs)}, { output: "out", llvmRelease: 22 });`;
    run(process.execPath, ["--input-type=module", "-e", program], { cwd: project, env });
    expect(readFileSync(join(project, "out"))).toEqual(
      readFileSync(fixturePath("instrprof-format", "llvm22-ir/merged.profdata")),
    );
  });
});
