import { expect, test } from "vitest";
import { groupBySite, listContexts } from "../src/index.js";
import { profileOf, symbolized } from "./samples.js";

const verdictOf = (block, options) => listContexts(profileOf([{ frames: [{ name: "f" }], block }]), options)[0].verdict;

test.each([
  [9, 400_000, {}, "cold"],
  [10, 400_000, {}, "notcold"],
  [9, 399_999, {}, "notcold"],
  [10, 2000, { coldLifetimeSeconds: 1, coldDensity: 0.06 }, "cold"],
  [200_001, 0, {}, "notcold"],
  [200_001, 0, { llvmRelease: 19 }, "hot"],
  [200_001, 0, { hotDensity: 1000 }, "hot"],
  [200_000, 0, { hotDensity: 1000 }, "notcold"],
])("two allocations of density %i and lifetime %i with %o are %s", (density, lifetime, options, verdict) => {
  expect(verdictOf({ AllocCount: 2, TotalLifetimeAccessDensity: density, TotalLifetime: lifetime }, options)).toBe(
    verdict,
  );
});

test("LLVM 16 goes by the extremes", () => {
  const block = { AllocCount: 1, MaxAccessCount: 99, MinSize: 10, MinLifetime: 200_000 };
  expect(verdictOf(block, { llvmRelease: 16 })).toBe("cold");
  expect(verdictOf({ ...block, MaxAccessCount: 100 }, { llvmRelease: 16 })).toBe("notcold");
});

test("sites group contexts by call, line or whole stack", () => {
  const contexts = listContexts(symbolized("llvm22").profile, { coldLifetimeSeconds: 0.04 });
  const sites = (options) =>
    groupBySite(contexts, options).map(({ frames, totals, verdict }) => [
      frames.map(({ name }) => name).join(" "),
      totals.bytes,
      verdict,
    ]);
  expect(sites({})).toContainEqual(["_Z3jarj", 7424n, "mixed"]);
  expect(sites({})).toContainEqual(["_Z3tinv _Z5cratev _Z6cellarv", 1000n, "cold"]);
  expect(sites({ by: "line" })).toContainEqual(["_Z3tinv", 1000n, "cold"]);
  expect(sites({ by: "context" })).toContainEqual(["_Z3jarj _Z5twinsv main", 128n, "notcold"]);
  expect(sites({ skip: ({ name }) => name === "_Z3jarj" })).toContainEqual(["_Z8preservev", 4096n, "cold"]);
  expect(sites({ skip: () => true })).toEqual(sites({}));
});
