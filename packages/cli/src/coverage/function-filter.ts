import { type CoveredFunction, percentOf, readAllowlist } from "@profkit/coverage";
import { withInput } from "@profkit/primitives";
import { files } from "../io/files.js";
import type { FilterFlags } from "./options.js";
import type { Demangle } from "./presentation.js";

type Filter = (candidate: CoveredFunction) => boolean;

/** As in llvm-cov, a function must pass one of the tests of its name and one of those of its figures. */
export function functionFilterOf(flags: FilterFlags, demangle?: Demangle): Filter | undefined {
  const { name = [], nameRegex = [], nameAllowlist = [] } = flags;
  const nameTests = [
    ...name.map((part) => (text: string) => text.includes(part)),
    ...nameRegex.map((pattern) => (text: string) => pattern.test(text)),
    ...nameAllowlist.map((path) => withInput(path, () => readAllowlist(files.read(path)))),
  ];
  const byName = nameTests.map(
    (test): Filter =>
      ({ name }) =>
        test(name) || (demangle !== undefined && test(demangle(name))),
  );
  const byFigures = [
    bound("lines", -1, flags.lineCoverageLt),
    bound("lines", 1, flags.lineCoverageGt),
    bound("regions", -1, flags.regionCoverageLt),
    bound("regions", 1, flags.regionCoverageGt),
  ].flat();
  const groups = [byName, byFigures].filter((group) => group.length > 0);
  if (groups.length === 0) return undefined;
  return (candidate) => groups.every((group) => group.some((test) => test(candidate)));
}

function bound(measure: "lines" | "regions", sign: number, limit: number | undefined): Filter[] {
  return limit === undefined ? [] : [({ summary }) => Math.sign(percentOf(summary[measure]) - limit) === sign];
}
