import { FormatError } from "@profkit/primitives";
import { describeKind, kindsIn, knownKindOf } from "./identify.js";
import type { Comparison } from "./job/comparison.js";
import { type Input, type LabelledInput, type ProfileKind, plainInput } from "./job/job.js";
import { type DiffOptions, KINDS, type KindOption } from "./kinds.js";

/** What changed between two profiles of one kind. */
export function diff(older: Input, newer: Input, options: DiffOptions = {}): Comparison {
  options.signal?.throwIfAborted();
  const inputs = labelled(older, newer);
  const kind = commonKind(...inputs, options);
  if (options.kind === undefined && inputs.some((input) => kindsIn(input).length > 1)) {
    const message = "only the counters are compared, and not the heap data";
    options.onDiagnostic?.({ code: "left-out", level: "note", message, remedyCode: "compare-heap" });
  }
  return KINDS[kind].diff(...inputs, options);
}

/** The kind of profile that {@link diff} takes two files for. Throws if they have none in common. */
export function commonKind(older: Input, newer: Input, { kind: wanted }: KindOption = {}): ProfileKind {
  const inputs = labelled(older, newer);
  const kinds = inputs.map((input) => (wanted && kindsIn(input).includes(wanted) ? wanted : knownKindOf(input)));
  if (kinds[0] === kinds[1] && kinds[0] !== "binary" && kinds[0] === (wanted ?? kinds[0])) return kinds[0];
  const bothHaveHeap = inputs.every((input) => kindsIn(input).includes("heap"));
  throw new FormatError({
    code: "mismatch",
    message: inputs.map(({ label }, side) => `${label} is ${describeKind(kinds[side])}`).join(", and "),
    remedy: `Pass two ${wanted ? `${wanted} profiles` : "profiles of one kind"}.`,
    remedyCode: kinds.includes("binary") ? "compare-binary" : bothHaveHeap ? "compare-heap" : undefined,
  });
}

function labelled(older: Input, newer: Input): [LabelledInput, LabelledInput] {
  return [plainInput(older, "the old profile"), plainInput(newer, "the new profile")];
}
