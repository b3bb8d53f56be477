import type { Count } from "../src/page-data.js";

const exact = new Intl.NumberFormat("en");
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];

export function formatCount(count: Count): string {
  return exact.format(typeof count === "string" ? BigInt(count) : count);
}

/** A count that fits a narrow column: exact below a trillion. */
export function formatShortCount(count: Count): string {
  return Number(count) < 1e12 ? formatCount(count) : Number(count).toExponential(2);
}

/** `0.05`, `12.3K`. */
export function formatRounded(value: number): string {
  return compact.format(value);
}

export function counted(count: Count, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatBytes(bytes: number): string {
  let [value, unit] = [bytes, 0];
  for (; value >= 1024 && unit < BYTE_UNITS.length - 1; unit++) value /= 1024;
  return `${value.toFixed(unit === 0 ? 0 : 1)} ${BYTE_UNITS[unit]}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 0.1) return "<0.1 ms";
  return milliseconds < 1000
    ? `${threeDigits.format(milliseconds)} ms`
    : `${threeDigits.format(milliseconds / 1000)} s`;
}

/** Rounds neither some to none nor most to all. */
export function formatShare(part: number, whole = 1): string {
  const percent = whole > 0 ? (100 * part) / whole : 0;
  if (percent > 0 && percent < 0.05) return "<0.1%";
  if (percent >= 99.95 && part < whole) return ">99.9%";
  return `${percent.toFixed(percent === 0 || percent >= 99.95 ? 0 : 1)}%`;
}
