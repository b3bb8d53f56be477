import { mkdirSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { run } from "@profkit/testing/programs";
import { ROOT, readPackages } from "./repository.js";

/** The built packages, packed as they would be published. */
export class Tarballs {
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
    run("pnpm", ["--filter", "./packages/*", "pack", "--out", join(folder, "%s.tgz")], { cwd: ROOT });
  }

  pathOf(name: string): string {
    return join(this.folder, `profkit-${basename(name)}.tgz`);
  }

  /** Makes a new project with these packages, each of which can reach only what it declares. */
  install(project: string, names: readonly string[]): void {
    const settings = { hoist: false, overrides: this.specifiers(readPackages().map(({ name }) => name)) };
    const manifest = { type: "module", dependencies: this.specifiers(names) };
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), JSON.stringify(manifest));
    writeFileSync(join(project, "pnpm-workspace.yaml"), JSON.stringify(settings));
    run("pnpm", ["install", "--prefer-offline"], { cwd: project });
  }

  private specifiers(names: readonly string[]): Record<string, string> {
    return Object.fromEntries(names.map((name) => [name, `file:${this.pathOf(name)}`]));
  }
}

/** The environment without what pnpm gives its scripts, some of which leads back into the checkout. */
export function userEnvironment(): NodeJS.ProcessEnv {
  const setByPnpm = /^(NODE_PATH$|npm_config_user_agent$|npm_(?!config)|PNPM_(PACKAGE|SCRIPT))/;
  const PATH = process.env.PATH?.split(delimiter).filter((folder) => !folder.startsWith(ROOT));
  const kept = Object.entries(process.env).filter(([name]) => !setByPnpm.test(name));
  return { ...Object.fromEntries(kept), PATH: PATH?.join(delimiter) };
}
