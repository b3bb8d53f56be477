import { CONDITION, DECISION, EXPANSION, type StoredRegion } from "@profkit/coverage-mapping/internal";

/** A decision's region, by its index among the function's, and its conditions in the order that llvm-cov numbers them. */
export interface DecisionRegions {
  readonly index: number;
  readonly decision: StoredRegion;
  readonly conditions: StoredRegion[];
}

/** The complete decisions, in the order of their last conditions. */
export interface Grouping {
  readonly decisions: DecisionRegions[];
  /** Every condition found a decision, and every decision all its conditions. */
  readonly isComplete: boolean;
  /** The two choices differ for some condition. */
  readonly isNested: boolean;
}

/**
 * Gives each condition to a decision around it, through macros too, that lacks its id. The right one is the innermost.
 * Before decisions could nest, llvm-cov took the outermost.
 */
export function groupConditions(regions: readonly StoredRegion[], choice: "innermost" | "outermost"): Grouping {
  const sites = new Map(regions.filter(({ kind }) => kind === EXPANSION).map((site) => [site.target, site]));
  const openByPart = new Map<number, Set<DecisionRegions>>();
  const decisions: DecisionRegions[] = [];
  let [expected, isNested] = [0, false];
  for (const [index, region] of regions.entries()) {
    if (region.kind === DECISION) {
      if (!openByPart.has(region.part)) openByPart.set(region.part, new Set());
      openByPart.get(region.part)?.add({ index, decision: region, conditions: [] });
      expected++;
    } else if (region.kind === CONDITION) {
      const owners = possibleOwners(region, sites, openByPart);
      const innermost = owners.length > 0 ? owners.reduce(innerOf) : undefined;
      const owner = choice === "innermost" ? innermost : owners.at(0);
      isNested ||= innermost !== owners.at(0);
      if (!owner) expected++;
      else if (region.condition === 0) owner.conditions.unshift(region);
      else owner.conditions.push(region);
      if (!owner || owner.conditions.length < owner.decision.condition) continue;
      openByPart.get(owner.decision.part)?.delete(owner);
      decisions.push(owner);
    }
  }
  return { decisions, isComplete: decisions.length === expected, isNested };
}

/** Outermost first. */
function possibleOwners(
  condition: StoredRegion,
  sites: ReadonlyMap<number, StoredRegion>,
  openByPart: ReadonlyMap<number, ReadonlySet<DecisionRegions>>,
): DecisionRegions[] {
  const id = condition.condition;
  const places: StoredRegion[] = [];
  for (let place: StoredRegion | undefined = condition; place; place = sites.get(place.part)) places.unshift(place);
  return places.flatMap((place) =>
    [...(openByPart.get(place.part) ?? [])].filter(
      ({ decision, conditions }) =>
        contains(decision, place) && id < decision.condition && conditions.every((other) => other.condition !== id),
    ),
  );
}

// The decisions in a system macro, such as `assert`, all have the range of its use. They fill in their order.
function innerOf(earlier: DecisionRegions, later: DecisionRegions): DecisionRegions {
  return later.decision.part === earlier.decision.part && contains(later.decision, earlier.decision) ? earlier : later;
}

function contains(outer: StoredRegion, inner: StoredRegion): boolean {
  return (
    (inner.line - outer.line || inner.column - outer.column) >= 0 &&
    (outer.endLine - inner.endLine || outer.endColumn - inner.endColumn) >= 0
  );
}
