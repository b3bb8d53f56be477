/** `1,234,567`, in any locale. */
export function formatCount(count: number | bigint): string {
  return count.toString().replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 file`, `2,000 files`. */
export function counted(count: number | bigint, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${Number(count) === 1 ? noun : plural}`;
}

/** `512 B`, `1.5 MiB`. */
export function formatBytes(byteLength: number | bigint): string {
  const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(Number(byteLength), 1)) / 10), units.length - 1);
  return `${(Number(byteLength) / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${units[power]}`;
}

/** A fraction from 0 to 1 as `12.3%`. */
export function formatShare(fraction: number): string {
  return `${(fraction * 100).toFixed(1)}%`;
}

/** A number as C's `%.Nf` prints it. Unlike `toFixed`, that rounds an exact half to the even digit. */
export function fixed(value: number, decimals: number): string {
  const half = /^(-?\d+\.\d*[02468])50{30}$/.exec(value.toFixed(decimals + 31));
  return half ? half[1] : value.toFixed(decimals);
}
