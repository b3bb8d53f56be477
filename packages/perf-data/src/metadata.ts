import { type ByteSource, type Cursor, decodeText } from "@profkit/primitives";
import { RECORD_HEADER_BYTES } from "./constants.js";
import { EventTable } from "./events.js";
import { FileTable } from "./files.js";
import { type FileHeader, openSpan, readSpan, SPAN_BYTES } from "./header.js";

const FEATURES = { buildIds: 2, architecture: 6, eventNames: 12, folder: 24 };

/** What a recording says of itself: in a file, mostly in the features after the records. */
export class Metadata {
  readonly events = new EventTable();
  readonly files = new FileTable();
  architecture: string | undefined;

  /** Reads a file's features. Returns false, having read none, if the file ends before they do. */
  readFeatures(source: ByteSource, { data, features }: FileHeader): boolean {
    const place = { byteOffset: data.byteOffset + data.byteLength, byteLength: features.length * SPAN_BYTES };
    if (data.byteLength === 0 || place.byteOffset + place.byteLength > source.byteLength) return false;
    const table = openSpan(source, place);
    const spans = features.map(() => readSpan(table));
    if (spans.some(({ byteOffset, byteLength }) => byteOffset + byteLength > source.byteLength)) return false;
    for (const [index, feature] of features.entries()) {
      if (Object.values(FEATURES).includes(feature)) this.readFeature(feature, openSpan(source, spans[index]));
    }
    return true;
  }

  readFeature(feature: number, cursor: Cursor): void {
    if (feature === FEATURES.buildIds) this.readBuildIds(cursor);
    else if (feature === FEATURES.architecture) this.architecture = readString(cursor);
    else if (feature === FEATURES.eventNames) this.readEventNames(cursor);
    else if (feature === FEATURES.folder) {
      const message = "the samples are in other files, as `perf record --threads` writes them";
      throw cursor.error("unsupported", message, "Record without --threads, or print the folder with `perf script`.");
    }
  }

  private readBuildIds(cursor: Cursor): void {
    while (!cursor.atEnd) {
      const [, misc, byteLength] = [cursor.u32(), cursor.u16(), cursor.u16()];
      this.files.readBuildId(cursor.child(byteLength - RECORD_HEADER_BYTES, "a build id"), misc);
    }
  }

  private readEventNames(cursor: Cursor): void {
    const [count, attributeBytes] = [cursor.u32(), cursor.u32()];
    for (const event of this.events.events.slice(0, count)) {
      cursor.skip(attributeBytes, "an event");
      const ids = cursor.u32();
      event.name = readString(cursor);
      cursor.skip(8 * ids, "an event's ids");
    }
  }
}

function readString(cursor: Cursor): string {
  return decodeText(cursor.child(cursor.u32(), "a string").cString());
}
