import { CONDITION, DECISION, EXPANSION, type StoredRegion } from "@profkit/coverage-mapping/internal";

/** A decision's region, by its index among the function's, and its conditions in the order that llvm-cov numbers them. */
export interface DecisionRegions {
  readonly index: number;
  readonly decision: StoredRegion;
  readonly conditions: StoredRegion[];
}

/**
 * Gives each condition to the innermost decision around it, through macros too, that lacks its id. The decisions come
 * in the order of their last conditions. The result is `undefined` if one is left over or incomplete.
 */
export function groupConditions(regions: readonly StoredRegion[]): DecisionRegions[] | undefined {
  const sites = new Map<number, StoredRegion>();
  const openByPart = new Map<number, DecisionRegions[]>();
  const complete: DecisionRegions[] = [];
  let decisionCount = 0;
  for (const region of regions) if (region.kind === EXPANSION) sites.set(region.target, region);
  for (const [index, region] of regions.entries()) {
    if (region.kind === DECISION) {
      if (!openByPart.has(region.part)) openByPart.set(region.part, []);
      openByPart.get(region.part)?.push({ index, decision: region, conditions: [] });
      decisionCount++;
    } else if (region.kind === CONDITION) {
      const owner = ownerOf(region, sites, openByPart);
      if (!owner) return undefined;
      if (region.condition === 0) owner.conditions.unshift(region);
      else owner.conditions.push(region);
      if (owner.conditions.length < owner.decision.condition) continue;
      const open = openByPart.get(owner.decision.part) ?? [];
      complete.push(...open.splice(open.lastIndexOf(owner), 1));
    }
  }
  return complete.length === decisionCount ? complete : undefined;
}

function ownerOf(
  condition: StoredRegion,
  sites: ReadonlyMap<number, StoredRegion>,
  openByPart: ReadonlyMap<number, readonly DecisionRegions[]>,
): DecisionRegions | undefined {
  const id = condition.condition;
  for (let place: StoredRegion | undefined = condition; place; place = sites.get(place.part)) {
    const inner = place;
    const owner = openByPart
      .get(place.part)
      ?.findLast(
        ({ decision, conditions }) =>
          contains(decision, inner) && id < decision.condition && conditions.every((other) => other.condition !== id),
      );
    if (owner) return owner;
  }
  return undefined;
}

function contains(outer: StoredRegion, inner: StoredRegion): boolean {
  return (
    (inner.line - outer.line || inner.column - outer.column) >= 0 &&
    (outer.endLine - inner.endLine || outer.endColumn - inner.endColumn) >= 0
  );
}
