// The parts that the jobs on files are made of, for programs that build other such jobs.
export { isTerminal, writeAll } from "./node/descriptors.js";
export { isSameFile, stampOf } from "./node/file-identity.js";
export { FileMerge } from "./node/file-merge.js";
export { Files } from "./node/files.js";
export { filesUnder, STATE_FOLDER, unfinishedWatch } from "./node/folders.js";
export type { MergeInput } from "./node/inputs.js";
export { takeLock } from "./node/lock.js";
export { checkMergePlaces } from "./node/merge-files.js";
export { InputLog } from "./node/merge-report.js";
export { parseWeightedPath } from "./node/name-files.js";
export { canSeeOpenFiles, filesInUse } from "./node/open-files.js";
export type { Outcome } from "./node/outcome.js";
export type { OutputOptions } from "./node/output.js";
export { lockPathOf, removePartialOutputs, syncFolder } from "./node/output.js";
export { checkPlaces, checkWritable, isSamePlace } from "./node/output-checks.js";
export { joinPath, realPlaceOf } from "./node/paths.js";
export { describeError, systemReason, unlessGone } from "./node/system-errors.js";
