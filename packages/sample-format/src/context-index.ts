import { U64Index } from "@profkit/primitives";
import { type FunctionSamples, NO_CALLERS, sharedDepth } from "./model.js";

/** Numbers contexts without spelling them out: the text of one deep C++ context runs to many kilobytes. */
export class ContextIndex {
  private readonly names = new Map<string, number>();
  private readonly locations = new U64Index();
  /** Each number stands for an earlier one followed by a name or, in turn, a location. */
  private readonly paths = new U64Index();
  private latestCallers = NO_CALLERS;
  /** The number of the first so many of those. */
  private readonly latestPaths = [-1];

  /** The same number for equal contexts, and only for those. */
  idOf({ callers, name }: Pick<FunctionSamples, "callers" | "name">): number {
    const { locations, paths, latestPaths } = this;
    for (let depth = sharedDepth(callers, this.latestCallers); depth < callers.length; depth++) {
      const caller = callers[depth];
      const path = paths.add(latestPaths[depth], this.nameId(caller.name), paths.size);
      latestPaths[depth + 1] = paths.add(
        path,
        locations.add(caller.line, caller.discriminator, locations.size),
        paths.size,
      );
    }
    this.latestCallers = callers;
    return paths.add(latestPaths[callers.length], this.nameId(name), paths.size);
  }

  private nameId(name: string): number {
    const known = this.names.get(name);
    if (known !== undefined) return known;
    this.names.set(name, this.names.size);
    return this.names.size - 1;
  }
}
