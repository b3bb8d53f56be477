const MOST_COPIED_ITEMS = 8;

/** The array, or a copy, with one more item. V8 gives an array that grows room for 17, and most of these hold one or two. */
export function inserted<Item>(items: Item[], at: number, item: Item): Item[] {
  if (items.length === 0) return [item];
  if (items.length < MOST_COPIED_ITEMS) return items.toSpliced(at, 0, item);
  if (at === items.length) items.push(item);
  else items.splice(at, 0, item);
  return items;
}
