import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { attempt, profkit } from "@profkit/testing/cli";
import { A, asText, B, folderWith, MERGED_TEXT } from "@profkit/testing/merge-inputs";
import { describe, expect, test } from "vitest";
import { a, b, DELETING } from "./watching.js";

/** Runs a watch once for each of its file system `calls` on a path with `prefix`, doing `action` just before that one. */
function* interruptedWatches(files, calls, prefix, action) {
  const hook = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
    let left = +process.env.STEP;
    for (const name of ${JSON.stringify(calls)}) {
      const real = fs[name];
      fs[name] = (path, ...rest) => {
        if (String(path).startsWith("${prefix}") && left-- === 0) { fs.writeSync(1, "interrupted"); ${action}; }
        return real(path, ...rest);
      };
    }
    syncBuiltinESMExports();`;
  for (let step = 0; ; step++) {
    const cwd = folderWith({ ...files, "hook.mjs": hook });
    const env = { ...process.env, NODE_OPTIONS: "--import=./hook.mjs", STEP: `${step}` };
    const result = attempt([...DELETING, "--", "true"], { cwd, env });
    if (result.stdout !== "interrupted") return;
    yield { cwd, ...result };
  }
}

describe("between any two steps", () => {
  const KILL = 'process.kill(process.pid, "SIGKILL")';
  const LOOKS = ["statSync", "readdirSync", "renameSync"];

  test("a kill loses and repeats nothing", () => {
    const expected = asText([A, A, B]);
    const files = { "runs/a": a, "runs/b": b, out: a };
    const watches = [...interruptedWatches(files, ["renameSync", "rmSync"], "", KILL)];
    expect(watches.length).toBeGreaterThan(7);
    for (const { cwd } of watches) {
      profkit([...DELETING, "--", "true"], { cwd });
      expect([asText(["out"], { cwd }), readdirSync(cwd)]).toEqual([expected, ["hook.mjs", "out", "runs"]]);
    }
  });

  const killedBeforeDeleting = (files) =>
    interruptedWatches(files, ["rmSync"], "runs/.profkit-watch/claimed", KILL).next().value.cwd;

  test("a restart may reach the folder by another path", () => {
    const cwd = killedBeforeDeleting({ "runs/a": a, "deep/down/b": b });
    symlinkSync("../../runs", join(cwd, "deep/down/link"));
    profkit(["merge", "--watch", "deep/down/link", "--delete", "-o", "out", "--", "true"], { cwd });
    expect(asText(["out"], { cwd })).toBe(asText([A]));
  });

  test("a restart does not guess whether an output that has changed since holds its files", () => {
    const cwd = killedBeforeDeleting({ "runs/a": a });
    profkit(["merge", "out", B, "-o", "out"], { cwd });
    expect(attempt([...DELETING, "--", "true"], { cwd }).stderr).toContain("has changed since");
    expect(asText(["out"], { cwd })).toBe(MERGED_TEXT);
  });

  test("a folder below may be removed", () => {
    const files = { "runs/a": a, "runs/b": b, "runs/scratch/.x.profkit-partial": "" };
    const watches = [
      ...interruptedWatches(files, LOOKS, "runs/scratch", 'fs.rmSync("runs/scratch", { recursive: true })'),
    ];
    expect(watches.length).toBeGreaterThan(3);
    for (const { cwd, stderr } of watches) expect([stderr, asText(["out"], { cwd })]).toEqual(["", MERGED_TEXT]);
  });

  test("a file that is renamed as it is claimed stays for the next look", () => {
    const files = { "runs/a": a, "runs/b": b };
    const [{ cwd, stderr }] = interruptedWatches(files, ["renameSync"], "runs/a", 'real("runs/a", "runs/c")');
    profkit([...DELETING, "--", "true"], { cwd });
    expect([stderr, asText(["out"], { cwd })]).toEqual(["", MERGED_TEXT]);
  });

  test("the removal of the watched folder is an error that names it, unless its counts were saved", () => {
    const removal = 'fs.rmSync("runs", { recursive: true })';
    const watches = [...interruptedWatches({ "runs/a": a }, LOOKS, "runs", removal)];
    expect(watches.length).toBeGreaterThan(10);
    for (const { cwd, status, stderr } of watches) {
      if (status === 0) expect(asText(["out"], { cwd })).toBe(asText([A]));
      else expect(stderr).toMatch(/^error: \S*runs/m);
    }
  });
});
