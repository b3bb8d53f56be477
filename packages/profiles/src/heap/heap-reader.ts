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
import { type Diagnostic, toHex, withInput } from "@profkit/primitives";
import { type BinaryInput, type FinderOption, finderOf, openOne } from "../job/binaries.js";
import { type JobOptions, type LabelledInput, progressOf } from "../job/job.js";
import { counted, formatBytes, formatShare } from "../text/figures.js";

/** The options that name the binaries of heap profiles. */
export interface HeapReadOptions extends JobOptions, FinderOption {
  /** The program and the shared libraries that wrote the profiles, or their debug files. */
  readonly profiledBinary?: readonly BinaryInput[];
  /** The release whose rules for names and hints apply. */
  readonly llvmRelease?: number;
}

const MAX_GAPS_LISTED = 5;

/** Reads heap profiles with one set of binaries, and keeps what the user should hear about them. */
export class HeapReader {
  private readonly binaries: readonly HeapBinary[];
  private readonly options: HeapReadOptions;
  private readonly symbolizer: HeapSymbolizer;
  private readonly loaded = new Set<HeapBinary>();
  private attribution = sumAttributions([]);

  constructor(options: HeapReadOptions) {
    this.options = options;
    this.binaries = [...new Set(options.profiledBinary)].map((input) => openProfiled(input, options));
    this.symbolizer = new HeapSymbolizer(this.binaries, { llvmRelease: options.llvmRelease });
  }

  read({ bytes, label }: LabelledInput): HeapProfileFile {
    const onProgress = progressOf(this.options, "symbolizing");
    return withInput(label, () => readHeapProfile(bytes, { symbolizer: this.symbolizer, onProgress }));
  }

  /** Counts a file that was used towards {@link findings}. */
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
      this.options.onDiagnostic?.({
        code: "unnamed-functions",
        message: `the binaries do not define ${unnamed.size} of the profile's ${counted(new Set(guid).size, "function")}`,
        remedy: "Check that they are of the build that was profiled, and give its shared libraries too.",
      });
    }
    return named;
  }

  /** Which binaries were of no use, what could not be attributed, and whether hints can match. */
  *findings(profile: HeapProfile): Generator<Diagnostic> {
    const unused = this.loaded.size > 0 ? this.binaries.filter((binary) => !this.loaded.has(binary)) : [];
    for (const { name, object } of unused) {
      const message = `no raw profile lists this binary${object.buildId ? `'s build id, ${toHex(object.buildId)}` : ""}`;
      yield { code: "unused-binary", message, binary: name };
    }
    yield* gapNotes(this.attribution, "lost", "could not be attributed to any function and are left out");
    yield* gapNotes(this.attribution, "moved", "are attributed to a caller of the function that allocated them");
    if (hasAbsoluteLines(profile)) {
      yield {
        code: "compatibility",
        message: "the debug info does not say where functions start, so clang will match no hint",
        remedy: "Add -fdebug-info-for-profiling to the build that is profiled and to the one that uses the profile.",
      };
    }
  }
}

// A fault in the DWARF comes to light while a profile is read, but it is the binary's.
function openProfiled(input: BinaryInput, options: FinderOption): HeapBinary {
  const binary = openOne(input, options);
  const { path: debugPath, dwarf } = finderOf(options).openDebugInfo(binary);
  return {
    name: typeof input === "string" ? input : binary.path,
    object: binary.object,
    dwarf: {
      framesAt: (address: bigint) => withInput(debugPath, () => dwarf.framesAt(address)),
      functions: () => withInput(debugPath, () => [...dwarf.functions()]),
    },
  };
}

function* gapNotes({ bytes, gaps }: Attribution, fate: AttributionGap["fate"], outcome: string): Generator<Diagnostic> {
  const listed = gaps.filter((gap) => gap.fate === fate);
  if (listed.length === 0) return;
  const total = listed.reduce((sum, gap) => sum + gap.bytes, 0n);
  const details = listed.map(
    (gap) => `${formatBytes(gap.bytes)} in ${counted(gap.allocations, "allocation")}: ${causeOf(gap)}`,
  );
  const rest = details.length - MAX_GAPS_LISTED;
  yield {
    code: `${fate}-bytes`,
    level: "note",
    message: `${formatBytes(total)} of ${formatBytes(bytes)} (${formatShare(Number(total) / Math.max(Number(bytes), 1))}) ${outcome}`,
    details: [...details.slice(0, MAX_GAPS_LISTED), ...(rest > 0 ? [`and ${counted(rest, "other cause")}`] : [])],
  };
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
