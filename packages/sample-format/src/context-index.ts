import { U64Index } from "@profkit/primitives";
import type { FunctionSamples } from "./model.js";

/** Numbers contexts without spelling them out: the text of one deep C++ context runs to many kilobytes. */
export class ContextIndex {
  private readonly names = new Map<string, number>();
  private readonly locations = new U64Index();
  /** Each number stands for an earlier one followed by a name or, in turn, a location. */
  private readonly paths = new U64Index();

  /** The same number for equal contexts, and only for those. */
  idOf({ callers, name }: Pick<FunctionSamples, "callers" | "name">): number {
    const { locations, paths } = this;
    let path = -1;
    for (const caller of callers) {
      path = paths.add(path, this.nameId(caller.name), paths.size);
      path = paths.add(path, locations.add(caller.line, caller.discriminator, locations.size), paths.size);
    }
    return paths.add(path, this.nameId(name), paths.size);
  }

  private nameId(name: string): number {
    const known = this.names.get(name);
    if (known !== undefined) return known;
    this.names.set(name, this.names.size);
    return this.names.size - 1;
  }
}
