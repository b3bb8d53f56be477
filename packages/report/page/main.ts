import type { PageContent, PageData } from "../src/page-data.js";
import { element, fill, withAttributes } from "./dom.js";
import { NameList } from "./names.js";
import { heapView } from "./pages/heap.js";
import { instrumentationView } from "./pages/instrumentation.js";
import { probeView } from "./pages/probes.js";
import { sampleView } from "./pages/samples.js";
import { themeButton } from "./theme.js";
import type { Query, View } from "./view.js";

const TYPING_PAUSE_MILLISECONDS = 120;

function readData(): Promise<PageData> {
  const text = atob(document.getElementById("data")?.textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function viewOf(content: PageContent, names: NameList): View {
  switch (content.kind) {
    case "instrumentation":
      return instrumentationView(content, names);
    case "heap":
      return heapView(content, names);
    case "samples":
      return sampleView(content, names);
    case "probes":
      return probeView(content, names);
  }
}

function queryOf(typed: string): Query | undefined {
  const words = typed.toLowerCase().match(/\S+/g);
  if (!words) return undefined;
  return (text: string): boolean => {
    const lowered = text.toLowerCase();
    return words.every((word) => lowered.includes(word));
  };
}

function searchBox(view: View): HTMLElement {
  const box = document.createElement("input");
  let timer = 0;
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => view.search(queryOf(box.value)), TYPING_PAUSE_MILLISECONDS);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === box) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
  const placeholder = `${view.searchHint} (press /)`;
  return withAttributes(box, { type: "search", placeholder, "aria-label": view.searchHint, spellcheck: false });
}

const { title, notes, names, content } = await readData();
const view = viewOf(content, new NameList(names));
document.title = `${title} · profkit`;
fill(
  document.body,
  element("header", element("h1", title), element("p", view.subtitle), searchBox(view), themeButton()),
  element(
    "main",
    notes.length > 0 &&
      withAttributes(element("div.note", ...notes.map((note) => element("p", note))), { role: "note" }),
    ...view.parts,
  ),
);
view.search(undefined);
