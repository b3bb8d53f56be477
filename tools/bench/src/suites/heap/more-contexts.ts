const HEADER_BYTES = 48;
// A stack id and the MemInfoBlock of raw version 5, with no histogram.
const BLOCK_BYTES = 152;

/**
 * A raw profile with `times` times the contexts. Each copy of the stacks hangs under another outermost caller, so that
 * copies share no path of the call tree.
 */
export function withMoreContexts(raw: Buffer, times: number): Buffer {
  const [blocksAt, stacksAt] = [32, 40].map((at) => Number(raw.readBigUInt64LE(at)));
  const blocks = raw.subarray(blocksAt + 8, blocksAt + 8 + Number(raw.readBigUInt64LE(blocksAt)) * BLOCK_BYTES);
  const stacks = readStacks(raw, stacksAt);
  const [start, end] = [8, 16].map((at) => raw.readBigUInt64LE(HEADER_BYTES + at));
  const callers = [...new Set(stacks.map(({ addresses }) => addresses[2]))].filter((at) => start < at && at < end);
  const copies = Array.from({ length: times }, (_, copy) => BigInt(copy) << 32n);

  const blockTable = copies.map((idOffset) => {
    const copy = Buffer.from(blocks);
    for (let at = 0; at < copy.length; at += BLOCK_BYTES)
      copy.writeBigUInt64LE(copy.readBigUInt64LE(at) + idOffset, at);
    return copy;
  });
  const stackTable = copies.flatMap((idOffset, copy) =>
    stacks.map(({ id, addresses }) => words(id + idOffset, addresses.length + 1, ...addresses, callers[copy])),
  );
  const front = [raw.subarray(0, blocksAt), words((times * blocks.length) / BLOCK_BYTES), ...blockTable];
  const file = Buffer.concat([...front, words(stackTable.length), ...stackTable]);
  file.writeBigUInt64LE(BigInt(file.length), 16);
  file.writeBigUInt64LE(BigInt(blocksAt + 8 + times * blocks.length), 40);
  return file;
}

function readStacks(raw: Buffer, tableAt: number): { id: bigint; addresses: bigint[] }[] {
  let at = tableAt;
  const next = (): bigint => {
    at += 8;
    return raw.readBigUInt64LE(at - 8);
  };
  return Array.from({ length: Number(next()) }, () => ({
    id: next(),
    addresses: Array.from({ length: Number(next()) }, next),
  }));
}

function words(...values: (bigint | number)[]): Buffer {
  return Buffer.from(BigUint64Array.from(values, BigInt).buffer);
}
