import type { Binary } from "@profkit/binary";
import { diff, kindsIn, type LabelledInput, loadProfile, type ProfileKind } from "@profkit/profiles";
import { skipTest } from "@profkit/profiles/heap";
import { hasProbes } from "@profkit/pseudo-probe";
import {
  type PageOptions,
  writeComparisonPage,
  writeHeapPage,
  writeInstrumentationPage,
  writeProbePage,
  writeSamplePage,
} from "@profkit/report";
import { CommandError } from "../failure.js";
import { contextOptionsOf } from "../heap/thresholds.js";
import { withProbes } from "../probes/open.js";
import { withNotes } from "./notes.js";
import type { ReportOptions } from "./options.js";

/** Writes the page of what has been loaded. */
export type PageWriter = (options: PageOptions) => Uint8Array;

type Pair = readonly [older: LabelledInput, newer: LabelledInput];

interface Pages {
  one(input: LabelledInput, flags: ReportOptions): Promise<PageWriter>;
  two(inputs: Pair, flags: ReportOptions): Promise<PageWriter>;
}

/** How each kind of profile is loaded for its page, alone and for a comparison. */
export const PAGES: Readonly<Record<ProfileKind, Pages>> = {
  instrumentation: {
    async one(input, flags) {
      const { result, notes } = await withNotes(flags, (job) =>
        loadProfile(input, { ...job, kind: "instrumentation" }),
      );
      if (kindsIn(input).includes("heap")) notes.push("The file also holds a heap profile, which --memory shows.");
      return (page) => writeInstrumentationPage(result.profile, { ...page, notes, contextSensitive: flags.showcs });
    },
    async two(inputs, flags) {
      const { result, notes } = await withNotes(flags, (job) => diff(...inputs, { ...job, cs: flags.showcs }));
      return (page) => writeComparisonPage(result, { ...page, notes });
    },
  },
  sample: {
    async one(input, flags) {
      const { result, notes } = await withNotes(flags, (job) => loadProfile(input, { ...job, kind: "sample" }));
      return (page) => writeSamplePage(result.profile, { ...page, notes });
    },
    async two(inputs, flags) {
      const { result, notes } = await withNotes(flags, (job) => diff(...inputs, job));
      const profiles = [loadProfile(inputs[0]), loadProfile(inputs[1])] as const;
      return (page) => writeComparisonPage(result, { ...page, notes, profiles });
    },
  },
  heap: {
    async one(input, flags) {
      const { result, notes } = await withNotes(flags, (job) =>
        loadProfile(input, { ...job, kind: "heap", everyByte: true }),
      );
      if (result.profile.frames.source.includes(undefined)) {
        notes.push(
          "Some functions show as hashes. Give their binaries as --profiled-binary for names, files and lines.",
        );
      }
      const skip = skipTest({ ...flags, group: "line" });
      return (page) => writeHeapPage(result.profile, { ...page, ...contextOptionsOf(flags), skip, notes });
    },
    async two(inputs, flags) {
      const options = { ...contextOptionsOf(flags), kind: "heap" } as const;
      const { result, notes } = await withNotes(flags, (job) => diff(...inputs, { ...job, ...options }));
      return (page) => writeComparisonPage(result, { ...page, notes });
    },
  },
};

export function probePage({ path, object }: Binary, flags: ReportOptions): PageWriter {
  if (!hasProbes(object)) {
    throw new CommandError(`${path}: a binary, but one without pseudo probes`, {
      remedy:
        "For a profile's page, pass the profile, and its binary as --profiled-binary, --debug-info or --binary-file.",
    });
  }
  return (page) => withProbes(path, flags, (probes) => writeProbePage(probes, { ...page, onProgress: undefined }));
}
