import { lacks } from "@profkit/testing";
import { describe } from "vitest";
import { useBrowser } from "../browser.js";
import { testComparisonPages } from "./comparison.js";
import { testCoveragePage } from "./coverage.js";
import { testHeapPage } from "./heap.js";
import { testInstrumentationPage } from "./instrumentation.js";
import { testProbePage } from "./probes.js";
import { testSamplePage } from "./samples.js";
import { testWidgets } from "./widgets.js";

// A browser takes longer to start than most tests to run, so each half of the tests shares one.
export function testProfilePagesIn(launch) {
  const open = useBrowser(launch);
  describe("the instrumentation page", () => testInstrumentationPage(open));
  describe("the heap page", () => testHeapPage(open));
  describe("the sample page", () => testSamplePage(open));
  describe.skipIf(lacks("clang-22", "llvm-size-22"))("the probe page", () => testProbePage(open));
}

export function testOtherPagesIn(launch) {
  const open = useBrowser(launch);
  describe("a comparison", () => testComparisonPages(open));
  describe.skipIf(lacks("clang-22", "llvm-profdata-22", "llvm-cov-22"))("the coverage page", () =>
    testCoveragePage(open),
  );
  describe("every page", () => testWidgets(open));
}
