import { ADDRESS_LIMIT, AddressSpace, ELSEWHERE, type Region } from "./address-space.js";
import type { BinarySet, Member } from "./binary-set.js";
import { NO_PID } from "./layout.js";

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

const EVERYWHERE_ELSE: Region = { start: 0, end: ADDRESS_LIMIT, origin: ELSEWHERE };
const LARGEST_PAGE_BYTES = 2 ** 16;

/** Where the processes of a script have the binaries. */
export class Mappings {
  /** No mapped file has code at or above this offset. */
  fileOffsetLimit = 0;
  private readonly binaries: BinarySet;
  private readonly onlyPid: number | undefined;
  private readonly byProcess = new Map<number, AddressSpace>();
  private readonly byPath = new Map<string, Member | undefined>();
  /** The binaries' regions in all processes: for samples with no pid, and for a child, which inherits with no event. */
  private anyProcess = new AddressSpace();

  constructor(binaries: BinarySet, onlyPid: number | undefined) {
    this.binaries = binaries;
    this.onlyPid = onlyPid;
    // This holds until the first event: a script with none at all can only be of a binary that is not relocated.
    const [{ parts, start: offset }] = binaries.members;
    const start = Number(parts.image.base);
    this.anyProcess.add({
      start,
      end: Math.min(start + parts.image.byteLength, ADDRESS_LIMIT),
      origin: start - offset,
    });
  }

  get isEmpty(): boolean {
    return this.byProcess.size === 0;
  }

  /** Whether some process has another file where one has a binary, so that only a pid can tell whose a sample is. */
  get isAmbiguous(): boolean {
    const clashes = (region: Region): boolean => region.origin === ELSEWHERE && this.anyProcess.overlaps(region);
    return [...this.byProcess.values()].some(({ regions }) => regions.some(clashes));
  }

  hasProcess(pid: number): boolean {
    return this.byProcess.has(pid);
  }

  isLeftOut(pid: number): boolean {
    return pid !== NO_PID && (this.onlyPid ?? pid) !== pid;
  }

  isMapped(address: number): boolean {
    return [this.anyProcess, ...this.byProcess.values()].some((space) => space.find(address));
  }

  /** The binary that was mapped from a path or, if nothing was, the one of that name. */
  binaryAt(path: string): Member | undefined {
    return this.byPath.has(path) ? this.byPath.get(path) : this.binaries.named(path);
  }

  add(event: MappingEvent): void {
    const { pid, start, byteLength, fileOffset, path, buildId } = event;
    if (this.isEmpty) this.anyProcess = new AddressSpace();
    const process = this.byProcess.get(pid) ?? new AddressSpace();
    this.byProcess.set(pid, process);
    if (start + byteLength >= ADDRESS_LIMIT) return;
    const member = (this.onlyPid ?? pid) === pid ? this.binaries.match(path, buildId) : undefined;
    const own = member ? regionsOf(member, event) : [];
    if (member && own.length > 0) {
      member.isMapped = true;
      this.byPath.set(path, member);
      for (const region of own) for (const space of [process, this.anyProcess]) space.add(region);
    } else if (byteLength > 0) {
      if (!this.byPath.has(path)) this.byPath.set(path, undefined);
      process.add({ start, end: start + byteLength, origin: ELSEWHERE });
    }
    // An anonymous mapping gives an address as its offset.
    if (fileOffset !== start && fileOffset < 2 ** 32) {
      this.fileOffsetLimit = Math.max(this.fileOffsetLimit, fileOffset + byteLength);
    }
  }

  /** A region around an address, in all of which a process has the same. */
  regionAround(pid: number, address: number): Region {
    if (this.isLeftOut(pid)) return EVERYWHERE_ELSE;
    const { start, end, origin } = this.anyProcess.around(address);
    // No process has a binary's code there, so one region stands for all the other libraries.
    if (origin === ELSEWHERE) return { start, end, origin };
    const process = pid === NO_PID ? undefined : this.byProcess.get(pid);
    const gap = process?.around(address) ?? EVERYWHERE_ELSE;
    if (process?.find(address)) return gap;
    return { start: Math.max(start, gap.start), end: Math.min(end, gap.end), origin };
  }
}

function regionsOf(member: Member, { start, byteLength, fileOffset }: MappingEvent): Region[] {
  const regions = member.parts.image.segments.flatMap((segment): Region[] => {
    const segmentStart = start + segment.fileOffset - fileOffset;
    const end = Math.min(start + byteLength, segmentStart + segment.fileSize);
    const region = {
      start: Math.max(start, segmentStart),
      end,
      origin: segmentStart - segment.codeOffset - member.start,
    };
    return region.start < end ? [region] : [];
  });
  // A loader maps code from the page on which it begins.
  if (regions.length > 0 && regions[0].start - start < LARGEST_PAGE_BYTES) return regions;
  member.misfit = `it had code at file offset 0x${fileOffset.toString(16)}, where this one has none`;
  return [];
}
