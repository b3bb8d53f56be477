import { FormatError, partitionPoint, toHex } from "@profkit/primitives";
import { EXTERNAL, type Image } from "../binary/image.js";

/** In place of a process id, for a sample that has none. */
export const NO_PID = -1;

/** One `PERF_RECORD_MMAP` or `PERF_RECORD_MMAP2` of code. */
export interface MappingEvent {
  readonly pid: number;
  readonly start: number;
  readonly byteLength: number;
  readonly fileOffset: number;
  /** In hex, if perf recorded it. */
  readonly buildId: string | undefined;
  readonly path: string;
}

interface Region {
  readonly start: number;
  readonly end: number;
  /** The runtime address of code offset 0, or NaN where another file is mapped. */
  readonly origin: number;
}

const NOWHERE: Region = { start: 0, end: 0, origin: Number.NaN };
const LARGEST_PAGE_BYTES = 2 ** 16;
const NAMES_SHOWN = 8;

/** Regions that do not overlap. A new one replaces what it covers, as `mmap` does. */
class AddressSpace {
  readonly regions: Region[] = [];

  add(added: Region): void {
    const { regions } = this;
    const first = this.firstEndingAfter(added.start);
    let past = first;
    while (past < regions.length && regions[past].start < added.end) past++;
    const pieces =
      past === first
        ? [added]
        : [{ ...regions[first], end: added.start }, added, { ...regions[past - 1], start: added.end }];
    regions.splice(first, past - first, ...pieces.filter(({ start, end }) => start < end));
  }

  find(address: number): Region | undefined {
    const region = this.regions[this.firstEndingAfter(address)];
    return region?.start <= address ? region : undefined;
  }

  overlaps({ start, end }: Region): boolean {
    return this.regions[this.firstEndingAfter(start)]?.start < end;
  }

  private firstEndingAfter(address: number): number {
    return partitionPoint(this.regions.length, (index) => this.regions[index].end <= address);
  }
}

/** Turns runtime addresses into code offsets, for any number of processes that loaded the binary anywhere. */
export class Mappings {
  /** Whether stack lines hold file offsets, as perf 6.1 prints them, and not runtime addresses. */
  stacksHoldFileOffsets = false;
  private readonly image: Image;
  private readonly names: readonly string[];
  private readonly buildId: string | undefined;
  private readonly byProcess = new Map<number, AddressSpace>();
  /** The binary's regions in all processes: for samples with no pid, and for a child, which inherits with no event. */
  private anyProcess = new AddressSpace();
  private readonly otherNames = new Set<string>();
  private misfit: string | undefined;
  private largestFileOffset = 0;
  private pid = NO_PID;
  private process: AddressSpace | undefined;
  private recent = NOWHERE;

  constructor(image: Image, names: readonly string[], buildId: Uint8Array | undefined) {
    this.image = image;
    this.names = names;
    this.buildId = buildId && toHex(buildId);
    const origin = Number(image.base);
    // This holds until the first event: a script with none at all can only be of a binary that is not relocated.
    this.anyProcess.add({ start: origin, end: origin + image.byteLength, origin });
  }

  get isEmpty(): boolean {
    return this.byProcess.size === 0;
  }

  /** Whether some process has another file where one has the binary, so that only a pid can tell whose a sample is. */
  get isAmbiguous(): boolean {
    const clashes = (region: Region): boolean => Number.isNaN(region.origin) && this.anyProcess.overlaps(region);
    return [...this.byProcess.values()].some(({ regions }) => regions.some(clashes));
  }

  hasProcess(pid: number): boolean {
    return this.byProcess.has(pid);
  }

  isBinary(path: string): boolean {
    return this.names.includes(baseName(path));
  }

  add(event: MappingEvent): void {
    const { pid, start, byteLength, fileOffset, path } = event;
    if (this.isEmpty) this.anyProcess = new AddressSpace();
    const process = this.byProcess.get(pid) ?? new AddressSpace();
    this.byProcess.set(pid, process);
    const own = this.ownRegions(event);
    if (own.length === 0) process.add({ start, end: start + byteLength, origin: Number.NaN });
    for (const region of own) for (const space of [process, this.anyProcess]) space.add(region);
    if (own.length === 0 && this.otherNames.size < NAMES_SHOWN && path.startsWith("/"))
      this.otherNames.add(baseName(path));
    // Anonymous and kernel mappings give an address as their offset.
    if (fileOffset !== start && fileOffset < 2 ** 32)
      this.largestFileOffset = Math.max(this.largestFileOffset, fileOffset + byteLength);
    this.process = this.byProcess.get(this.pid);
    this.recent = NOWHERE;
  }

  /** Names the process that the next addresses belong to. */
  enter(pid: number): void {
    if (pid === this.pid) return;
    this.pid = pid;
    this.process = pid === NO_PID ? undefined : this.byProcess.get(pid);
    this.recent = NOWHERE;
  }

  offsetOf(address: number): number {
    let region = this.recent;
    if (!(address >= region.start && address < region.end)) {
      region = this.process?.find(address) ?? this.anyProcess.find(address) ?? NOWHERE;
      if (region === NOWHERE) return EXTERNAL;
      this.recent = region;
    }
    const offset = address - region.origin;
    return offset >= 0 ? offset | 0 : EXTERNAL;
  }

  /** The same for a line of a stack. The first leaf that is in no mapping, but small, shows that these are file offsets. */
  offsetOfFrame(address: number, isLeaf: boolean): number {
    if (address >= this.largestFileOffset) return this.offsetOf(address);
    if (isLeaf && address > 0 && !this.stacksHoldFileOffsets) {
      this.stacksHoldFileOffsets =
        !this.anyProcess.find(address) && ![...this.byProcess.values()].some((space) => space.find(address));
    }
    if (!this.stacksHoldFileOffsets) return this.offsetOf(address);
    return this.anyProcess.regions.length > 0 ? this.image.offsetOfFileOffset(address) : EXTERNAL;
  }

  /** Throws if there were events but none was of the binary. */
  checkMapped(): void {
    if (this.anyProcess.regions.length > 0) return;
    if (this.misfit) {
      throw new FormatError({
        code: "mismatch",
        message: `the samples are of another build of ${this.names[0]}: ${this.misfit}`,
        remedy: "Give the very binary that was run.",
      });
    }
    throw new FormatError({
      code: "mismatch",
      message: `no process mapped a file named ${this.names[0]}; the first files mapped are ${[...this.otherNames].join(", ")}`,
      remedy: "Give the binary that was run. If it has been renamed since, give its old name with --mapped-name.",
    });
  }

  private ownRegions({ start, byteLength, fileOffset, buildId, path }: MappingEvent): Region[] {
    const isSameBuild = buildId !== undefined && this.buildId !== undefined && buildId.startsWith(this.buildId);
    if (!isSameBuild && !this.isBinary(path)) return [];
    if (!isSameBuild && buildId !== undefined) {
      this.misfit = `its build id was ${buildId}, not ${this.buildId ?? "absent"}`;
      return [];
    }
    const regions = this.image.segments.flatMap((segment): Region[] => {
      const segmentStart = start + segment.fileOffset - fileOffset;
      const end = Math.min(start + byteLength, segmentStart + segment.fileSize);
      const region = { start: Math.max(start, segmentStart), end, origin: segmentStart - segment.codeOffset };
      return region.start < end ? [region] : [];
    });
    // A loader maps code from the page on which it begins.
    if (regions.length > 0 && regions[0].start - start < LARGEST_PAGE_BYTES) return regions;
    this.misfit = `it had code at file offset 0x${fileOffset.toString(16)}, where this one has none`;
    return [];
  }
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).replace(/ \(deleted\)$/, "");
}
