import { fail } from "@profkit/primitives/kernel/host";

/** The bytes that are being decoded: their byte order, and how errors tell where they are. */
@unmanaged
class Input {
  /** The address that the file's first byte has, or would have. */
  fileStart: usize;
  swapped: bool;

  @inline read16(at: usize): usize {
    const value = usize(load<u16>(at));
    return this.swapped ? (value >> 8) | ((value & 0xff) << 8) : value;
  }

  @inline read32(at: usize): usize {
    return this.swapped ? usize(bswap(load<u32>(at))) : load<usize>(at);
  }

  @inline read64(at: usize): u64 {
    return this.swapped ? bswap(load<u64>(at)) : load<u64>(at);
  }

  @inline readPointer(at: usize, pointerSize: usize): u64 {
    return pointerSize === 8 ? this.read64(at) : u64(this.read32(at));
  }

  /** Fails unless `byteLength` bytes lie between `at` and `end`. */
  @inline need(reason: u32, at: usize, end: usize, byteLength: u64): void {
    if (byteLength > u64(end - at)) this.fail(reason, at, byteLength, end - at);
  }

  fail(reason: u32, at: usize, first: u64 = 0, second: u64 = 0): void {
    fail(reason, at - this.fileStart, first, second);
  }
}

export const input = changetype<Input>(memory.data(offsetof<Input>()));

export function beginInput(fileStart: usize, littleEndian: bool): void {
  input.fileStart = fileStart;
  input.swapped = !littleEndian;
}

export function padded(byteLength: u64): u64 {
  return (byteLength + 7) & ~u64(7);
}
