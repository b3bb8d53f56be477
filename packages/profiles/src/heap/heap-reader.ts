import {
  type HeapBinary,
  type HeapProfile,
  type HeapProfileFile,
  HeapSymbolizer,
  hasAbsoluteLines,
  readHeapProfile,
  sumAttributions,
} from "@profkit/memprof-format";
import { type Diagnostic, toHex, withInput } from "@profkit/primitives";
import { type LabelledInput, progressOf } from "../job/job.js";
import { counted } from "../text/figures.js";
import { HeapBinaries, type HeapReadOptions } from "./heap-binaries.js";
import { gapNotes, libraryNotes } from "./notes.js";

export type { HeapReadOptions };

/** Reads heap profiles with one set of binaries, and keeps what the user should hear about them. */
export class HeapReader {
  readonly options: HeapReadOptions;
  private readonly binaries: readonly HeapBinary[];
  private readonly symbolizer: HeapSymbolizer;
  private readonly loaded = new Set<HeapBinary>();
  private attribution = sumAttributions([]);

  constructor(options: HeapReadOptions) {
    const { llvmRelease, everyByte } = options;
    const binaries = new HeapBinaries(options);
    this.options = options;
    this.binaries = binaries.given;
    this.symbolizer = new HeapSymbolizer(this.binaries, {
      llvmRelease,
      everyByte,
      findBinary: (id) => binaries.find(id),
    });
  }

  read({ bytes, label }: LabelledInput, hintFieldsOnly = false): HeapProfileFile {
    const onProgress = progressOf(this.options, "symbolizing");
    return withInput(label, () => readHeapProfile(bytes, { symbolizer: this.symbolizer, onProgress, hintFieldsOnly }));
  }

  /** Counts a file that was used towards {@link findings}. */
  keep(file: HeapProfileFile): void {
    if (file.format !== "raw") return;
    for (const binary of file.binaries) this.loaded.add(binary);
    this.attribution = sumAttributions([this.attribution, file.attribution]);
  }

  /** An indexed or YAML profile, with the names that the binaries give its GUIDs. */
  named(profile: HeapProfile): HeapProfile {
    if (this.binaries.length + this.loaded.size === 0) return profile;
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
    yield* gapNotes(this.attribution);
    if (this.options.everyByte) yield* libraryNotes(profile);
    if (hasAbsoluteLines(profile)) {
      yield {
        code: "compatibility",
        message: "the debug info does not say where functions start, so clang will match no hint",
        remedy: "Add -fdebug-info-for-profiling to the build that is profiled and to the one that uses the profile.",
      };
    }
  }
}
