import { expect, test } from "vitest";
import { FileTree } from "../page/coverage/file-tree.js";

test.each([
  ["bytes that are not UTF-8", ["/s/caf\udce8.c", "/s/caf\udce9.c"], ["caf\ufffd.c", "caf\ufffd.c (2)"]],
  ["mixed separators", ["C:\\s/a.h", "C:\\s\\a.h", "C:/s/a.h (2)"], ["a.h", "a.h (3)", "a.h (2)"]],
])("each file has a row and a link, with %s", (_, paths, shown) => {
  const files = paths.map((path, index) => ({ index, path }));
  const tree = new FileTree(files);
  const links = tree.nested(files).map(({ path }) => new URLSearchParams({ path }).get("path"));
  expect(links).toEqual(shown);
  expect(links.map((link) => tree.fileAt(link))).toEqual(files);
});
