import type { Cursor } from "@profkit/primitives";
import { type Encoding, readUnsigned } from "./encoding.js";

/** What a value means, whichever form stores it. */
export type FormKind =
  | "address"
  | "addressIndex"
  | "block"
  | "unsigned"
  | "signed"
  | "implicit"
  | "present"
  | "string"
  | "stringOffset"
  | "lineStringOffset"
  | "stringIndex"
  | "unitReference"
  | "sectionReference"
  | "typeSignature"
  | "listIndex"
  | "supplementary"
  | "indirect";

export interface Form {
  readonly kind: FormKind;
  /** A number of bytes or, if negative, one of the rules below. */
  readonly size: number;
}

export const LEB = -1;
const C_STRING = -2;
const INDIRECT = -3;
// A block opens with its length.
const BLOCK_LEB = -4;
const BLOCK_1 = -5;
const BLOCK_2 = -6;
const BLOCK_4 = -7;

// DWARF 5, table 7.6, and the GNU forms that came before it.
function listForms({ version, addressSize, offsetSize }: Encoding): [code: number, kind: FormKind, size: number][] {
  return [
    [0x01, "address", addressSize], // addr
    [0x03, "block", BLOCK_2], // block2
    [0x04, "block", BLOCK_4], // block4
    [0x05, "unsigned", 2], // data2
    [0x06, "unsigned", 4], // data4
    [0x07, "unsigned", 8], // data8
    [0x08, "string", C_STRING], // string
    [0x09, "block", BLOCK_LEB], // block
    [0x0a, "block", BLOCK_1], // block1
    [0x0b, "unsigned", 1], // data1
    [0x0c, "unsigned", 1], // flag
    [0x0d, "signed", LEB], // sdata
    [0x0e, "stringOffset", offsetSize], // strp
    [0x0f, "unsigned", LEB], // udata
    [0x10, "sectionReference", version === 2 ? addressSize : offsetSize], // ref_addr
    [0x11, "unitReference", 1], // ref1
    [0x12, "unitReference", 2], // ref2
    [0x13, "unitReference", 4], // ref4
    [0x14, "unitReference", 8], // ref8
    [0x15, "unitReference", LEB], // ref_udata
    [0x16, "indirect", INDIRECT], // indirect
    [0x17, "unsigned", offsetSize], // sec_offset
    [0x18, "block", BLOCK_LEB], // exprloc
    [0x19, "present", 0], // flag_present
    [0x1a, "stringIndex", LEB], // strx
    [0x1b, "addressIndex", LEB], // addrx
    [0x1c, "supplementary", 4], // ref_sup4
    [0x1d, "supplementary", offsetSize], // strp_sup
    [0x1e, "block", 16], // data16
    [0x1f, "lineStringOffset", offsetSize], // line_strp
    [0x20, "typeSignature", 8], // ref_sig8
    [0x21, "implicit", 0], // implicit_const
    [0x22, "listIndex", LEB], // loclistx
    [0x23, "listIndex", LEB], // rnglistx
    [0x24, "supplementary", 8], // ref_sup8
    [0x25, "stringIndex", 1], // strx1
    [0x26, "stringIndex", 2], // strx2
    [0x27, "stringIndex", 3], // strx3
    [0x28, "stringIndex", 4], // strx4
    [0x29, "addressIndex", 1], // addrx1
    [0x2a, "addressIndex", 2], // addrx2
    [0x2b, "addressIndex", 3], // addrx3
    [0x2c, "addressIndex", 4], // addrx4
    [0x1f01, "addressIndex", LEB], // GNU_addr_index
    [0x1f02, "stringIndex", LEB], // GNU_str_index
    [0x1f20, "supplementary", offsetSize], // GNU_ref_alt
    [0x1f21, "supplementary", offsetSize], // GNU_strp_alt
  ];
}

/** The forms of one encoding. */
export class Forms {
  private static readonly known = new Map<string, Forms>();
  private readonly byCode: Map<number, Form>;

  private constructor(encoding: Encoding) {
    this.byCode = new Map(listForms(encoding).map(([code, kind, size]) => [code, { kind, size }]));
  }

  static of(encoding: Encoding): Forms {
    const key = `${encoding.version} ${encoding.addressSize} ${encoding.offsetSize}`;
    const forms = Forms.known.get(key) ?? new Forms(encoding);
    Forms.known.set(key, forms);
    return forms;
  }

  /** Reads a form's code. */
  read(cursor: Cursor): Form {
    const code = cursor.uleb();
    const form = this.byCode.get(code);
    if (form) return form;
    throw cursor.error("unsupported", `the DWARF form 0x${code.toString(16)} is not known`);
  }

  /** Reads the real form that opens a `DW_FORM_indirect` value. */
  readIndirect(cursor: Cursor): Form {
    for (;;) {
      const form = this.read(cursor);
      if (form.kind === "implicit") throw cursor.error("malformed", "an indirect form names an implicit constant");
      if (form.kind !== "indirect") return form;
    }
  }

  /** Skips a value, given its form's size. */
  skip(cursor: Cursor, size: number): void {
    if (size >= 0) cursor.skip(size);
    else if (size === LEB) while (cursor.u8() >= 0x80);
    else if (size === C_STRING) cursor.cString();
    else if (size === INDIRECT) this.skip(cursor, this.readIndirect(cursor).size);
    else cursor.skip(readBlockLength(cursor, size), "a block");
  }
}

/** The stored number of a form that is a constant, an index or an offset. */
export function readStoredNumber(cursor: Cursor, { size }: Form): number {
  return size === LEB ? cursor.uleb() : readUnsigned(cursor, size);
}

export function readBlockLength(cursor: Cursor, size: number): number {
  if (size >= 0) return size;
  if (size === BLOCK_LEB) return cursor.uleb();
  return size === BLOCK_1 ? cursor.u8() : size === BLOCK_2 ? cursor.u16() : cursor.u32();
}

/** Refuses a value that dwz moved to another file, where passing it over would lose a name unnoticed. */
export function refuseSupplementary(cursor: Cursor, form: Form): undefined {
  if (form.kind !== "supplementary") return undefined;
  throw cursor.error(
    "unsupported",
    "the debug info refers to a supplementary file, as `dwz -m` writes",
    "Use the debug info as the linker wrote it.",
  );
}
