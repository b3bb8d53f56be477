import { PROPERTY_RUNS, thrownBy } from "@profkit/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ByteWriter, Cursor, U64_MAX } from "../src/index.js";

const cursorOf = (...bytes) => new Cursor(Uint8Array.from(bytes));
const u64 = fc.bigInt(0n, U64_MAX);

describe("Cursor", () => {
  test("reads both byte orders", () => {
    const bytes = Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 0x88);
    expect(new Cursor(bytes).u64()).toBe(0x8807060504030201n);
    const big = new Cursor(bytes, { littleEndian: false });
    expect([big.u16(), big.u32(), big.u8(), big.i8()]).toEqual([0x0102, 0x03040506, 7, -120]);
  });

  test("a child is confined, and reports offsets in the file", () => {
    const parent = new Cursor(new Uint8Array(16), { baseOffset: 100, section: ".text" });
    parent.skip(4);
    const child = parent.child(6);
    child.u32();
    expect(thrownBy(() => child.u32())).toMatchObject({ code: "truncated", byteOffset: 108, section: ".text" });
    expect(parent.position).toBe(10);
  });

  test("refuses a size that a number cannot hold", () => {
    expect(cursorOf(0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x1f, 0).u64AsNumber()).toBe(Number.MAX_SAFE_INTEGER);
    expect(thrownBy(() => cursorOf(0, 0, 0, 0, 0, 0, 0x20, 0).u64AsNumber())).toMatchObject({ code: "malformed" });
  });

  test.each([-1, Number.NaN, 3])("refuses to skip %d of 2 bytes", (byteLength) => {
    expect(thrownBy(() => cursorOf(0, 0).skip(byteLength))).toMatchObject({ code: "truncated" });
  });

  test("a string needs its NUL", () => {
    expect([...cursorOf(65, 66, 0, 67).cString()]).toEqual([65, 66]);
    expect(thrownBy(() => cursorOf(65).cString())).toMatchObject({ code: "truncated" });
  });
});

describe("LEB128", () => {
  test("decodes the DWARF standard's examples", () => {
    expect([cursorOf(2), cursorOf(0x80, 1), cursorOf(0xb9, 0x64)].map((c) => c.uleb())).toEqual([2, 128, 12857]);
    expect([cursorOf(0x7e), cursorOf(0xff, 0), cursorOf(0xff, 0x7e)].map((c) => c.sleb())).toEqual([-2, 127, -129]);
  });

  test("takes padding, and refuses a 65th bit or an endless number", () => {
    expect(cursorOf(0x85, 0x80, 0x80, 0).uleb64()).toBe(5n);
    expect(cursorOf(...Array(9).fill(0x80), 0x7f).sleb64()).toBe(-(2n ** 63n));
    expect(thrownBy(() => cursorOf(...Array(9).fill(0x80), 2).uleb64())).toMatchObject({ code: "malformed" });
    expect(thrownBy(() => cursorOf(...Array(99).fill(0x80)).uleb())).toMatchObject({ code: "malformed" });
  });
});

test("what ByteWriter writes, Cursor reads", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(u64, fc.maxSafeNat(), fc.string({ unit: "grapheme" }))), (rows) => {
      const out = new ByteWriter(0);
      for (const [big, small, text] of rows) {
        out.uleb(big);
        out.u64(big);
        out.uleb(small);
        out.u64(small);
        out.text(text);
      }
      const cursor = new Cursor(out.finish());
      for (const [big, small, text] of rows) {
        expect([cursor.uleb64(), cursor.u64(), cursor.uleb(), cursor.u64AsNumber()]).toEqual([big, big, small, small]);
        expect(Buffer.from(cursor.bytes(Buffer.byteLength(text))).toString()).toBe(text);
      }
      expect(cursor.atEnd).toBe(true);
    }),
    PROPERTY_RUNS,
  );
});

test("a negative number is written as the same bigint is", () => {
  const out = new ByteWriter();
  out.u64(-1);
  expect(new Cursor(out.finish()).u64()).toBe(U64_MAX);
});
