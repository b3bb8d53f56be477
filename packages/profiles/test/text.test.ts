import { PROPERTY_RUNS } from "@profkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonPieces, lazily, markdownCode, markdownTable } from "../src/text/index.js";

const json = (value) => [...jsonPieces(value)].join("");

test("streamed JSON is JSON.stringify's", () => {
  const property = fc.property(fc.jsonValue(), (value) => json(value) === `${JSON.stringify(value, null, 2)}\n`);
  fc.assert(property, PROPERTY_RUNS);
});

test("it keeps 64 bits, takes any iterable, and escapes what a terminal acts on", () => {
  const value = { big: 2n ** 64n - 1n, rows: lazily([1, 2], (row) => row * 2), gone: undefined, name: "\x9b" };
  expect(json(value).replace(/\s/g, "")).toBe('{"big":"18446744073709551615","rows":[2,4],"name":"\\u009b"}');
});

test("it nests deeper than the call stack, and comes in small pieces", () => {
  let deep = [];
  for (let depth = 0; depth < 5000; depth++) deep = [deep];
  const lengths = Array.from(jsonPieces(deep), (piece) => piece.length);
  expect(lengths.reduce((sum, length) => sum + length)).toBe(2 * 5000 * 5000 + 4 * 5000 + 3);
  expect(Math.max(...lengths)).toBeLessThan(2 ** 17);
});

test("a name stays text in a Markdown table", () => {
  const [, , row] = markdownTable([{ title: "Name" }], [[markdownCode("a|b ``<i>@me\n")]]);
  expect(row).toBe("| ``` a\\|b ``<i>@me\\x0a ``` |");
});
