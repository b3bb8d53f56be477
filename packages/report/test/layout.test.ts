import { PROPERTY_RUNS } from "@profkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatShare } from "../page/format.js";
import { fitName, spellingsOf, splitName } from "../page/name-parts.js";
import { NameTwins } from "../page/name-twins.js";
import { Query } from "../page/query.js";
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
  ["<alloc::vec::Vec<T> as core::ops::Drop>::drop", ["<Vec<T> as Drop>"], "drop", ""],
  ["core::ptr::drop_in_place<fn() -> u8>", ["core", "ptr"], "drop_in_place<fn() -> u8>", ""],
  ["name[abi:cxx11]() [clone .__uniq] [clone .123]", [], "name", "()"],
  ["helper.__uniq.123", [], "helper", ""],
  ["std::pair<int, int> a::make<int>(int)", ["a"], "make<int>", "(int)"],
  ["bool a::operator==<int>(int)", ["a"], "operator==<int>", "(int)"],
  ["a::b<c", [], "a::b<c", ""],
])("splits %s", (name, scopes, base, tail) => {
  expect(splitName(name)).toEqual({ scopes, base, tail });
});

test.each([
  [
    "<app::Halve as core::iter::Iterator>::next",
    ["Halve::next", "Iterator::next", "<Halve as Iterator>::next"],
    ["next::Halve"],
  ],
  ["app::<impl core::fmt::Debug for app::Tree<T>>::fmt", ["Tree::fmt", "Debug::fmt"], ["Tree::Debug"]],
  ["<app::Stack<u8>>::push", ["Stack::push", "stack<u8>"], ["Stack::pop"]],
  ["std::map<int, std::less<int>, long>::at[abi:v1](int)", ["map::at(int)", "map<…>::at", "AT less"], ["map::less"]],
])("a search finds %s", (name, finding, missing) => {
  const finds = (typed) => new Query(typed).matches(name, () => spellingsOf(name).join("\n"));
  expect([...finding, ...missing].filter(finds)).toEqual(finding);
});

test("no two instances of a template look the same", () => {
  const type = fc.array(fc.constantFrom("a::X", "b::X", "int", "int*", "Box<a::X>", "Box<a::X, int>"), {
    minLength: 1,
  });
  const property = fc.property(fc.uniqueArray(type.map((types) => types.join(", "))), (lists) => {
    const names = lists.map((list) => `app::Holder<a_long_first_argument, ${list}>::get(int) const`);
    const twins = new NameTwins(() => names);
    expect(new Set(names.map((name) => twins.markOf(name))).size).toBe(names.length);
  });
  fc.assert(property, PROPERTY_RUNS);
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
