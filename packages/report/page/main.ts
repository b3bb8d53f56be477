import type { PageContent, PageData } from "../src/page-data.js";
import { NameList } from "./names.js";
import { comparisonView } from "./pages/comparison.js";
import { heapView } from "./pages/heap.js";
import { instrumentationView } from "./pages/instrumentation.js";
import { probeView } from "./pages/probes.js";
import { sampleView } from "./pages/samples.js";
import { showView } from "./shell.js";
import { readPageData } from "./unpack.js";
import type { View } from "./view.js";

function viewOf(content: PageContent, names: NameList): View {
  switch (content.kind) {
    case "instrumentation":
      return instrumentationView(content, names);
    case "heap":
      return heapView(content, names);
    case "samples":
      return sampleView(content, names);
    case "comparison":
      return comparisonView(content, names);
    case "probes":
      return probeView(content, names);
  }
}

const { title, notes, names, content } = await readPageData<PageData>();
showView(title, notes, viewOf(content, new NameList(names)));
