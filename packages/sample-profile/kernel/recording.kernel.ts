export { allocateKinds } from "./code";
export {
  allocateCounter,
  figuresOf,
  incompleteSamples,
  placeBinary,
  recordingKind,
  settleSteps,
  slotCountOf,
  slotsOf,
  totalSamples,
} from "./counter";
export { countPlaces } from "./places";
export { forgetRegions } from "./regions";
export { endStack, lineNumber, parseLines, scriptFindings, setFileOffsetLimit } from "./script";
export { allocateFiles } from "./script-files";
