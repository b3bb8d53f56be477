import { openIndexedProfile, type ProfileFormat, profileFormatOf, readRawHeaders } from "@profkit/instrprof-format";

/** What a file says of itself. Text has no version. */
export interface FileVersion {
  readonly format: ProfileFormat;
  readonly version?: number;
  /** As llvm-profdata prints it: a raw version comes with its flag bits. */
  readonly versionWord: bigint | number;
}

export function versionOf(bytes: Uint8Array): FileVersion {
  const format = profileFormatOf(bytes) ?? "text";
  if (format === "text") return { format, versionWord: 0 };
  if (format === "raw") return { ...readRawHeaders(bytes)[0], format };
  const { version } = openIndexedProfile(bytes);
  return { format, version, versionWord: version };
}
