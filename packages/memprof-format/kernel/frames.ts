// Turns the distinct addresses of a dump, here called locations, into chains of distinct frames.
import { sortRows } from "@profkit/llvm-support/kernel/sort";
import { allocate, allocateDirty } from "@profkit/primitives/kernel/heap";
import { U64Index } from "@profkit/primitives/kernel/u64-index";
import { Vector } from "@profkit/primitives/kernel/vector";
import {
  get,
  getWide,
  give,
  giveVector,
  lengthOf,
  newColumn,
  newIndex,
  newVector,
  newWideColumn,
  set,
  setWide,
} from "./columns";

/** What one binary says of some addresses: the columns of a `Locations`, in the order that the host lists them. */
@unmanaged
class Answers {
  scope: usize;
  file: usize;
  line: usize;
  column: usize;
  parent: usize;
  owner: usize;
  callFile: usize;
  callLine: usize;
  callColumn: usize;
  /** By function. A name is the host's number for it, and 0 if there is none. */
  guid: usize;
  declLine: usize;
  name: usize;
  /** By file. A path is the host's number for it, and 0 if there is none. Files of one base name have one key. */
  path: usize;
  pathKey: usize;
  isRuntime: usize;
  /** By scope, and zeroed: the frame of its call, plus 1. */
  callFrame: usize;
}

// The key of a frame that stands for several places.
const SEVERAL: u32 = u32.MAX_VALUE;

@unmanaged
export class Frames {
  /** For each address of the dump's stacks, its location. */
  ofAddress: usize;
  addresses: Vector;
  locationRows: U64Index;
  answers: usize;
  answerRows: usize;
  /** By location: 1 if it lies in the runtime. */
  isRuntime: usize;
  /** By location: 1 if it has no debug info, and its frame only stands in. */
  isStandIn: usize;
  /** Location `i` has the frames from `chainStart[i]` up to `chainStart[i + 1]` of `chains`, innermost first. */
  chainStart: usize;
  chains: Vector;
  functionRows: U64Index;
  functionGuids: Vector;
  positionRows: U64Index;
  frameRows: U64Index;
  // By frame.
  owner: Vector;
  guid: Vector;
  lineOffset: Vector;
  column: Vector;
  isInline: Vector;
  name: Vector;
  path: Vector;
  line: Vector;
  pathKey: Vector;
}

/** Returns the `Frames` that the next steps fill. */
export function beginFrames(addressCount: u32): usize {
  const frames = changetype<Frames>(allocate(offsetof<Frames>()));
  frames.locationRows = newIndex();
  frames.ofAddress = allocateDirty(4 * u64(addressCount));
  frames.addresses = newVector();
  return changetype<usize>(frames);
}

/** `addresses` holds those from `first` up to `end`. */
export function numberAddresses(address: usize, addresses: usize, first: u32, end: u32): void {
  const frames = changetype<Frames>(address);
  for (let at = first; at < end; at++) set(frames.ofAddress, at, locationOf(frames, getWide(addresses, at - first)));
}

/** Gives the address of each location. */
export function giveLocations(address: usize): void {
  const frames = changetype<Frames>(address);
  frames.answers = newColumn(frames.locationRows.count);
  frames.answerRows = newColumn(frames.locationRows.count);
  frames.isRuntime = newColumn(frames.locationRows.count);
  frames.isStandIn = newColumn(frames.locationRows.count);
  giveVector(frames.addresses);
}

function locationOf(frames: Frames, address: u64): u32 {
  const known = frames.locationRows.count;
  const location = frames.locationRows.add(address, known);
  if (location === known) store<u64>(frames.addresses.extend(8), address);
  return location;
}

let sortedAddresses: usize = 0;

/** Gives the locations from `first` to `last`, and their link-time addresses. Those rise, which speeds up their look-up. */
export function selectLocations(address: usize, first: u64, last: u64, bias: u64): void {
  const frames = changetype<Frames>(address);
  const locations = newVector();
  for (let location: u32 = 0; location < frames.locationRows.count; location++) {
    const at = getWide(frames.addresses.start, location);
    if (at >= first && at <= last) locations.push(location);
  }
  const count = lengthOf(locations);
  const linked = newWideColumn(count);
  sortedAddresses = frames.addresses.start;
  sortRows(
    locations.start,
    linked,
    count,
    (location: usize, _depth: usize): u64 => getWide(sortedAddresses, u32(location)),
  );
  for (let row: u32 = 0; row < count; row++)
    setWide(linked, row, getWide(sortedAddresses, get(locations.start, row)) - bias);
  giveVector(locations);
  give(linked, 8 * count);
}

/** Row `i` of `answers` is about `locations[i]`, in place of any earlier answer. */
export function setAnswers(address: usize, locations: usize, count: u32, answers: usize): void {
  const frames = changetype<Frames>(address);
  for (let row: u32 = 0; row < count; row++) {
    set(frames.answers, get(locations, row), u32(answers));
    set(frames.answerRows, get(locations, row), row);
  }
}

/** Gives the locations that need a stand-in: those that nothing is known of, but for the allocator's, which start stacks. */
export function unplacedLocations(address: usize, stackStart: usize, stackCount: u32): void {
  const frames = changetype<Frames>(address);
  const isFirst = newColumn(frames.locationRows.count);
  for (let stack: u32 = 0; stack < stackCount; stack++) {
    const start = get(stackStart, stack);
    if (start < get(stackStart, stack + 1)) set(isFirst, get(frames.ofAddress, start), 1);
  }
  const unplaced = newVector();
  for (let location: u32 = 0; location < frames.locationRows.count; location++) {
    if (get(isFirst, location) !== 0 || isPlaced(frames, location)) continue;
    unplaced.push(location);
    set(frames.isStandIn, location, 1);
  }
  giveVector(unplaced);
}

/** Gives the frames' GUIDs, line offsets, columns and inline flags, and then their names, paths and lines. */
export function buildFrames(address: usize): void {
  const frames = changetype<Frames>(address);
  frames.chainStart = newColumn(frames.locationRows.count + 1);
  frames.functionRows = newIndex();
  frames.positionRows = newIndex();
  frames.frameRows = newIndex();
  frames.chains = newVector();
  frames.functionGuids = newVector();
  for (let field = offsetof<Frames>("owner"); field <= offsetof<Frames>("pathKey"); field += 4) {
    store<Vector>(address + field, newVector());
  }
  for (let location: u32 = 0; location < frames.locationRows.count; location++) {
    if (isPlaced(frames, location)) addChain(frames, location);
    set(frames.chainStart, location + 1, lengthOf(frames.chains));
  }
  for (let field = offsetof<Frames>("guid"); field <= offsetof<Frames>("line"); field += 4) {
    giveVector(load<Vector>(address + field));
  }
}

function isPlaced(frames: Frames, location: u32): bool {
  if (get(frames.answers, location) === 0) return false;
  const answers = changetype<Answers>(get(frames.answers, location));
  const scope = i32(get(answers.scope, get(frames.answerRows, location)));
  return scope >= 0 && get(answers.name, get(answers.owner, scope)) !== 0;
}

function addChain(frames: Frames, location: u32): void {
  const answers = changetype<Answers>(get(frames.answers, location));
  const row = get(frames.answerRows, location);
  const file = get(answers.file, row);
  set(frames.isRuntime, location, get(answers.isRuntime, file));
  if (get(answers.isRuntime, file) !== 0) return;
  let scope = get(answers.scope, row);
  frames.chains.push(frameOf(frames, answers, scope, file, get(answers.line, row), get(answers.column, row)));
  for (let parent = get(answers.parent, scope); i32(parent) >= 0; parent = get(answers.parent, scope)) {
    if (get(answers.callFrame, scope) === 0) {
      const line = get(answers.callLine, scope);
      const frame = frameOf(
        frames,
        answers,
        parent,
        get(answers.callFile, scope),
        line,
        get(answers.callColumn, scope),
      );
      set(answers.callFrame, scope, frame + 1);
    }
    frames.chains.push(get(answers.callFrame, scope) - 1);
    scope = parent;
  }
}

function frameOf(frames: Frames, answers: Answers, scope: u32, file: u32, line: u32, column: u32): u32 {
  const described = get(answers.owner, scope);
  const guid = getWide(answers.guid, described);
  const functionCount = frames.functionRows.count;
  const owner = frames.functionRows.add(guid, functionCount);
  if (owner === functionCount) store<u64>(frames.functionGuids.extend(8), guid);
  const lineOffset = line - get(answers.declLine, described);
  const isInline = u32(i32(get(answers.parent, scope)) >= 0);
  const position = frames.positionRows.add(u64(lineOffset) | (u64(column) << 32), frames.positionRows.count);
  const frameCount = frames.frameRows.count;
  const frame = frames.frameRows.add(u64(2 * owner + isInline) | (u64(position) << 32), frameCount);
  if (frame === frameCount) {
    frames.owner.push(owner);
    store<u64>(frames.guid.extend(8), guid);
    frames.lineOffset.push(lineOffset);
    frames.column.push(column);
    store<u8>(frames.isInline.extend(1), u8(isInline));
    frames.name.push(get(answers.name, described));
    frames.path.push(0);
    frames.line.push(0);
    frames.pathKey.push(0);
  }
  addPlace(frames, frame, get(answers.path, file), get(answers.pathKey, file), line);
  return frame;
}

// Static functions of one name share their frames. A frame that is then in several places is given none.
function addPlace(frames: Frames, frame: u32, path: u32, pathKey: u32, line: u32): void {
  const knownKey = get(frames.pathKey.start, frame);
  if (knownKey === SEVERAL) return;
  if (get(frames.path.start, frame) === 0) {
    set(frames.path.start, frame, path);
    set(frames.pathKey.start, frame, pathKey);
    set(frames.line.start, frame, line);
  } else if (path !== 0 && (pathKey !== knownKey || line !== get(frames.line.start, frame))) {
    set(frames.path.start, frame, SEVERAL);
    set(frames.pathKey.start, frame, SEVERAL);
  }
}
