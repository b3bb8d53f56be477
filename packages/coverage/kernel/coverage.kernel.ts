export { addProfile, bitsOf, findRow, hasUnclaimedCounts } from "./counts";
export { exclude } from "./exclusions";
export { dropReplaced, joinRows, roomForMapping } from "./join";
export { putFileBranches, putFileExpansions, putFileSegments, putFunctionEnd, putFunctionStart } from "./json";
export { putBranchCounts, putFunctionLines, putLineCounts } from "./lcov";
export { flush, putBytes, startOutput } from "./output";
export { addFile, functionList, setRules } from "./store";
export { isTouched, lastLineOf, sumGroups, summarize, summarizeFunctions } from "./summary";
export {
  appendBranches,
  appendExpansions,
  appendLines,
  appendSegments,
  clearRows,
  gather,
  keepSegments,
} from "./views";
