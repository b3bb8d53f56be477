import {
  type Attribution,
  type AttributionGap,
  type HeapBinary,
  type HeapProfile,
  type HeapProfileFile,
  HeapSymbolizer,
  hasAbsoluteLines,
  readHeapProfile,
  sumAttributions,
} from "@profkit/memprof-format";
import { toHex } from "@profkit/primitives";
import { openDebugInfo } from "../binaries/debug-info.js";
import { openBinary } from "../binaries/open-binary.js";
import { withFile } from "../failure.js";
import { optimizeSooner } from "../jit.js";
import { note, warn } from "../terminal/messages.js";
import type { OnProgress } from "../terminal/progress.js";
import { counted, formatBytes, formatShare } from "../terminal/text.js";
import type { HeapBinaryOptions } from "./options.js";

const MAX_GAPS_LISTED = 5;

/** Reads heap profiles with one set of binaries, and keeps what the user should hear about them. */
export class HeapReader {
  private readonly binaries: readonly HeapBinary[];
  private readonly symbolizer: HeapSymbolizer;
  private readonly loaded = new Set<HeapBinary>();
  private attribution = sumAttributions([]);

  constructor(options: HeapBinaryOptions) {
    if (options.profiledBinary) optimizeSooner();
    this.binaries = [...new Set(options.profiledBinary)].map((path) => openProfiled(path, options.debugFileDirectory));
    this.symbolizer = new HeapSymbolizer(this.binaries, { llvmRelease: options.llvm });
  }

  read(bytes: Uint8Array, onProgress?: OnProgress): HeapProfileFile {
    return readHeapProfile(bytes, { symbolizer: this.symbolizer, onProgress });
  }

  /** Counts a file that was used towards {@link printFindings}. */
  keep(file: HeapProfileFile): void {
    if (file.format !== "raw") return;
    for (const binary of file.binaries) this.loaded.add(binary);
    this.attribution = sumAttributions([this.attribution, file.attribution]);
  }

  /** A file's profile, with the names that the binaries give its GUIDs. */
  named({ format, profile }: HeapProfileFile): HeapProfile {
    if (format === "raw" || this.binaries.length === 0) return profile;
    const named = this.symbolizer.nameFrames(profile);
    const { guid, source } = named.frames;
    const unnamed = new Set(guid.filter((_, row) => source[row] === undefined));
    if (unnamed.size > 0) {
      warn(
        `the binaries do not define ${unnamed.size} of the profile's ${counted(new Set(guid).size, "function")}`,
        "Check that they are of the build that was profiled, and give its shared libraries too.",
      );
    }
    return named;
  }

  /** Says which binaries were of no use, what could not be attributed, and whether hints can match. */
  printFindings(profile: HeapProfile): void {
    const unused = this.loaded.size > 0 ? this.binaries.filter((binary) => !this.loaded.has(binary)) : [];
    for (const { name, object } of unused) {
      warn(`${name}: no raw profile lists this binary${object.buildId ? `'s build id, ${toHex(object.buildId)}` : ""}`);
    }
    printGaps(this.attribution, "lost", "could not be attributed to any function and are left out");
    printGaps(this.attribution, "moved", "are attributed to a caller of the function that allocated them");
    if (hasAbsoluteLines(profile)) {
      warn(
        "the debug info does not say where functions start, so clang will match no hint",
        "Add -fdebug-info-for-profiling to the build that is profiled and to the one that uses the profile.",
      );
    }
  }
}

// A fault in the DWARF comes to light while a profile is read, but it is the binary's.
function openProfiled(path: string, directories: readonly string[] | undefined): HeapBinary {
  const binary = openBinary(path);
  const { path: debugPath, dwarf } = openDebugInfo(binary, directories);
  return {
    name: path,
    object: binary.object,
    dwarf: {
      framesAt: (address: bigint) => withFile(debugPath, () => dwarf.framesAt(address)),
      functions: () => withFile(debugPath, () => [...dwarf.functions()]),
    },
  };
}

function printGaps({ bytes, gaps }: Attribution, fate: AttributionGap["fate"], outcome: string): void {
  const listed = gaps.filter((gap) => gap.fate === fate);
  if (listed.length === 0) return;
  const total = listed.reduce((sum, gap) => sum + gap.bytes, 0n);
  const details = listed.map(
    (gap) => `${formatBytes(gap.bytes)} in ${counted(gap.allocations, "allocation")}: ${causeOf(gap)}`,
  );
  const rest = details.length - MAX_GAPS_LISTED;
  note(
    `${formatBytes(total)} of ${formatBytes(bytes)} (${formatShare(Number(total) / Math.max(Number(bytes), 1))}) ${outcome}`,
    ...details.slice(0, MAX_GAPS_LISTED),
    rest > 0 ? `and ${counted(rest, "other cause")}` : undefined,
  );
}

function causeOf({ reason, binary }: AttributionGap): string {
  switch (reason) {
    case "no-binary":
      return `called from a binary that was not given${binary ? `, with build id ${binary}` : ""}`;
    case "no-debug-info":
      return `called from code in ${binary} with no debug info for its function; -gmlt needs -fdebug-info-for-profiling`;
    case "unmapped":
      return "called from an address outside every binary";
    case "no-stack":
      return "the runtime recorded no caller";
  }
}
