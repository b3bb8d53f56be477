import { readFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, PROPERTY_RUNS, run } from "@profkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { demangle, demangleSymbol } from "../src/demangle.js";

function namesIn(fixture) {
  const lines = readFileSync(new URL(`fixtures/${fixture}`, import.meta.url), "utf8")
    .trimEnd()
    .split("\n");
  return lines.map((line) => line.split("\t"));
}

test.for(["cxx.tsv", "rust.tsv"])("spells the names of %s as llvm-cxxfilt does", (fixture) => {
  // llvm-cxxfilt misplaces the parentheses of a division; the next test has that name.
  const names = namesIn(fixture).filter(([symbol]) => !symbol.startsWith("_Z10arithmetic"));
  expect(names.map(([symbol]) => [symbol, demangleSymbol(symbol)])).toEqual(names);
});

test("keeps the parentheses that a division needs", () => {
  const [symbol] = namesIn("cxx.tsv").find(([name]) => name.startsWith("_Z10arithmetic"));
  expect(demangleSymbol(symbol)).toContain("(fp + fp0) * -fp - (fp0 - fp) / ~fp0 % 2 << 1");
});

test("reads a generic lambda that llvm-cxxfilt gives up on", () => {
  expect(demangleSymbol("_ZZ4mainENK3$_0clIiEEDaT_")).toBe("auto main::$_0::operator()<int>(int) const");
});

test.skipIf(lacks("llvm-cxxfilt-22", "llvm-nm-22", "llvm-config-22"))(
  "equals llvm-cxxfilt on libLLVM and on rarer forms",
  () => {
    const library = join(run("llvm-config-22", ["--libdir"]).trim(), "libLLVM.so");
    const symbols = [
      ...run("llvm-nm-22", ["-Dj", library], { maxBuffer: 2 ** 28 }).match(/^_Z\w+/gm),
      ...["_ZW3appW2io4readv", "_ZNW3app4File5closeES0_", "_ZGIW3appWP4part", "___Z4workv_block_invoke_2", "__Z4workv"],
      ...[
        "_Z4workv.cold.1",

        "_Z1fPU16objcproto5Coder11objc_object",
        "_Z1fDAiDSDRm",
      ],
      ...["_ZNSsC1Ev", "_ZNSoD0Ev", "_Z1fPDwiEFvvE", "_Z1fIiEvTsNT_1aE", "_ZZ1fvEs_0", "_RNvC3app4main.llvm.7"],
    ];
    const expected = run("llvm-cxxfilt-22", [], { input: symbols.join("\n"), maxBuffer: 2 ** 28 }).split("\n");
    expect(symbols.length).toBeGreaterThan(10_000);
    expect(symbols.filter((symbol, index) => demangleSymbol(symbol) !== expected[index])).toEqual([]);
  },
);

test.for([
  ["dir/a.cpp;_ZL4workv", "dir/a.cpp;work()"],
  ["C:\\a.cpp:_ZL4workv.__uniq.1234", "C:\\a.cpp:work()"],
  ["_ZN4shop4sell17h0123456789abcdefE", "shop::sell"],
  [
    "_ZN60_$LT$alloc..string..String$u20$as$u20$core..fmt..Display$GT$3fmt17h0123456789abcdefE",
    "<alloc::string::String as core::fmt::Display>::fmt",
  ],
  ["_ZN3app4main28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcdefE.llvm.12", "app::main::{{closure}} (.llvm.12)"],
])("shows %s to people", ([name, shown]) => {
  expect(demangle(name)).toBe(shown);
});

test("leaves what it cannot read exactly as it was", () => {
  const doubling = [..."123456789ABCDEFGHIJK"].map((digit) => `S0_IS${digit}_S${digit}_E`).join("");
  for (const name of [
    ...["_Reset", "_Zero_fill", "__Run", "_Z", "main", "?f@@YAXXZ", "_Z4workvE", "_Z1fS_", "_RNvB_1a", "_Z1f\udcb2"],
    `_Z1f1A1PIS_S_E${doubling}`,
    `_Z1f${"P".repeat(100_000)}i`,
    `_Z1fI${"J".repeat(100_000)}`,
    `_RINvC1a1f${"R".repeat(100_000)}uE`,
  ]) {
    expect(demangle(name)).toBe(name);
  }
});

test("gives up on a name whose work goes into parts that are not shown", () => {
  const doubling = [..."123456789ABCD"].map((digit) => `S0_IS${digit}_S${digit}_E`).join("");
  const declaring = (count) => `_Z1f1A1PIS_S_E${doubling}1QI${"TnPKSE_".repeat(count)}iE`;
  // `M` drops the path that follows it, and `B8_` reads the first such path again.
  const rereading = (crate, count) => `_RINvC1a1fM${crate}u${"MB8_u".repeat(count)}E`;
  const [long, punycode] = [`C50000${"a".repeat(50_000)}`, `Cu5000${"a".repeat(5000)}`];
  for (const nameOf of [declaring, (count) => rereading(long, count), (count) => rereading(punycode, count)]) {
    expect(demangleSymbol(nameOf(2))).not.toBe(nameOf(2));
    expect(demangleSymbol(nameOf(3000)) === nameOf(3000)).toBe(true);
  }
});

test("does not read a name of over 256 KiB", () => {
  const withDiscriminator = (digits) => `_ZZ1fvE1x__${"1".repeat(digits)}_`;
  expect(demangleSymbol(withDiscriminator(1000))).toBe("f()::x");
  expect(demangleSymbol(withDiscriminator(2 ** 18)) === withDiscriminator(2 ** 18)).toBe(true);
  const legacyRust = (parts) => `_ZN${"1a".repeat(parts)}17h0123456789abcdefE`;
  expect(demangle(legacyRust(2))).toBe("a::a");
  for (const name of [100_000, 200_000].map(legacyRust)) expect(demangle(name) === name).toBe(true);
});

test("never throws on a damaged name", () => {
  const symbols = [...namesIn("cxx.tsv"), ...namesIn("rust.tsv")].map(([symbol]) => symbol);
  const splice = (head, tail, cut, from) => head.slice(0, 2 + cut) + tail.slice(from);
  const [symbol, place] = [fc.constantFrom(...symbols), fc.nat(60)];
  const property = fc.property(
    symbol,
    symbol,
    place,
    place,
    (...parts) => typeof demangle(splice(...parts)) === "string",
  );
  fc.assert(property, { ...PROPERTY_RUNS, numRuns: 3000 });
});
