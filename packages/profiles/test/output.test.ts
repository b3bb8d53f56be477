import * as fs from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@profkit/testing";
import { beforeEach, expect, test, vi } from "vitest";
import { Files } from "../src/files.node.js";
import { mergeFiles } from "../src/node.js";

vi.mock("node:fs", { spy: true });
beforeEach(() => vi.clearAllMocks());

test("a merge of files waits for the disk only before it replaces one of its inputs", async () => {
  const folder = scratchFolder();
  const [run, output] = ["run", "sum"].map((name) => join(folder, name));
  fs.writeFileSync(run, "main\n1\n1\n5\n");
  await mergeFiles([run], { output });
  await mergeFiles([run], { output });
  expect(fs.fsyncSync).not.toHaveBeenCalled();
  vi.clearAllMocks();
  await mergeFiles([output, run], { output });
  expect(fs.fsyncSync).toHaveBeenCalledBefore(fs.renameSync);
});

test.skipIf(process.platform === "win32")("a merge of a stream waits for the disk", async () => {
  const folder = scratchFolder();
  const [run, output] = ["run", "sum"].map((name) => join(folder, name));
  fs.writeFileSync(run, "main\n1\n1\n5\n");
  await mergeFiles([run, "/dev/null"], { output });
  expect(fs.fsyncSync).toHaveBeenCalledBefore(fs.renameSync);
});

test("a full disk that shows only on closing leaves the old file, and nothing beside it", () => {
  const folder = scratchFolder();
  const path = join(folder, "out");
  fs.writeFileSync(path, "old");
  fs.closeSync.mockImplementationOnce(() => {
    throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC", errno: -28 });
  });
  expect(() => new Files().write(path, "new")).toThrow(expect.objectContaining({ code: "ENOSPC", path }));
  expect([fs.readdirSync(folder), fs.readFileSync(path, "utf8")]).toEqual([["out"], "old"]);
});
