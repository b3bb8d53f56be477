import type { Coverage } from "../coverage.js";
import type { Write } from "../model.js";
import { SINCE } from "../releases.js";
import type { ExportOptions } from "./json.js";
import { withKernelOutput } from "./output.js";

/** How {@link writeLcov} writes. */
export interface LcovOptions extends ExportOptions {
  readonly skipBranches?: boolean;
  /** Add up the branches of a template's instantiations. It is the default from release 21. */
  readonly unifyInstantiations?: boolean;
}

/** Writes what `llvm-cov export -format=lcov` writes. */
export function writeLcov(coverage: Coverage, write: Write, options: LcovOptions = {}): void {
  const { store, llvmRelease } = coverage;
  const { files = coverage.files, summaryOnly, unifyInstantiations = llvmRelease >= SINCE.unifiesBranches } = options;
  const hasBranches = llvmRelease >= SINCE.branches && !options.skipBranches;
  const { putFunctionLines, putLineCounts, putBranchCounts } = store.kernel.exports;
  withKernelOutput(store, write, (put) => {
    for (const file of files) {
      const address = store.addressOf(file);
      const { functions, branches, lines } = coverage.summaryOf(file);
      put(`SF:${file.path}\n`);
      if (!summaryOnly && !options.skipFunctions) {
        putFunctionLines(address, false);
        putFunctionLines(address, true);
      }
      put(`FNF:${functions.total}\nFNH:${functions.covered}\n`);
      if (!summaryOnly) putLineCounts(address);
      if (!summaryOnly && hasBranches) putBranchCounts(address, unifyInstantiations);
      // Release 12 misspells BRH.
      const hit = llvmRelease >= SINCE.lcovBranchesHit ? "BRH" : "BFH";
      if (hasBranches) put(`BRF:${branches.total}\n${hit}:${branches.covered}\n`);
      put(`LF:${lines.total}\nLH:${lines.covered}\nend_of_record\n`);
    }
  });
}
