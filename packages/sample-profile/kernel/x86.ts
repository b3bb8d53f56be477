// Finds an x86 instruction's length and its effect on the flow of control, and nothing else about it.
import {
  CALL,
  CONDITIONAL,
  INDIRECT_JUMP,
  INVALID,
  JUMP,
  MAX_INSTRUCTION_BYTES,
  PADDING,
  PLAIN,
  RETURN,
} from "../src/binary/byte-kinds";
import { decoded } from "./instruction";

// What follows each opcode, in rows of 16:
//   .  nothing    m  ModRM    b  1 byte    w  2 bytes    e  3 bytes    z  2 or 4 bytes    v  2, 4 or 8 bytes
//   B  ModRM and b    Z  ModRM and z    t  ModRM and, for TEST, an immediate    r  one byte of registers
//   a  an address    f  a far address    p  the opcode is a prefix    x  there is no such opcode
const ONE_BYTE_OPERANDS = `
mmmmbz..mmmmbz.x
mmmmbz..mmmmbz..
mmmmbzp.mmmmbzp.
mmmmbzp.mmmmbzp.
................
................
..mmppppzZbB....
bbbbbbbbbbbbbbbb
BZBBmmmmmmmmmmmm
..........f.....
aaaa....bz......
bbbbbbbbvvvvvvvv
BBw.mmBZe.w..b..
mmmmbb..mmmmmmmm
bbbbbbbbzzfb....
p.pp..tt......mm`;
const TWO_BYTE_OPERANDS = `
mmmmx.....x.xm.B
mmmmmmmmmmmmmmmm
rrrrxxxxmmmmmmmm
......x.mxBxxxxx
mmmmmmmmmmmmmmmm
mmmmmmmmmmmmmmmm
mmmmmmmmmmmmmmmm
BBBBmmm.mmxxmmmm
zzzzzzzzzzzzzzzz
mmmmmmmmmmmmmmmm
...mBmmm...mBmmm
mmmmmmmmmmBmmmmm
mmBmBBBm........
mmmmmmmmmmmmmmmm
mmmmmmmmmmmmmmmm
mmmmmmmmmmmmmmmm`;

enum Operands {
  ModRm = 0x6d,
  Byte = 0x62,
  Word = 0x77,
  Enter = 0x65,
  Full = 0x7a,
  Wide = 0x76,
  ModRmByte = 0x42,
  ModRmFull = 0x5a,
  Test = 0x74,
  Registers = 0x72,
  Address = 0x61,
  FarAddress = 0x66,
  Prefix = 0x70,
  Undefined = 0x78,
}

const LOCK = 0xf0;

let start: usize = 0;
let at: usize = 0;
let is64 = false;
let hasOperandPrefix = false;
let hasAddressPrefix = false;
let repeatPrefix: u32 = 0;
let rex: u32 = 0;

/** Reads up to 32 bytes from `first`, whatever the instruction's length. */
export function decodeX86(first: usize, isLongMode: bool): void {
  start = at = first;
  is64 = isLongMode;
  // LLVM counts a leading LOCK as an instruction of its own, which shows in a profile's totals.
  if (load<u8>(at) === LOCK) decoded.set(PLAIN, 1);
  else decodeOpcode(readPrefixes());
  if (decoded.kind === INVALID || decoded.byteLength > MAX_INSTRUCTION_BYTES) decoded.set(INVALID, 1);
}

function next(): u32 {
  return load<u8>(at++);
}

function operandsOf(table: string, opcode: u32): Operands {
  return load<u16>(changetype<usize>(table) + 2 * (1 + opcode + (opcode >> 4)));
}

/** Returns the first byte that is no prefix. */
function readPrefixes(): u32 {
  hasOperandPrefix = hasAddressPrefix = false;
  repeatPrefix = rex = 0;
  let byte = next();
  for (; at - start <= usize(MAX_INSTRUCTION_BYTES); byte = next()) {
    const isRex = is64 && byte >> 4 === 4;
    if (!isRex && operandsOf(ONE_BYTE_OPERANDS, byte) !== Operands.Prefix) break;
    rex = isRex ? byte : 0;
    if (byte === 0x66) hasOperandPrefix = true;
    if (byte === 0x67) hasAddressPrefix = true;
    if (byte === 0xf2 || byte === 0xf3) repeatPrefix = byte;
  }
  return byte;
}

function decodeOpcode(opcode: u32): void {
  const following = load<u8>(at);
  // In 32-bit code these bytes begin older instructions too, but only with a memory operand.
  const mayBeVector = is64 || following >= 0xc0;
  if (opcode === 0x0f) decodeTwoByte(next());
  else if (opcode === 0xc5 && mayBeVector) decodeVector(1, 1);
  else if (opcode === 0xc4 && mayBeVector) decodeVector(following & 0x1f, 2);
  else if (opcode === 0x62 && mayBeVector) decodeVector(following & 7, 3);
  else if (opcode === 0x8f && (following & 0x1f) >= 8) decodeVector(following & 0x1f, 2);
  else if (opcode === 0xd5 && is64) decodeAfterRex2();
  else decodeOneByte(opcode);
}

function decodeAfterRex2(): void {
  rex = next();
  if (rex & 0x80) decodeTwoByte(next());
  else decodeOneByte(next());
}

function decodeOneByte(opcode: u32): void {
  const extension = (load<u8>(at) >> 3) & 7;
  const operands = is64 && isOnly32Bit(opcode) ? Operands.Undefined : operandsOf(ONE_BYTE_OPERANDS, opcode);
  if (opcode >> 4 === 7 || opcode >> 2 === 0xe0 >> 2) finishDirect(CONDITIONAL, 1);
  else if (opcode === 0xeb) finishDirect(JUMP, 1);
  else if (opcode === 0xe9) finishDirect(JUMP, fullSize());
  else if (opcode === 0xe8) finishDirect(CALL, fullSize());
  else finish(kindOfOneByte(opcode, extension), operands, opcode);
}

function isOnly32Bit(opcode: u32): bool {
  if (opcode < 0x40) return (opcode & 7) >= 6;
  return (
    opcode >> 1 === 0x30 ||
    opcode === 0x82 ||
    opcode === 0x9a ||
    opcode === 0xce ||
    opcode === 0xd4 ||
    opcode === 0xd6 ||
    opcode === 0xea
  );
}

function kindOfOneByte(opcode: u32, extension: u32): i32 {
  if ((opcode & 0xf6) === 0xc2 || opcode === 0xcf) return RETURN;
  if (opcode === 0xcc || (opcode === 0x90 && repeatPrefix === 0 && (rex & 1) === 0)) return PADDING;
  if (opcode === 0x9a) return CALL;
  if (opcode === 0xea) return INDIRECT_JUMP;
  if (opcode !== 0xff) return PLAIN;
  if (extension >> 1 === 1) return CALL;
  if (extension >> 1 === 2) return INDIRECT_JUMP;
  return extension === 7 ? INVALID : PLAIN;
}

function decodeTwoByte(opcode: u32): void {
  if (opcode >> 4 === 8) {
    finishDirect(CONDITIONAL, fullSize());
    return;
  }
  // A third byte of opcode, or the two immediates of EXTRQ and INSERTQ, whose ModRM names only registers.
  if (opcode === 0x38 || opcode === 0x3a) at++;
  const hasTwoImmediates = opcode === 0x78 && (hasOperandPrefix || repeatPrefix === 0xf2);
  finish(
    opcode === 0x1f ? PADDING : PLAIN,
    hasTwoImmediates ? Operands.Enter : operandsOf(TWO_BYTE_OPERANDS, opcode),
    opcode,
  );
}

/** After the first byte of a VEX, EVEX or XOP prefix. */
function decodeVector(map: u32, prefixBytes: usize): void {
  // Only the legacy instructions of map 4 have an immediate whose size depends on the prefix.
  const sizes = load<u8>(at + 1);
  hasOperandPrefix = map === 4 && (sizes & 0x83) === 1;
  at += prefixBytes;
  const opcode = next();
  finish(PLAIN, vectorOperands(map, opcode), opcode);
}

function vectorOperands(map: u32, opcode: u32): Operands {
  if (map === 0 || map > 10) return Operands.Undefined;
  if (map === 3 || map === 8 || (map === 4 && (opcode & 0xf7) === 0x24)) return Operands.ModRmByte;
  if (map === 7 || map === 10) return Operands.ModRmFull;
  if (map !== 1 && map !== 4) return Operands.ModRm;
  const legacy = operandsOf(map === 1 ? TWO_BYTE_OPERANDS : ONE_BYTE_OPERANDS, opcode);
  const hasImmediate = legacy === Operands.ModRmByte || legacy === Operands.ModRmFull || legacy === Operands.Test;
  return hasImmediate || (map === 1 && opcode === 0x77) ? legacy : Operands.ModRm;
}

function fullSize(): usize {
  return hasOperandPrefix && (rex & 8) === 0 ? 2 : 4;
}

function finishDirect(kind: i32, size: usize): void {
  const byteLength = i32(at + size - start);
  const displacement: i32 = size === 1 ? load<i8>(at) : size === 2 ? load<i16>(at) : load<i32>(at);
  decoded.set(kind, byteLength, byteLength + displacement);
}

function finish(kind: i32, operands: Operands, opcode: u32): void {
  const isDefined = operands !== Operands.Undefined && operands !== Operands.Prefix;
  decoded.set(isDefined ? kind : INVALID, i32(at + operandBytes(operands, opcode) - start));
}

function operandBytes(operands: Operands, opcode: u32): usize {
  switch (operands) {
    case Operands.ModRm:
      return modRmBytes();
    case Operands.ModRmByte:
      return modRmBytes() + 1;
    case Operands.ModRmFull:
      return modRmBytes() + fullSize();
    case Operands.Test:
      return modRmBytes() + ((load<u8>(at) & 0x30) !== 0 ? 0 : opcode & 1 ? fullSize() : 1);
    case Operands.Byte:
    case Operands.Registers:
      return 1;
    case Operands.Word:
      return 2;
    case Operands.Enter:
      return 3;
    case Operands.Full:
      return fullSize();
    case Operands.Wide:
      return rex & 8 ? 8 : fullSize();
    case Operands.Address:
      return (is64 ? 8 : 4) >> i32(hasAddressPrefix);
    case Operands.FarAddress:
      return fullSize() + 2;
    default:
      return 0;
  }
}

/** The ModRM byte, with its SIB byte and displacement. */
function modRmBytes(): usize {
  const mode: usize = load<u8>(at) >> 6;
  const register = load<u8>(at) & 7;
  if (mode === 3) return 1;
  if (!is64 && hasAddressPrefix) return mode === 0 && register === 6 ? 3 : 1 + mode;
  const hasSib = register === 4;
  const base = hasSib ? load<u8>(at + 1) & 7 : register;
  const displacement: usize = mode === 1 ? 1 : mode === 2 || base === 5 ? 4 : 0;
  return 1 + usize(hasSib) + displacement;
}
