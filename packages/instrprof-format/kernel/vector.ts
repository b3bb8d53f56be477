import { freeBlock, lastBlockSize, takeBlock } from "./blocks";

const HEADER_BYTES: usize = 32;

/** Growing bytes, read as cells of 32 or 64 bits. Growth moves `data`. */
@unmanaged
export class Vector {
  data: usize;
  byteLength: usize;
  /** 0 while the bytes are borrowed. */
  capacity: usize;
  nextInArena: usize;

  @inline get length32(): usize {
    return this.byteLength >> 2;
  }

  @inline get length64(): usize {
    return this.byteLength >> 3;
  }

  @inline get32(index: usize): usize {
    return load<usize>(this.data + 4 * index);
  }

  @inline get64(index: usize): u64 {
    return load<u64>(this.data + 8 * index);
  }

  @inline set32(index: usize, value: usize): void {
    store<usize>(this.data + 4 * index, value);
  }

  @inline set64(index: usize, value: u64): void {
    store<u64>(this.data + 8 * index, value);
  }

  @inline push32(value: usize): void {
    store<usize>(this.extend(4), value);
  }

  @inline push64(value: u64): void {
    store<u64>(this.extend(8), value);
  }

  /** Appends bytes for the caller to fill, and returns their address. */
  @inline extend(byteLength: u64): usize {
    const start = this.byteLength;
    if (u64(start) + byteLength > u64(this.capacity)) this.reserve(byteLength);
    this.byteLength = start + usize(byteLength);
    return this.data + start;
  }

  zeros(byteLength: u64): usize {
    const at = this.extend(byteLength);
    if (byteLength > 32) memory.fill(at, 0, usize(byteLength));
    else for (let i: usize = 0; i < usize(byteLength); i++) store<u8>(at + i, 0);
    return at;
  }

  repeat32(value: usize, count: usize): void {
    this.reserve(4 * u64(count) + 16);
    const at = this.extend(4 * count);
    for (let i: usize = 0; i < count; i += 4) v128.store(at + 4 * i, i32x4.splat(i32(value)));
  }

  append(source: usize, byteLength: usize): void {
    // A call of `memory.copy` costs more than a short copy does. The spare room takes the last vector's excess.
    if (u64(this.byteLength) + byteLength + 16 > u64(this.capacity)) this.reserve(u64(byteLength) + 16);
    const at = this.data + this.byteLength;
    this.byteLength += byteLength;
    if (byteLength > 256) memory.copy(at, source, byteLength);
    else for (let i: usize = 0; i < byteLength; i += 16) v128.store(at + i, v128.load(source + i));
  }

  /** Makes room for that many more bytes. */
  reserve(byteLength: u64): void {
    const needed = u64(this.byteLength) + byteLength;
    if (needed <= u64(this.capacity)) return;
    // Room costs nothing until it is touched, while each move touches fresh pages.
    const block = takeBlock(max(needed, u64(this.capacity) + min<u64>(u64(this.capacity) * 3, 1 << 26)));
    memory.copy(block, this.data, this.byteLength);
    if (this.capacity > 0) freeBlock(this.data, this.capacity);
    this.data = block;
    this.capacity = lastBlockSize();
  }

  /** Trades bytes with another vector. Each stays in its arena. */
  swap(other: Vector): void {
    const data = this.data;
    const byteLength = this.byteLength;
    const capacity = this.capacity;
    this.borrow(other.data, other.byteLength);
    this.capacity = other.capacity;
    other.borrow(data, byteLength);
    other.capacity = capacity;
  }

  /** Makes a new vector stand for bytes that something else owns. */
  borrow(data: usize, byteLength: usize): void {
    this.data = data;
    this.byteLength = byteLength;
  }
}

/** Owns vectors and objects, and frees them all at once. */
@unmanaged
export class Arena {
  newest: usize;

  vector(): Vector {
    const vector = changetype<Vector>(takeHeader());
    vector.nextInArena = this.newest;
    this.newest = changetype<usize>(vector);
    return vector;
  }

  zeros(byteLength: u64): usize {
    return this.vector().zeros(byteLength);
  }

  free(): void {
    while (this.newest !== 0) {
      const vector = changetype<Vector>(this.newest);
      this.newest = vector.nextInArena;
      if (vector.capacity > 0) freeBlock(vector.data, vector.capacity);
      freeBlock(changetype<usize>(vector), HEADER_BYTES);
    }
    freeBlock(changetype<usize>(this), HEADER_BYTES);
  }
}

export function newArena(): Arena {
  return changetype<Arena>(takeHeader());
}

function takeHeader(): usize {
  const header = takeBlock(HEADER_BYTES);
  v128.store(header, i64x2.splat(0));
  return header;
}
