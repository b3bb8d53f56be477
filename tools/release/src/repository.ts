import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "@profkit/testing/programs";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

/** The parts of a package.json that the checks read, and where it lies. */
export interface Package {
  readonly folder: string;
  readonly name: string;
  readonly version: string;
  readonly exports?: Record<string, { readonly types: string }>;
  readonly dependencies?: Record<string, string>;
}

export function readPackages(root: string = ROOT): Package[] {
  return readdirSync(join(root, "packages"))
    .map((name) => join(root, "packages", name))
    .filter((folder) => existsSync(join(folder, "package.json")))
    .map((folder) => ({ folder, ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) }));
}

export const LIBRARIES = readPackages().filter(({ exports }) => exports !== undefined);

/** A program that the root package installs. */
export function rootProgram(name: string): string {
  return join(ROOT, "node_modules/.bin", name);
}

/** Makes `folder` a git repository whose one commit is the working tree, edits that are not yet committed included. */
export function copyRepository(folder: string): string {
  const files = run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  for (const file of files.split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  }
  const git = (...args: string[]): string => run("git", args, { cwd: folder });
  git("init", "--initial-branch=main");
  git("add", "--all");
  git("-c", "user.name=check", "-c", "user.email=check@example.invalid", "commit", "--no-gpg-sign", "-m", "Copy");
  return folder;
}

export function fixturePath(packageName: string, path: string): string {
  return join(ROOT, "packages", packageName, "test/fixtures", path);
}
