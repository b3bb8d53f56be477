import { demangle } from "@profkit/binary/demangle";
import type { Fit } from "@profkit/profiles";
import { lazily } from "@profkit/profiles/text";
import { remedyOf } from "../terminal/remedies.js";
import type { Style } from "../terminal/style.js";
import { counted, formatBytes, formatCount, formatShare } from "../terminal/text.js";

const HEADINGS = { changed: "Changed", renamed: "Renamed", gone: "Gone" } as const;

export function staleShareOf({ staleWeight, totalWeight }: Fit): number {
  return Number(staleWeight) / Number(totalWeight);
}

/** A share that is never rounded to all or nothing. */
export function shareText(share: number): string {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return share < 1 && share >= 0.9995 ? ">99.9%" : formatShare(share);
}

export function* fitLines(fit: Fit, limit: number, style: Style): Generator<string> {
  const { unit, totalWeight, staleWeight, functions, stale, added = [] } = fit;
  const amount = unit === "bytes" ? formatBytes : formatCount;
  const share = (weight: bigint): string => shareText(Number(weight) / Number(totalWeight));
  const listed = <Row>(rows: readonly Row[]): Row[] => rows.slice(0, limit || undefined);
  const rest = ({ length }: readonly unknown[]): string[] =>
    limit > 0 && length > limit ? style.rest(formatCount(length - limit)) : [];
  const applying = totalWeight - staleWeight;
  yield `${style.item}Applies: ${share(applying)} of the profile's ${unit} (${amount(applying)} of ${amount(totalWeight)})`;
  yield `${style.item}Unchanged: ${formatCount(functions - stale.length)} of ${counted(functions, "function")}`;
  for (const cause of fit.causes) {
    const details = [...(cause.details ?? []).map(style.name), remedyOf(cause) ?? []].flat();
    yield* ["", ...style.heading(`Cause: ${cause.message}`), ...details.map((detail) => (style.item || "  ") + detail)];
  }
  for (const [status, heading] of Object.entries(HEADINGS)) {
    const members = stale.filter((each) => each.status === status);
    if (members.length === 0) continue;
    const weight = members.reduce((sum, each) => sum + each.weight, 0n);
    const figures = ["Share", unit[0].toUpperCase() + unit.slice(1)].map((title) => ({
      title,
      align: "right" as const,
    }));
    const rows = listed(members).map((each) => [
      share(each.weight),
      amount(each.weight),
      style.name(demangle(each.name)),
    ]);
    yield* [
      "",
      ...style.heading(`${heading}: ${counted(members.length, "function")}, ${share(weight)} of the ${unit}`),
    ];
    yield* style.table([...figures, { title: "Function" }], rows);
    yield* rest(members);
  }
  if (added.length > 0) {
    yield* ["", ...style.heading(`New: ${counted(added.length, "function")}`)];
    for (const name of listed(added)) yield (style.item || "  ") + style.name(demangle(name));
    yield* rest(added);
  }
  if (fit.unknown.length > 0)
    yield* ["", ...style.heading("Cannot tell:"), ...fit.unknown.map((text) => (style.item || "  ") + text)];
}

export function fitJson(fit: Fit): object {
  const { stale, added, causes, ...figures } = fit;
  return {
    ...figures,
    staleShare: staleShareOf(fit),
    causes: causes.map((cause) => ({ ...cause, remedy: remedyOf(cause), remedyCode: undefined })),
    stale: lazily(stale, (each) => ({ ...each, demangled: demangle(each.name) })),
    added: added ? lazily(added, (name) => ({ name, demangled: demangle(name) })) : null,
  };
}
