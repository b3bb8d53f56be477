import { ByteWriter, concatBytes, encodeText } from "@profkit/primitives";

/** What a job writes: bytes, text, or pieces of either that are made as they are taken. */
export type Content = Uint8Array | string | Iterable<Uint8Array | string>;

/** Content, or a function that passes its bytes to `write` piece by piece, and may overwrite each piece afterwards. */
export type Output = Content | ((write: (bytes: Uint8Array) => void) => void);

const BATCH_CHARACTERS = 2 ** 16;

/** Lines, each with its newline. */
export function* terminated(lines: Iterable<string>): Generator<string> {
  for (const line of lines) yield `${line}\n`;
}

/** Content as bytes, with short pieces of text joined. */
export function* chunksOf(content: Content): Generator<Uint8Array> {
  let batch = "";
  for (const piece of typeof content === "string" || content instanceof Uint8Array ? [content] : content) {
    if (typeof piece === "string") batch += piece;
    if (typeof piece === "string" && batch.length < BATCH_CHARACTERS) continue;
    if (batch !== "") yield encodeText(batch);
    batch = "";
    if (typeof piece !== "string") yield piece;
  }
  if (batch !== "") yield encodeText(batch);
}

/** The whole of some content in one array. */
export function bytesOf(content: Output): Uint8Array {
  if (content instanceof Uint8Array) return content;
  if (typeof content !== "function") return concatBytes([...chunksOf(content)]);
  const out = new ByteWriter();
  content((bytes) => out.bytes(bytes));
  return out.finish();
}
