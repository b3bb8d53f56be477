// LLVM's hash of a name: the first 8 bytes of its MD5 digest (RFC 1321). Each lane of two vectors works on another
// name: the steps of one depend on each other, and the second fills their waits.
import { stringLength } from "@profkit/primitives/kernel/strings";

const LANES: usize = 8;
const BLOCK_BYTES: usize = 64;

const SINES = memory.data<u32>([
  0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501, 0x698098d8,
  0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821, 0xf61e2562, 0xc040b340,
  0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8, 0x21e1cde6, 0xc33707d6, 0xf4d50d87,
  0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a, 0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c,
  0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70, 0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039,
  0xe6db99e5, 0x1fa27cf8, 0xc4ac5665, 0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92,
  0xffeff47d, 0x85845dd1, 0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb,
  0xeb86d391,
]);

@unmanaged
class Lane {
  /** Where the hash goes; 0 while the lane is idle. */
  target: usize;
  next: usize;
  blocksLeft: usize;
  /** The name's last bytes with their padding make one or two blocks, which are built in the lane's tail. */
  tailBlocks: usize;
}

const lanes = memory.data(8 * 16, 16);
const tails = memory.data(8 * 128, 16);
/** Four words a lane, and the sixteen words of each lane's block. A word of all lanes is two vectors. */
const state = memory.data(4 * 32, 16);
const words = memory.data(16 * 32, 16);
const single = memory.data(16, 16);

/** The hash of one name. `hashNames` is several times as fast for many. */
export function hashName(name: usize, byteLength: usize): u64 {
  store<u32>(single, name);
  store<u32>(single, byteLength, 4);
  hashNames(single, 1, single + 8);
  return load<u64>(single, 8);
}

/** One of the four words of the whole digest that `hashName` last made. */
export function digestWord(index: usize): u32 {
  return load<u32>(state + 32 * index);
}

/** Writes a u64 at `hashes` for each span: a u32 address and a u32 length. The hashes may overwrite the spans. */
export function hashNames(spans: usize, count: usize, hashes: usize): void {
  let started: usize = 0;
  for (let finished: usize = 0; finished < count; finished += advanceLanes()) {
    for (let lane: usize = 0; lane < LANES && started < count; lane++) {
      if (laneAt(lane).target !== 0) continue;
      const span = spans + 8 * started;
      startLane(lane, load<u32>(span), load<u32>(span, 4), hashes + 8 * started++);
    }
  }
}

/** The same in place, for spans that lack their lengths: each string ends at a NUL. */
export function hashStrings(spans: usize, count: usize): void {
  for (let span = spans; span < spans + 8 * count; span += 8) store<u32>(span, stringLength(load<usize>(span)), 4);
  hashNames(spans, count, spans);
}

function laneAt(lane: usize): Lane {
  return changetype<Lane>(lanes + 16 * lane);
}

function startLane(index: usize, name: usize, byteLength: usize, target: usize): void {
  const lane = laneAt(index);
  const tail = tails + 128 * index;
  const rest = byteLength % BLOCK_BYTES;
  lane.target = target;
  lane.tailBlocks = rest < 56 ? 1 : 2;
  lane.blocksLeft = byteLength / BLOCK_BYTES + lane.tailBlocks;
  lane.next = name;
  for (let at: usize = 0; at < 128; at += 16) v128.store(tail + at, i32x4.splat(0));
  for (let at: usize = 0; at < rest; at += 16) v128.store(tail + at, v128.load(name + byteLength - rest + at));
  v128.store(tail + rest, i32x4(0x80, 0, 0, 0));
  store<u64>(tail + BLOCK_BYTES * lane.tailBlocks - 8, u64(byteLength) << 3);
  store<u32>(state + 4 * index, 0x67452301);
  store<u32>(state + 4 * index, 0xefcdab89, 32);
  store<u32>(state + 4 * index, 0x98badcfe, 64);
  store<u32>(state + 4 * index, 0x10325476, 96);
}

/** Takes one block in each lane, and returns how many names that finished. */
function advanceLanes(): usize {
  gatherWords(words, takeBlock(0), takeBlock(1), takeBlock(2), takeBlock(3));
  gatherWords(words + 16, takeBlock(4), takeBlock(5), takeBlock(6), takeBlock(7));
  compress();
  let finished: usize = 0;
  for (let index: usize = 0; index < LANES; index++) {
    const lane = laneAt(index);
    if (lane.target === 0 || lane.blocksLeft > 0) continue;
    store<u32>(lane.target, load<u32>(state + 4 * index));
    store<u32>(lane.target, load<u32>(state + 4 * index, 32), 4);
    lane.target = 0;
    finished++;
  }
  return finished;
}

function takeBlock(index: usize): usize {
  const lane = laneAt(index);
  if (lane.target === 0) return tails;
  const block = lane.blocksLeft-- === lane.tailBlocks ? tails + 128 * index : lane.next;
  lane.next = block + BLOCK_BYTES;
  return block;
}

function gatherWords(target: usize, first: usize, second: usize, third: usize, fourth: usize): void {
  for (let at: usize = 0; at < BLOCK_BYTES; at += 16) {
    const a = v128.load(first + at);
    const b = v128.load(second + at);
    const c = v128.load(third + at);
    const d = v128.load(fourth + at);
    const lowAb = i32x4.shuffle(a, b, 0, 4, 1, 5);
    const lowCd = i32x4.shuffle(c, d, 0, 4, 1, 5);
    const highAb = i32x4.shuffle(a, b, 2, 6, 3, 7);
    const highCd = i32x4.shuffle(c, d, 2, 6, 3, 7);
    v128.store(target + 8 * at, i64x2.shuffle(lowAb, lowCd, 0, 2));
    v128.store(target + 8 * at, i64x2.shuffle(lowAb, lowCd, 1, 3), 32);
    v128.store(target + 8 * at, i64x2.shuffle(highAb, highCd, 0, 2), 64);
    v128.store(target + 8 * at, i64x2.shuffle(highAb, highCd, 1, 3), 96);
  }
}

function compress(): void {
  let a = v128.load(state);
  let e = v128.load(state, 16);
  let b = v128.load(state, 32);
  let f = v128.load(state, 48);
  let c = v128.load(state, 64);
  let g = v128.load(state, 80);
  let d = v128.load(state, 96);
  let h = v128.load(state, 112);
  for (let i: usize = 0; i < 16; i += 4) {
    a = inline.always(step(a, b, choose(b, c, d), i, i, 7, 0));
    e = inline.always(step(e, f, choose(f, g, h), i, i, 7, 16));
    d = inline.always(step(d, a, choose(a, b, c), i + 1, i + 1, 12, 0));
    h = inline.always(step(h, e, choose(e, f, g), i + 1, i + 1, 12, 16));
    c = inline.always(step(c, d, choose(d, a, b), i + 2, i + 2, 17, 0));
    g = inline.always(step(g, h, choose(h, e, f), i + 2, i + 2, 17, 16));
    b = inline.always(step(b, c, choose(c, d, a), i + 3, i + 3, 22, 0));
    f = inline.always(step(f, g, choose(g, h, e), i + 3, i + 3, 22, 16));
  }
  for (let i: usize = 16; i < 32; i += 4) {
    a = inline.always(step(a, b, chooseByLast(b, c, d), i, 5 * i + 1, 5, 0));
    e = inline.always(step(e, f, chooseByLast(f, g, h), i, 5 * i + 1, 5, 16));
    d = inline.always(step(d, a, chooseByLast(a, b, c), i + 1, 5 * i + 6, 9, 0));
    h = inline.always(step(h, e, chooseByLast(e, f, g), i + 1, 5 * i + 6, 9, 16));
    c = inline.always(step(c, d, chooseByLast(d, a, b), i + 2, 5 * i + 11, 14, 0));
    g = inline.always(step(g, h, chooseByLast(h, e, f), i + 2, 5 * i + 11, 14, 16));
    b = inline.always(step(b, c, chooseByLast(c, d, a), i + 3, 5 * i, 20, 0));
    f = inline.always(step(f, g, chooseByLast(g, h, e), i + 3, 5 * i, 20, 16));
  }
  for (let i: usize = 32; i < 48; i += 4) {
    a = inline.always(step(a, b, parity(b, c, d), i, 3 * i + 5, 4, 0));
    e = inline.always(step(e, f, parity(f, g, h), i, 3 * i + 5, 4, 16));
    d = inline.always(step(d, a, parity(a, b, c), i + 1, 3 * i + 8, 11, 0));
    h = inline.always(step(h, e, parity(e, f, g), i + 1, 3 * i + 8, 11, 16));
    c = inline.always(step(c, d, parity(d, a, b), i + 2, 3 * i + 11, 16, 0));
    g = inline.always(step(g, h, parity(h, e, f), i + 2, 3 * i + 11, 16, 16));
    b = inline.always(step(b, c, parity(c, d, a), i + 3, 3 * i + 14, 23, 0));
    f = inline.always(step(f, g, parity(g, h, e), i + 3, 3 * i + 14, 23, 16));
  }
  for (let i: usize = 48; i < 64; i += 4) {
    a = inline.always(step(a, b, flip(b, c, d), i, 7 * i, 6, 0));
    e = inline.always(step(e, f, flip(f, g, h), i, 7 * i, 6, 16));
    d = inline.always(step(d, a, flip(a, b, c), i + 1, 7 * i + 7, 10, 0));
    h = inline.always(step(h, e, flip(e, f, g), i + 1, 7 * i + 7, 10, 16));
    c = inline.always(step(c, d, flip(d, a, b), i + 2, 7 * i + 14, 15, 0));
    g = inline.always(step(g, h, flip(h, e, f), i + 2, 7 * i + 14, 15, 16));
    b = inline.always(step(b, c, flip(c, d, a), i + 3, 7 * i + 5, 21, 0));
    f = inline.always(step(f, g, flip(g, h, e), i + 3, 7 * i + 5, 21, 16));
  }
  addTo(state, a);
  addTo(state + 16, e);
  addTo(state + 32, b);
  addTo(state + 48, f);
  addTo(state + 64, c);
  addTo(state + 80, g);
  addTo(state + 96, d);
  addTo(state + 112, h);
}

function addTo(address: usize, added: v128): void {
  v128.store(address, i32x4.add(added, v128.load(address)));
}

// The RFC's F, G, H and I.

function choose(x: v128, y: v128, z: v128): v128 {
  return v128.xor(z, v128.and(x, v128.xor(y, z)));
}

function chooseByLast(x: v128, y: v128, z: v128): v128 {
  return v128.or(v128.and(x, z), v128.andnot(y, z));
}

function parity(x: v128, y: v128, z: v128): v128 {
  return v128.xor(x, v128.xor(y, z));
}

function flip(x: v128, y: v128, z: v128): v128 {
  return v128.xor(y, v128.or(x, v128.not(z)));
}

function step(a: v128, b: v128, mixed: v128, index: usize, word: usize, shift: i32, half: usize): v128 {
  const input = i32x4.add(v128.load32_splat(SINES + 4 * index), v128.load(words + 32 * (word & 15) + half));
  const sum = i32x4.add(i32x4.add(a, input), mixed);
  return i32x4.add(b, v128.or(i32x4.shl(sum, shift), i32x4.shr_u(sum, 32 - shift)));
}
