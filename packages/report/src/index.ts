export { foldedStackLines } from "./export/folded.js";
export type { HeapExportOptions } from "./export/options.js";
export { writePprof } from "./export/pprof.js";
export { type ComparisonPageOptions, writeComparisonPage } from "./pages/comparison.js";
export { type HeapPageOptions, writeHeapPage } from "./pages/heap.js";
export { type InstrumentationPageOptions, writeInstrumentationPage } from "./pages/instrumentation.js";
export type { PageOptions } from "./pages/page-builder.js";
export { writeProbePage } from "./pages/probes.js";
export { writeSamplePage } from "./pages/samples.js";
