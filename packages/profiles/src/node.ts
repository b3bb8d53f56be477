export { DiskFinder, type SearchOptions } from "./node/binaries.js";
export { diffFiles, type ReadOptions, readBinaryOrProfileAt, readProfileAt } from "./node/file-jobs.js";
export type { PathInput } from "./node/inputs.js";
export { type InspectPathOptions, inspectPath } from "./node/inspect-path.js";
export { type LoadFilesOptions, loadFiles, type MergeFilesOptions, mergeFiles } from "./node/merge-files.js";
export type { MergeReport } from "./node/merge-report.js";
export { showFile } from "./node/show-file.js";
export { type WatchFolderOptions, watchFolder } from "./node/watch/watch-folder.js";
export type { WatchStatus } from "./node/watch/watcher.js";
