import { halvesOf } from "@profkit/primitives";
import type { FrameTable } from "../model/heap-profile.js";
import { FRAME_BYTES } from "./versions.js";

// BLAKE3 of one short block. A general library takes ten times as long in a process that has just started.
const IV = [0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19];
const ONLY_BLOCK_FLAGS = 0b1011;
const INITIAL_STATE = Int32Array.of(...IV, ...IV.slice(0, 4), 0, 0, FRAME_BYTES, ONLY_BLOCK_FLAGS);
const PERMUTATION = [2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8];
const ROUNDS = 7;
const MESSAGE_ORDER = messageOrder();

/** LLVM's id of each frame: the first 8 bytes of the BLAKE3 hash of its 17 bytes. The ids decide the order in a file. */
export function frameIds(frames: FrameTable): BigUint64Array {
  const ids = new BigUint64Array(frames.length);
  const [idHalves, guidHalves] = [halvesOf(ids), halvesOf(frames.guid)];
  const message = new Int32Array(16);
  const state = new Int32Array(16);
  for (let row = 0; row < frames.length; row++) {
    message[0] = guidHalves[2 * row];
    message[1] = guidHalves[2 * row + 1];
    message[2] = frames.lineOffset[row];
    message[3] = frames.column[row];
    message[4] = frames.isInline[row];
    state.set(INITIAL_STATE);
    compress(state, message);
    idHalves[2 * row] = state[0] ^ state[8];
    idHalves[2 * row + 1] = state[1] ^ state[9];
  }
  return ids;
}

function messageOrder(): Uint8Array {
  const order = new Uint8Array(16 * ROUNDS);
  for (let i = 0; i < order.length; i++) order[i] = i < 16 ? i : order[(i & ~15) - 16 + PERMUTATION[i & 15]];
  return order;
}

// A round mixes the four columns of the state, then its four diagonals.
function compress(state: Int32Array, message: Int32Array): void {
  for (let step = 0; step < 8 * ROUNDS; step++) {
    const slant = (step >> 2) & 1;
    const i = step & 3;
    const j = 4 + ((i + slant) & 3);
    const k = 8 + ((i + 2 * slant) & 3);
    const l = 12 + ((i + 3 * slant) & 3);
    let a = (state[i] + state[j] + message[MESSAGE_ORDER[2 * step]]) | 0;
    let d = rotateRight(state[l] ^ a, 16);
    let c = (state[k] + d) | 0;
    const b = rotateRight(state[j] ^ c, 12);
    a = (a + b + message[MESSAGE_ORDER[2 * step + 1]]) | 0;
    d = rotateRight(d ^ a, 8);
    c = (c + d) | 0;
    state[i] = a;
    state[j] = rotateRight(b ^ c, 7);
    state[k] = c;
    state[l] = d;
  }
}

function rotateRight(word: number, bits: number): number {
  return (word >>> bits) | (word << (32 - bits));
}
