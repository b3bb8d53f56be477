import { PROPERTY_RUNS } from "@profkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatShare } from "../page/format.js";
import { fitName, splitName } from "../page/name-parts.js";
import { buildFlameTree } from "../page/widgets/flame-tree.js";

test.each([
  ["main", [], "main", ""],
  [
    "std::vector<int, std::allocator<int> >::at(unsigned long) const",
    ["std", "vector<…>"],
    "at",
    "(unsigned long) const",
  ],
  ["fold<int>(int)", [], "fold<int>", "(int)"],
  ["a::operator<(a const&)", ["a"], "operator<", "(a const&)"],
  ["std::operator<< <std::char_traits<char> >(int)", ["std"], "operator<< <…>", "(int)"],
  ["a::operator->()", ["a"], "operator->", "()"],
  [
    "(anonymous namespace)::f(int)::{lambda(char)#1}::operator()(char)",
    ["(anonymous namespace)", "f(…)", "{lambda#1}"],
    "operator()",
    "(char)",
  ],
  ["<alloc::vec::Vec<T> as core::ops::Drop>::drop", ["<alloc::vec::Vec<T> as core::ops::Drop>"], "drop", ""],
  ["core::ptr::drop_in_place<fn() -> u8>", ["core", "ptr"], "drop_in_place<fn() -> u8>", ""],
  ["name[abi:cxx11]() [clone .__uniq] [clone .123]", [], "name", "()"],
  ["helper.__uniq.123", [], "helper", ""],
  ["a::b<c", [], "a::b<c", ""],
])("splits %s", (name, scopes, base, tail) => {
  expect(splitName(name)).toEqual({ scopes, base, tail });
});

test("a name loses its outer scopes first", () => {
  expect([30, 12, 1].map((room) => fitName(splitName("outer::inner::run(int)"), room))).toEqual([
    "outer::inner::run",
    "inner::run",
    "run",
  ]);
});

test("a share is none or all only when it is", () => {
  expect([0, 1, 50_000, 99_999, 100_000].map((part) => formatShare(part, 100_000))).toEqual([
    "0%",
    "<0.1%",
    "50.0%",
    ">99.9%",
    "100%",
  ]);
});

test("zooming reaches every frame, and children never outweigh their parent", () => {
  const stack = fc.record({
    frames: fc.array(fc.record({ name: fc.oneof(fc.nat(2), fc.nat(2000)) }), { minLength: 1, maxLength: 4 }),
    weight: fc.oneof(fc.integer({ min: 1, max: 3 }), fc.constantFrom(1, 1, 1, 10_000)),
  });
  const property = fc.property(fc.array(stack, { minLength: 1, maxLength: 900, size: "max" }), (stacks) => {
    const source = { stacks, innermostFirst: false, weight: ({ weight }) => weight };
    const wanted = stacks[0];
    let { focus } = buildFlameTree(source, { path: [] });
    for (let zooms = 0; focus.zoom.path.length < wanted.frames.length; zooms++) {
      expect(zooms).toBeLessThan(20);
      expect(focus.children.reduce((sum, { weight }) => sum + weight, 0)).toBeLessThanOrEqual(focus.weight);
      const next = focus.children.find((child) => child.stacks.includes(wanted));
      focus = buildFlameTree(source, next.zoom).focus;
    }
    expect(focus.zoom.path).toEqual(wanted.frames.map(({ name }) => name));
  });
  fc.assert(property, { ...PROPERTY_RUNS, numRuns: 40 });
});
