import { FormatError, toHex } from "@profkit/primitives";
import { MAX_CODE_BYTES } from "../binary/image.js";
import type { BinaryParts, ProfiledBinary } from "../binary/profiled-binary.js";
import { MAX_BINARIES } from "./layout.js";

/** A program or shared library to make a profile of. */
export interface RecordedBinary {
  readonly binary: ProfiledBinary;
  /** The file names, with no folder, that it may have had when it ran. A recorded build id overrides them. */
  readonly names: readonly string[];
}

/** A binary, and what a recording has shown of it. */
export interface Member {
  readonly index: number;
  readonly parts: BinaryParts;
  readonly names: readonly string[];
  /** In hex. */
  readonly buildId: string | undefined;
  /** Where its code offset 0 lies among those of all the binaries. */
  readonly start: number;
  isMapped: boolean;
  /** Why a file of its name was not taken for it. */
  misfit?: string;
}

/** Keeps a search for the instruction before an offset inside that offset's binary. */
const GAP_BYTES = 32;
const NAMES_SHOWN = 8;

/** Pairs the files of a recording with the binaries at hand. */
export class BinarySet {
  readonly members: readonly Member[];
  /** The span of all their code offsets. */
  readonly byteLength: number;
  private readonly otherNames = new Set<string>();

  constructor(binaries: readonly RecordedBinary[]) {
    if (binaries.length === 0) throw new RangeError("there must be a binary");
    if (binaries.some(({ names }) => names.length === 0)) throw new RangeError("the binary needs a name");
    let end = 0;
    this.members = binaries.map(({ binary: { parts, buildId }, names }, index) => {
      const start = end;
      end += parts.image.byteLength + GAP_BYTES;
      return { index, parts, names, buildId: buildId && toHex(buildId), start, isMapped: false };
    });
    this.byteLength = end;
    const twin = this.members.find((member) => member.buildId && this.withBuildId(member.buildId) !== member);
    if (twin) {
      throw new FormatError({
        code: "mismatch",
        message: `two of the binaries have the build id of ${twin.names[0]}, so their samples cannot be told apart`,
        remedy: "Give each binary once.",
      });
    }
    if (binaries.length > MAX_BINARIES || end > MAX_CODE_BYTES + GAP_BYTES) {
      throw new FormatError({
        code: "limit",
        message: `one pass takes ${MAX_BINARIES} binaries, with 1 GiB of code in all`,
        remedy: "Give them in several runs.",
      });
    }
  }

  /** perf may pad a build id with zeros. */
  withBuildId(recorded: string): Member | undefined {
    return this.members.find(({ buildId }) => buildId && recorded.toLowerCase().startsWith(buildId));
  }

  /** The binary that a file with no build id is. */
  named(path: string): Member | undefined {
    const [member, namesake] = this.allNamed(path);
    if (!namesake) return member;
    throw new FormatError({
      code: "mismatch",
      message: `two of the binaries are named ${baseName(path)}, and no build id tells which of them ${path} is`,
      remedy: "Record with `perf record --buildid-mmap`, or give one of them at a time.",
    });
  }

  /** The binary that a mapped file is. */
  match(path: string, buildId: string | undefined): Member | undefined {
    const member = buildId === undefined ? this.named(path) : this.withBuildId(buildId);
    for (const named of member ? [] : this.allNamed(path)) {
      named.misfit = `its build id was ${buildId}, not ${named.buildId ?? "absent"}`;
    }
    if (!member && this.otherNames.size < NAMES_SHOWN && path.startsWith("/")) this.otherNames.add(baseName(path));
    return member;
  }

  /** The error for a binary that was never mapped. */
  notMapped({ names, misfit }: Member): FormatError {
    if (misfit) {
      return new FormatError({
        code: "mismatch",
        message: `the samples are of another build of ${names[0]}: ${misfit}`,
        remedy: "Give the very binary that was run.",
      });
    }
    return new FormatError({
      code: "mismatch",
      message: `no process mapped a file named ${names[0]}; the first files mapped are ${[...this.otherNames].join(", ")}`,
      remedy: "Give the binary that was run. If it has been renamed since, give its old name.",
      remedyCode: "mapped-name",
    });
  }

  private allNamed(path: string): Member[] {
    return this.members.filter(({ names }) => names.includes(baseName(path)));
  }
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).replace(/ \(deleted\)$/, "");
}
