// Which events of perf.data make the profile.
import type { PerfEvent } from "@profkit/perf-data";
import { FormatError } from "@profkit/primitives";
import type { GenerationWarning } from "./source.js";

/** The events that come as code runs. Others, such as page faults and cache misses, say little about how often it ran. */
const MEASURES_RUNNING = /cycles|-clock|clk_unhalted|instructions|inst_retired|branches|ibs_op/i;
const RECORD_REMEDY = "Record with `perf record -b`, or with `perf record -g -e cpu-clock:u` where that fails.";

/** Ranges can be told only from a record of every taken branch. */
export function hasUsableBranches({ hasBranches, branchFilter }: PerfEvent): boolean {
  return hasBranches && branchFilter.includes("any") && !branchFilter.includes("call_stack");
}

/** The indexes of the events to count. */
export function chooseEvents(events: readonly PerfEvent[], wanted: string | undefined): Set<number> {
  const where = (test: (event: PerfEvent) => boolean): Set<number> =>
    new Set([...events.keys()].filter((index) => test(events[index])));
  if (wanted !== undefined) return where(({ name }) => name === wanted || plainName(name) === wanted);
  if (events.some(hasUsableBranches)) return where(hasUsableBranches);
  const first = events.find(({ name }) => MEASURES_RUNNING.test(name));
  return where(({ name }) => first !== undefined && plainName(name) === plainName(first.name));
}

export function noUsableEvent(
  events: readonly PerfEvent[],
  chosen: ReadonlySet<number>,
  wanted: string | undefined,
): FormatError {
  const names = events.map(({ name }) => name).join(", ");
  if (chosen.size > 0 || events.length === 0) {
    const ofEvents = events.length > chosen.size ? ` of ${namesOf(events, chosen)}` : "";
    return new FormatError({
      code: "missing",
      message: `the recording has no samples${ofEvents}`,
      remedy: "Record for longer. In a virtual machine with no counters, record with `-e cpu-clock:u`.",
    });
  }
  if (wanted !== undefined) {
    return new FormatError({ code: "missing", message: `the recording has no event ${wanted}, only ${names}` });
  }
  return new FormatError({
    code: "missing",
    message: `the recording has no usable event: it has no branch records, and ${names} does not measure time or instructions`,
    remedy: RECORD_REMEDY,
    remedyCode: "choose-event",
  });
}

export function eventWarnings(
  events: readonly PerfEvent[],
  chosen: ReadonlySet<number>,
  wanted: string | undefined,
): GenerationWarning[] {
  const warnings: GenerationWarning[] = [];
  const others = events.filter(({ samples }, index) => samples > 0 && !chosen.has(index));
  if (others.length > 0 && wanted === undefined) {
    const left = others.map(({ name, samples }) => `${samples} of ${name}`).join(", ");
    const message = `only the samples of ${namesOf(events, chosen)} are counted, and not the ${left}`;
    warnings.push({ code: "other-events", message, remedyCode: "choose-other-event" });
  }
  if (events.some((event, index) => chosen.has(index) && event.hasBranches && !hasUsableBranches(event))) {
    const message = "the branch records hold only some kinds of branch, so only the sampled addresses are used";
    warnings.push({ code: "unread-samples", message, remedy: "Record with `-b` or `-j any,u`." });
  }
  return warnings;
}

function namesOf(events: readonly PerfEvent[], chosen: ReadonlySet<number>): string {
  return Array.from(chosen, (index) => events[index].name).join(", ");
}

/** Without modifiers, or the kind of core that a hybrid processor puts before it. */
function plainName(name: string): string {
  return /^cpu\w*\/([^/,]+)/.exec(name)?.[1] ?? name.replace(/(:[ukhpPGHSDIW]+|\/.*)$/, "");
}
