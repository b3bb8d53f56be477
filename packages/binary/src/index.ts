export { type Binary, type BinaryObject, buildIdOf, sectionsNamed } from "./binary.js";
export { BINARY_HEAD_BYTES, describeFormat, isBinary } from "./containers.js";
export { type OpenOptions, openBinaries, openBinary } from "./open.js";
export { checkSameBuild } from "./same-build.js";
