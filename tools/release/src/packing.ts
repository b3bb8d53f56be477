import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { run } from "@profkit/testing/programs";
import { ROOT, readPackages } from "./repository.js";

/** The built packages, packed into one folder. */
export class Tarballs {
  private readonly folder: string;

  /** They are as they would be published. */
  constructor(folder: string) {
    this.folder = folder;
    const pack = ["--filter", "./packages/*", "pack", "--config.ignore-scripts=true", "--out", join(folder, "%s.tgz")];
    run("pnpm", pack, { cwd: ROOT });
  }

  pathOf(name: string): string {
    return join(this.folder, `profkit-${basename(name)}.tgz`);
  }

  /** Makes each ask for its siblings in this folder, and not in a registry. */
  link(): this {
    for (const { name } of readPackages()) {
      const unpacked = mkdtempSync(join(this.folder, "unpacked-"));
      run("tar", ["-xzf", this.pathOf(name), "-C", unpacked]);
      const path = join(unpacked, "package/package.json");
      const manifest = JSON.parse(readFileSync(path, "utf8"));
      for (const sibling of Object.keys(manifest.dependencies ?? {}).filter((it) => it.startsWith("@profkit/"))) {
        manifest.dependencies[sibling] = `file:${this.pathOf(sibling)}`;
      }
      writeFileSync(path, `${JSON.stringify(manifest, null, 2)}\n`);
      run("tar", ["-czf", this.pathOf(name), "-C", unpacked, "package"]);
      rmSync(unpacked, { recursive: true });
    }
    return this;
  }

  /** Makes a new project with these linked packages, each of which can reach only what it declares. */
  install(project: string, names: readonly string[], manager: "pnpm" | "npm" = "pnpm"): void {
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }));
    if (manager === "pnpm") writeFileSync(join(project, "pnpm-workspace.yaml"), "hoist: false\n");
    const paths = [...new Set(names)].map((name) => this.pathOf(name));
    const quiet = manager === "npm" ? ["--no-audit", "--no-fund"] : [];
    run(manager, ["add", "--prefer-offline", ...quiet, ...paths], { cwd: project });
  }
}

/** The environment without what pnpm gives its scripts, some of which leads back into the checkout. */
export function userEnvironment(): NodeJS.ProcessEnv {
  const setByPnpm = /^(NODE_PATH$|npm_config_user_agent$|npm_(?!config)|PNPM_(PACKAGE|SCRIPT))/;
  const PATH = process.env.PATH?.split(delimiter).filter((folder) => !folder.startsWith(ROOT));
  const kept = Object.entries(process.env).filter(([name]) => !setByPnpm.test(name));
  return { ...Object.fromEntries(kept), PATH: PATH?.join(delimiter) };
}
