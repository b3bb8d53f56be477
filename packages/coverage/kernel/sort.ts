import { List } from "./list";

const spare = changetype<List>(memory.data(offsetof<List>(), 4));
const INSERTION_BYTES: usize = 4 * 8;

/** A stable sort of the addresses from `start` to `end`. It takes one pass if they are in order. */
export function sortAddresses(start: usize, end: usize, precedes: (a: usize, b: usize) => bool): void {
  if (end - start <= INSERTION_BYTES) {
    insertionSort(start, end, precedes);
    return;
  }
  const middle = start + (((end - start) >> 3) << 2);
  sortAddresses(start, middle, precedes);
  sortAddresses(middle, end, precedes);
  if (precedes(load<usize>(middle), load<usize>(middle - 4))) merge(start, middle, end, precedes);
}

function insertionSort(start: usize, end: usize, precedes: (a: usize, b: usize) => bool): void {
  for (let next = start + 4; next < end; next += 4) {
    const item = load<usize>(next);
    let at = next;
    for (; at > start && precedes(item, load<usize>(at - 4)); at -= 4) store<usize>(at, load<usize>(at - 4));
    store<usize>(at, item);
  }
}

function merge(start: usize, middle: usize, end: usize, precedes: (a: usize, b: usize) => bool): void {
  spare.clear();
  let left = spare.push(middle - start);
  memory.copy(left, start, middle - start);
  for (let out = start, right = middle; left < spare.end; out += 4) {
    if (right < end && precedes(load<usize>(right), load<usize>(left))) {
      store<usize>(out, load<usize>(right));
      right += 4;
    } else {
      store<usize>(out, load<usize>(left));
      left += 4;
    }
  }
}
