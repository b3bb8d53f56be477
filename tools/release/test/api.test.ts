import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { scratchFolder } from "@profkit/testing";
import { expect, test } from "vitest";
import { describeApi } from "../src/api-report.js";
import { LIBRARIES } from "../src/repository.js";

test.for(LIBRARIES)("$name has the API of its snapshot, with a doc comment on each export", async (library) => {
  const { snapshot, undocumented } = describeApi(library);
  await expect
    .soft(snapshot, "If the change is meant, run `pnpm api` and add a changeset")
    .toMatchFileSnapshot(`../api/${basename(library.folder)}.md`);
  expect(undocumented, "These exports need a doc comment").toEqual([]);
});

test("a report has the types that exports reach, and finds a missing comment", () => {
  const folder = scratchFolder();
  const manifest = { name: "sample", version: "1.0.0", exports: { ".": { types: "./dist/index.d.ts" } } };
  mkdirSync(join(folder, "dist"));
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  writeFileSync(
    join(folder, "dist/index.d.ts"),
    `interface Options { depth: number }
    /** Explained. */
    export declare function explained(options: Options): void;
    export declare function bare(): void;
    export {};`,
  );
  const { snapshot, undocumented } = describeApi({ folder, ...manifest });
  expect(snapshot).toContain("depth: number");
  expect(undocumented).toEqual(["export function bare(): void;"]);
});
