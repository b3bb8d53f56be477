import { type HeapKernel, putColumns, takeResults, withKernel } from "../heap-kernel.js";
import type { ContextTable, FrameSource, FrameTable, HeapProfile } from "../model/heap-profile.js";
import { selectRows } from "../model/mem-info.js";
import { stackTooDeep } from "../model/stack-tree.js";
import type { RawDump } from "../raw/reader.js";
import { type Attribution, attribute } from "./attribution.js";
import type { SourceNames } from "./binary-frames.js";
import { gapAt, type Mapping } from "./mappings.js";
import { standInsFor } from "./stand-ins.js";

export interface DumpOptions {
  readonly names: SourceNames;
  readonly everyByte: boolean;
  /** Given the fraction that is done. */
  onProgress(fraction: number): void;
}

type SymbolizedDump = { profile: HeapProfile; attribution: Attribution };

const ADDRESSES_A_STEP = 8192;
const SEVERAL_PLACES = 0xffff_ffff;

/** Turns the addresses of one dump into frames and records, in the order that LLVM gives them. */
export function symbolizeDump(dump: RawDump, mappings: readonly Mapping[], options: DumpOptions): SymbolizedDump {
  return withKernel(
    (kernel) => new DumpSymbolizer(kernel, dump, mappings).run(options),
    () => stackTooDeep(),
  );
}

/** A location is one of the dump's distinct addresses. */
class DumpSymbolizer {
  private readonly kernel: HeapKernel;
  private readonly dump: RawDump;
  private readonly mappings: readonly Mapping[];
  /** The kernel's `Frames`. */
  private readonly state: number;
  private readonly stackStart: number;
  private readonly locations: BigUint64Array;

  constructor(kernel: HeapKernel, dump: RawDump, mappings: readonly Mapping[]) {
    const { addresses, start } = dump.stacks;
    this.kernel = kernel;
    this.dump = dump;
    this.mappings = mappings;
    this.stackStart = kernel.put(start);
    this.state = kernel.exports.beginFrames(addresses.length);
    const room = kernel.allocate(8 * ADDRESSES_A_STEP);
    for (let first = 0; first < addresses.length; first += ADDRESSES_A_STEP) {
      const some = addresses.subarray(first, first + ADDRESSES_A_STEP);
      kernel.view(BigUint64Array, room, some.length).set(some);
      kernel.exports.numberAddresses(this.state, room, first, first + some.length);
    }
    kernel.exports.giveLocations(this.state);
    this.locations = new BigUint64Array(takeResults(kernel)[0]);
  }

  run({ names, everyByte, onProgress }: DumpOptions): SymbolizedDump {
    const { kernel, dump } = this;
    this.askBinaries(onProgress);
    if (everyByte) this.addStandIns(names);
    const frames = this.buildFrames(names);
    const { blocks } = dump;
    kernel.exports.buildRecords(this.state, kernel.put(blocks.stack), blocks.length, this.stackStart, everyByte);
    const results = takeResults(kernel).map((buffer) => new Uint32Array(buffer));
    const [kept, stack, frame, caller, depth, guidHalves, ...rest] = results;
    const [allocSiteStart, allocSiteContext, callSiteStart, callSiteStack, gaps] = rest;
    const guid = new BigUint64Array(guidHalves.buffer);
    const sites = { allocSiteStart, allocSiteContext, callSiteStart, callSiteStack };
    return {
      profile: {
        frames,
        stacks: { length: frame.length, frame, caller, depth },
        contexts: contextsOf(blocks, kept, stack),
        records: { length: guid.length, guid, ...sites, calleeGuids: new Map() },
        dataAccess: undefined,
      },
      attribution: attribute(blocks.fields, everyByte ? new Uint32Array() : gaps, (location) =>
        gapAt(this.mappings, this.locations[location]),
      ),
    };
  }

  private askBinaries(onProgress: DumpOptions["onProgress"]): void {
    let done = 0;
    for (const { start, end, bias, frames } of this.mappings) {
      if (!frames) continue;
      this.kernel.exports.selectLocations(this.state, start, end, bias);
      const [selected, linked] = takeResults(this.kernel);
      const [locations, addresses] = [new Uint32Array(selected), new BigUint64Array(linked)];
      const report = (count: number): void => onProgress(Math.min((done + count) / this.locations.length, 1));
      this.setAnswers(locations, frames.answersFor(addresses, report));
      done += locations.length;
    }
  }

  private addStandIns(names: SourceNames): void {
    this.kernel.exports.unplacedLocations(this.state, this.stackStart, this.dump.stacks.length);
    const unplaced = new Uint32Array(takeResults(this.kernel)[0]);
    const addresses = Array.from(unplaced, (location) => this.locations[location]);
    this.setAnswers(unplaced, standInsFor(addresses, this.mappings, names));
  }

  private setAnswers(locations: Uint32Array, answers: readonly ArrayBufferView[]): void {
    const { kernel } = this;
    kernel.exports.setAnswers(this.state, kernel.put(locations), locations.length, putColumns(kernel, answers));
  }

  private buildFrames({ functions, paths }: SourceNames): FrameTable {
    this.kernel.exports.buildFrames(this.state);
    const [guid, lineOffset, column, isInline, ...places] = takeResults(this.kernel);
    const [name, path, line] = places.map((buffer) => new Uint32Array(buffer));
    const source = new Array<FrameSource>(name.length);
    for (let row = 0; row < name.length; row++) {
      const owner = functions[name[row]];
      const hasNoLine = path[row] === SEVERAL_PLACES || owner.library !== undefined;
      source[row] = hasNoLine ? owner : { name: owner.name, file: paths[path[row]] || undefined, line: line[row] };
    }
    return {
      length: name.length,
      guid: new BigUint64Array(guid),
      lineOffset: new Uint32Array(lineOffset),
      column: new Uint32Array(column),
      isInline: new Uint8Array(isInline),
      source,
    };
  }
}

function contextsOf(blocks: RawDump["blocks"], kept: Uint32Array, stack: Uint32Array): ContextTable {
  const histograms = new Map<number, BigUint64Array>();
  for (let context = 0; context < kept.length && blocks.histograms.size > 0; context++) {
    const cells = blocks.histograms.get(kept[context]);
    if (cells) histograms.set(context, cells);
  }
  const fields = kept.length === blocks.length ? blocks.fields : selectRows(blocks.fields, kept);
  return { length: kept.length, stack, fields, histograms };
}
