// Sorts row numbers by keys of any length, one 64-bit word at a time. Mangled names share long prefixes, and a
// three-way radix quicksort does not compare those again and again.

const INSERTION_ROWS: usize = 12;
const NAME_BYTES_A_WORD: usize = 7;

let random: u32 = 0x9e3779b9;
let equalStart: usize = 0;
let equalEnd: usize = 0;
let firstRow: usize = 0;
let mayStay = never;

/**
 * Sorts `count` u32 rows by `wordOf(row, 0)`, ties by `wordOf(row, 1)`, and so on. No two rows may tie for ever: end
 * with the row itself. `words` is room for a u64 a row.
 */
export function sortRows(rows: usize, words: usize, count: usize, wordOf: (row: usize, depth: usize) => u64): void {
  sortRowsPartly(rows, words, count, wordOf, never);
}

function never(_first: usize, _count: usize): bool {
  return false;
}

/** The same, but a run of rows that are known to belong together is left in any order if `staysUnsorted` says so. */
export function sortRowsPartly(
  rows: usize,
  words: usize,
  count: usize,
  wordOf: (row: usize, depth: usize) => u64,
  staysUnsorted: (first: usize, count: usize) => bool,
): void {
  firstRow = rows;
  mayStay = staysUnsorted;
  sortRange(rows, words, count, 0, false, wordOf);
}

/** Whether one name comes before another, as `memcmp` orders them. */
export function nameIsBefore(first: usize, firstLength: usize, second: usize, secondLength: usize): bool {
  const shared = min(firstLength, secondLength);
  for (let at: usize = 0; at < shared; at += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(first + at), v128.load(second + at)));
    if (differing === 0) continue;
    const place = at + usize(ctz(differing));
    if (place < shared) return load<u8>(first + place) < load<u8>(second + place);
  }
  return firstLength < secondLength;
}

/** How many words `nameWord` makes of a name. */
export function nameWordCount(byteLength: usize): usize {
  return byteLength / NAME_BYTES_A_WORD + 1;
}

/** Words that order names as `memcmp` does: seven bytes, and then how many of them the name has. */
export function nameWord(name: usize, byteLength: usize, depth: usize): u64 {
  const start = NAME_BYTES_A_WORD * depth;
  const taken = u64(min(byteLength - start, NAME_BYTES_A_WORD));
  return bswap<u64>(load<u64>(name + start) & ((u64(1) << (8 * taken)) - 1)) | taken;
}

// The largest part stays in the loop, so the recursion is no deeper than the logarithm of the count.
function sortRange(
  rows: usize,
  words: usize,
  count: usize,
  depth: usize,
  hasWords: bool,
  wordOf: (row: usize, depth: usize) => u64,
): void {
  while (count > 1) {
    if (mayStay((rows - firstRow) >> 2, count)) return;
    if (!hasWords && !loadWords(rows, words, count, depth, wordOf)) {
      depth++;
      continue;
    }
    if (count <= INSERTION_ROWS) {
      sortFew(rows, words, count, depth, wordOf);
      return;
    }
    partition(rows, words, count);
    const below = equalStart;
    const end = equalEnd;
    const largest = max(end - below, max(below, count - end));
    const start = largest === end - below ? below : largest === below ? 0 : end;
    hasWords = largest !== end - below;
    if (!hasWords || start !== 0) sortRange(rows, words, below, depth, true, wordOf);
    if (!hasWords || start === 0) sortRange(rows + 4 * end, words + 8 * end, count - end, depth, true, wordOf);
    if (hasWords) sortRange(rows + 4 * below, words + 8 * below, end - below, depth + 1, false, wordOf);
    else depth++;
    rows += 4 * start;
    words += 8 * start;
    count = largest;
  }
}

/** Returns whether the words differ. */
function loadWords(
  rows: usize,
  words: usize,
  count: usize,
  depth: usize,
  wordOf: (row: usize, depth: usize) => u64,
): bool {
  let differences: u64 = 0;
  for (let i: usize = 0; i < count; i++) {
    const word = wordOf(load<usize>(rows + 4 * i), depth);
    store<u64>(words + 8 * i, word);
    differences |= word ^ load<u64>(words);
  }
  return differences !== 0;
}

function sortFew(
  rows: usize,
  words: usize,
  count: usize,
  depth: usize,
  wordOf: (row: usize, depth: usize) => u64,
): void {
  for (let i: usize = 1; i < count; i++) {
    for (let at = i; at > 0 && load<u64>(words + 8 * at - 8) > load<u64>(words + 8 * at); at--) {
      inline.always(swap(rows, words, at - 1, at));
    }
  }
  for (let start: usize = 0, end: usize = 1; start < count; start = end++) {
    while (end < count && load<u64>(words + 8 * end) === load<u64>(words + 8 * start)) end++;
    if (end - start > 1) sortRange(rows + 4 * start, words + 8 * start, end - start, depth + 1, false, wordOf);
  }
}

/** Leaves the rows whose word equals a pivot between `equalStart` and `equalEnd`, after the smaller ones. */
function partition(rows: usize, words: usize, count: usize): void {
  random = random * 1664525 + 1013904223;
  const pivot = load<u64>(words + 8 * usize((u64(random) * count) >> 32));
  let below: usize = 0;
  let above = count;
  for (let i: usize = 0; i < above; ) {
    const word = load<u64>(words + 8 * i);
    if (word > pivot) inline.always(swap(rows, words, i, --above));
    else if (word < pivot) inline.always(swap(rows, words, i++, below++));
    else i++;
  }
  equalStart = below;
  equalEnd = above;
}

function swap(rows: usize, words: usize, first: usize, second: usize): void {
  const row = load<u32>(rows + 4 * first);
  const word = load<u64>(words + 8 * first);
  store<u32>(rows + 4 * first, load<u32>(rows + 4 * second));
  store<u64>(words + 8 * first, load<u64>(words + 8 * second));
  store<u32>(rows + 4 * second, row);
  store<u64>(words + 8 * second, word);
}
