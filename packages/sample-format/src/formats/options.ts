import type { SampleWarning } from "../warnings.js";

/** A form of sample profile that can be read and written. */
export type SampleFormat = "text" | "extbinary" | "binary";

/** Options of `readSampleProfile`. */
export interface SampleReadOptions {
  /** Called before each function is read, with the bytes done and the bytes in all. */
  readonly onProgress?: (done: number, total: number) => void;
  readonly onWarning?: (warning: SampleWarning) => void;
}

/** How `writeSampleProfile` writes. */
export interface SampleWriteOptions {
  /** Defaults to `extbinary`. */
  readonly format?: SampleFormat;
  /** Stores each name's hash in its place. For `extbinary` only. */
  readonly md5Names?: boolean;
  /** Compresses every section with zlib. For `extbinary` only. */
  readonly compress?: boolean;
  /** The release that will read the profile. A profile that it cannot read is refused. */
  readonly llvmRelease?: number;
  /** Keeps the functions that have no inlinees in a section that ThinLTO can skip. The text form only marks them. */
  readonly splitLayout?: boolean;
  /** Makes room for vtable counts even if there are none. For `extbinary` only. */
  readonly vtables?: boolean;
  /** Leaves out the coldest entries until the result has at most this many bytes. */
  readonly sizeLimit?: number;
  /** Told what `sizeLimit` left out. */
  readonly onWarning?: (warning: SampleWarning) => void;
}
