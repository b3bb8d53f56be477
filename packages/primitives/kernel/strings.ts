/** The length of a string that ends at a NUL. Up to 15 bytes after that are read too. */
export function stringLength(text: usize): usize {
  let at = text;
  while (i8x16.all_true(v128.load(at))) at += 16;
  return at - text + usize(ctz(i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(0)))));
}
