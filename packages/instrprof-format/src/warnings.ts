import type { Diagnostic } from "@profkit/primitives";

/** What a {@link ProfileWarning} is about. */
export type ProfileWarningCode =
  /** A raw counter is above 2^56, so its function is left out of that input. */
  | "absurd-counter"
  /** A raw profile declares value sites but holds no values, as in continuous mode. */
  | "no-value-data"
  /** An indexed file also holds a heap profile, which only @profkit/memprof-format reads. */
  | "heap-profile"
  /** A text profile ends inside its last line, as it would if it were cut short. */
  | "open-end"
  /** A record has the name and hash of an earlier one but another shape, so all or part of it is left out. */
  | "counter-mismatch"
  | "bitmap-mismatch"
  | "value-site-mismatch"
  /** A sum was held at the largest count. */
  | "overflow"
  /** The output cannot hold some data, or a limit cut it. */
  | "data-dropped"
  /** The compiler will not match some functions, or may not read the version. */
  | "compatibility";

/** Data that was left out or may not match. The work goes on. */
export type ProfileWarning = Diagnostic<ProfileWarningCode>;

/** Options of everything that can warn. */
export interface WarningOptions {
  readonly onWarning?: (warning: ProfileWarning) => void;
}

export const UNIFORMITY_DROPPED: ProfileWarning = {
  code: "data-dropped",
  message: "GPU uniformity data is not supported and is left out",
};
