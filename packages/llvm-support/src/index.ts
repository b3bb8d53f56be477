export { canonicalName } from "./canonical-name.js";
export { type Cutoff, computeCutoffs } from "./cutoffs.js";
export { type HashTableItem, type HashTableLayout, HashTableReader, readHashTableSize } from "./hash-table-reader.js";
export { type HashTableContent, writeHashTable } from "./hash-table-writer.js";
export {
  type IndexedHeader,
  type IndexedPart,
  indexedHeaderSize,
  isIndexedProfile,
  patchIndexedHeader,
  readIndexedHeader,
} from "./indexed-header.js";
export { readJoinedNames, readNameBlobs, splitNameBlobs, writeNameBlob } from "./name-blob.js";
export { nameHash, nameHashes, nameHashesAt, storeNameHash, uniqueSuffixOf } from "./name-hash.js";
export { parseUnsigned } from "./numbers.js";
export { changeOf, diffTallies, type ProfileChange, type ProfileDiff, shareAtStake, Tally } from "./profile-diff.js";
export { LLVM_RELEASES, type ReleaseRange, type VersionFacts } from "./releases.js";
