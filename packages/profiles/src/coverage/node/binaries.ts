import { statSync } from "node:fs";
import { BINARY_HEAD_BYTES, type Binary, buildIdOf, isBinary } from "@profkit/binary";
import { BinaryFiles } from "@profkit/binary/node";
import { hasFunctionNames, mappingVersionOf } from "@profkit/coverage-mapping";
import { FormatError, toHex } from "@profkit/primitives";
import { openFile } from "@profkit/primitives/node";
import { type JobOptions, OptionError } from "../../job/job.js";
import type { Files } from "../../node/files.js";
import { filesUnder } from "../../node/folders.js";
import { systemReason } from "../../node/system-errors.js";

/** The options that say which binaries a report is about. */
export interface CoverageBinaryOptions extends JobOptions {
  /** Programs, libraries, objects and archives. Of a folder, the binaries whose build ids the profiles name. */
  readonly binaries?: readonly string[];
  /** The architecture to take from universal files: one for all, or one for each of `binaries`. */
  readonly arch?: readonly string[];
  /** Where binaries are filed by build id, as `.build-id/ab/cdef.debug`. */
  readonly debugFileDirectory?: readonly string[];
  /** Fail if a build id of the profiles has no binary. */
  readonly checkBinaryIds?: boolean;
}

interface Folder {
  readonly path: string;
  readonly architecture?: string;
}

/** Opens the binaries that are named, and later those that the profiles ask for. */
export class CoverageBinaries {
  readonly named: Binary[] = [];
  private readonly folders: Folder[] = [];
  private readonly opened: BinaryFiles[] = [];
  private readonly options: CoverageBinaryOptions;
  private readonly files: Files;

  constructor(options: CoverageBinaryOptions, files: Files) {
    this.options = options;
    this.files = files;
  }

  openNamed(): void {
    const { binaries = [], arch = [] } = this.options;
    if (arch.length > 1 && arch.length !== binaries.length) {
      throw new OptionError("arch", `is given ${arch.length} times for ${binaries.length} binaries`);
    }
    const opener = this.opener();
    for (const [index, path] of binaries.entries()) {
      const architecture = arch[arch.length > 1 ? index : 0];
      if (statSync(path, { throwIfNoEntry: false })?.isDirectory() && !/\.dSYM\/*$/.test(path)) {
        this.folders.push({ path, architecture });
      } else {
        for (const binary of ofOneArchitecture(opener.openAll(path, architecture), path)) this.named.push(binary);
      }
    }
  }

  /** The named binaries, and then those from folders. */
  forBuildIds(buildIds: readonly Uint8Array[]): Binary[] {
    const missing = new Map(buildIds.map((id) => [toHex(id), id]));
    for (const binary of this.named) missing.delete(buildIdOf(binary) ?? "");
    const found = this.folders.flatMap((folder) => this.search(folder, missing, buildIds.length === 0));
    const opener = this.opener();
    for (const [hex, id] of this.options.debugFileDirectory ? missing : []) {
      const binary = [...opener.findByBuildId(id)].find(isUsable);
      if (binary && missing.delete(hex)) found.push(binary);
    }
    const all = [...this.named, ...found];
    this.checkFound(all, [...missing.keys()], buildIds.length);
    return all;
  }

  close(): void {
    for (const opener of this.opened) opener.close();
  }

  private opener(): BinaryFiles {
    const { debugFileDirectory: debugFileDirectories, onDiagnostic: onWarning } = this.options;
    const opener = new BinaryFiles({ debugFileDirectories, onWarning, openFile: (path) => this.files.open(path) });
    this.opened.push(opener);
    return opener;
  }

  private search({ path: folder, architecture }: Folder, missing: Map<string, unknown>, takesAll: boolean): Binary[] {
    const warn = (message: string, input: string, remedy: string): void =>
      this.options.onDiagnostic?.({ code: "no-build-id", message, input, remedy });
    if (takesAll) {
      const remedy = "Binaries of earlier builds may be among them. Link with -Wl,--build-id, or name each binary.";
      warn("the profiles name no build id, so every binary with a mapping is taken", folder, remedy);
    }
    const taken = new Set<string>();
    return filesUnder(folder, [], { changing: true }).flatMap(({ path }) => {
      this.options.signal?.throwIfAborted();
      const opener = this.opener();
      const wanted = this.openIfBinary(opener, path, architecture).filter((binary) => {
        const id = buildIdOf(binary);
        if (binary.object.type === "relocatable" || (!takesAll && id !== undefined && !missing.has(id))) return false;
        if (!isUsable(binary) || taken.has(id ?? binary.label)) return false;
        if (id === undefined && !takesAll) warn("left out: a binary has no build id", path, "Name it by itself.");
        taken.add(id ?? binary.label);
        return takesAll || missing.delete(id ?? "");
      });
      if (wanted.length === 0) this.opened.pop()?.close();
      return wanted;
    });
  }

  // A build folder has much else in it, and files that are half written.
  private openIfBinary(opener: BinaryFiles, path: string, architecture: string | undefined): Binary[] {
    try {
      return /\.(a|o|obj|lib|rlib)$/.test(path) || !beginsAsBinary(path) ? [] : opener.openAll(path, architecture);
    } catch (error) {
      if (!(error instanceof FormatError) && systemReason(error) === undefined) throw error;
      const message = `left out: ${systemReason(error) ?? (error as Error).message}`;
      this.options.onDiagnostic?.({ code: "unreadable-binary", message, input: path });
      return [];
    }
  }

  private checkFound(found: readonly Binary[], missing: readonly string[], idCount: number): void {
    const { checkBinaryIds, debugFileDirectory = [], onDiagnostic } = this.options;
    const searched = [...this.folders.map(({ path }) => path), ...debugFileDirectory].join(", ") || undefined;
    const ids = missing.slice(0, 3).join(", ") + (missing.length > 3 ? ` and ${missing.length - 3} more` : "");
    const message =
      missing.length > 0
        ? `no binary with a coverage mapping has the build id ${ids}`
        : "no binary with a coverage mapping";
    const remedy = "A binary's id changes when it is built again: use those that ran.";
    if (found.length === 0 || (checkBinaryIds && missing.length > 0)) {
      throw new FormatError({ code: "missing", message, remedy, input: searched });
    }
    if (searched !== undefined && missing.length > 0) {
      onDiagnostic?.({ code: "missing-binary", message, remedy, input: searched });
    } else if (idCount > 0 && missing.length === idCount && found.every(({ object }) => object.buildId)) {
      const other = "the profiles are from other builds: they name no build id of these binaries";
      onDiagnostic?.({ code: "other-build", message: other, remedy, input: found[0].label });
    }
  }
}

/** A separate debug file keeps the mapping, but not the names. */
function isUsable({ object }: Binary): boolean {
  return hasFunctionNames(object) && mappingVersionOf(object) !== undefined;
}

function beginsAsBinary(path: string): boolean {
  const source = openFile(path);
  try {
    return isBinary(source.read(0, Math.min(BINARY_HEAD_BYTES, source.byteLength)));
  } finally {
    source.close();
  }
}

function ofOneArchitecture(binaries: Binary[], path: string): Binary[] {
  const architectures = [...new Set(binaries.map(({ architecture }) => architecture))];
  if (architectures.length <= 1) return binaries;
  throw new FormatError({
    code: "unsupported",
    message: `has code for ${architectures.join(" and ")}`,
    remedy: "Choose one architecture.",
    remedyCode: "choose-architecture",
    input: path,
  });
}
