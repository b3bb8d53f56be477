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
import type { NotedJobs } from "./notes.js";
import type { ReportOptions } from "./options.js";

/** Writes the page of what has been loaded. */
export type PageWriter = (options: PageOptions) => Uint8Array;

type Pair = readonly [older: LabelledInput, newer: LabelledInput];

interface Pages {
  one(input: LabelledInput, jobs: NotedJobs): Promise<PageWriter>;
  two(inputs: Pair, jobs: NotedJobs): Promise<PageWriter>;
}

/** How each kind of profile is loaded for its page, alone and for a comparison. */
export const PAGES: Readonly<Record<ProfileKind, Pages>> = {
  instrumentation: {
    async one(input, jobs) {
      const result = await jobs.run((job) => loadProfile(input, { ...job, kind: "instrumentation" }));
      if (kindsIn(input).includes("heap")) jobs.notes.add("The file also holds a heap profile, which --memory shows.");
      return (page) => writeInstrumentationPage(result.profile, { ...page, contextSensitive: jobs.flags.showcs });
    },
    async two(inputs, jobs) {
      const result = await jobs.run((job) => diff(...inputs, { ...job, cs: job.showcs }));
      return (page) => writeComparisonPage(result, page);
    },
  },
  sample: {
    async one(input, jobs) {
      const result = await jobs.run((job) => loadProfile(input, { ...job, kind: "sample" }));
      return (page) => writeSamplePage(result.profile, page);
    },
    async two(inputs, jobs) {
      const result = await jobs.run((job) => diff(...inputs, job));
      const profiles = [loadProfile(inputs[0]), loadProfile(inputs[1])] as const;
      return (page) => writeComparisonPage(result, { ...page, profiles });
    },
  },
  heap: {
    async one(input, jobs) {
      const result = await jobs.run((job) => loadProfile(input, { ...job, kind: "heap" }));
      if (result.profile.frames.source.includes(undefined)) {
        jobs.notes.add(
          "Some functions show as hashes. Give their binaries as --profiled-binary for names, files and lines.",
        );
      }
      const skip = skipTest({ ...jobs.flags, group: "line" });
      return (page) => writeHeapPage(result.profile, { ...page, ...contextOptionsOf(jobs.flags), skip });
    },
    async two(inputs, jobs) {
      const options = { ...contextOptionsOf(jobs.flags), kind: "heap" } as const;
      const result = await jobs.run((job) => diff(...inputs, { ...job, ...options }));
      return (page) => writeComparisonPage(result, page);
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
