import {
  type BodySample,
  type CallTarget,
  type ContextFrame,
  type FunctionSamples,
  NO_CALLERS,
  NO_TARGETS,
  newFunction,
  newInlinee,
  type SampleProfile,
  type SampleProfileTraits,
  type Samples,
} from "../model.js";
import { normalizeFunctions } from "../normalize.js";
import {
  BODY,
  CALLER,
  FUNCTION,
  HEAD,
  INLINEE,
  KIND_BITS,
  ROOT,
  ROW_BYTES,
  SYMBOL,
  SYMBOL_HASH,
  TARGET,
  VTABLE,
} from "./constants.js";
import type { SampleKernel } from "./sample-kernel.js";

// Where the fields of kernel/rows.ts lie, in 32-bit words.
const [PARENT, NAME_AND_KIND, LINE, DISCRIMINATOR, COUNT, CHECKSUM, ATTRIBUTES] = [0, 1, 2, 3, 4, 6, 8];
const ROW_WORDS = ROW_BYTES / 4;

/** The profile that the kernel holds: its latest input, or its sum. */
export function profileOfRows(
  samples: SampleKernel,
  which: "input" | "sum",
  traits: SampleProfileTraits,
): SampleProfile {
  const builder = new ProfileBuilder(samples, which === "sum");
  for (let row = ROOT + 1; row < builder.rowCount; row++) builder.add(row);
  const { functions, symbols, symbolHashes } = builder;
  return {
    ...traits,
    functions: normalizeFunctions(functions),
    symbols,
    ...(symbolHashes.length > 0 && { symbolHashes }),
  };
}

class ProfileBuilder {
  readonly rowCount: number;
  readonly functions: FunctionSamples[] = [];
  readonly symbols: string[] = [];
  readonly symbolHashes: bigint[] = [];
  private readonly samples: SampleKernel;
  private readonly words: Uint32Array;
  private readonly longWords: BigUint64Array;
  /** What each row became, for the rows that name it as their parent. */
  private readonly objects: unknown[] = [undefined];
  /** Most counts are small, and those are shared. */
  private readonly smallCounts = new Array<bigint | undefined>(1024).fill(undefined);

  constructor(samples: SampleKernel, ofSum: boolean) {
    const { kernel, exports } = samples;
    const address = exports.addressOfRows(ofSum);
    this.samples = samples;
    this.rowCount = exports.countOfRows(ofSum);
    this.words = kernel.view(Uint32Array, address, this.rowCount * ROW_WORDS);
    this.longWords = kernel.view(BigUint64Array, address, (this.rowCount * ROW_WORDS) / 2);
  }

  add(row: number): void {
    this.objects.push(this.objectOf(row * ROW_WORDS));
  }

  private objectOf(at: number): unknown {
    const { words } = this;
    const parent = this.objects[words[at + PARENT]];
    const name = this.samples.nameOf(words[at + NAME_AND_KIND] >>> KIND_BITS);
    const line = words[at + LINE];
    const discriminator = words[at + DISCRIMINATOR];
    const count = this.u64At(at + COUNT);
    switch (words[at + NAME_AND_KIND] % (1 << KIND_BITS)) {
      case BODY: {
        const sample = { line, discriminator, count, targets: NO_TARGETS };
        (parent as Samples).body = appended((parent as Samples).body, sample);
        return sample;
      }
      case INLINEE: {
        const inlinee = this.filled(newInlinee(name, line, discriminator), at);
        (parent as Samples).inlinees = appended((parent as Samples).inlinees, inlinee);
        return inlinee;
      }
      case TARGET:
        (parent as BodySample).targets = appended((parent as BodySample).targets as CallTarget[], { name, count });
        break;
      case FUNCTION: {
        const entry = this.filled(newFunction(name, this.callersFrom(words[at + PARENT])), at);
        this.functions.push(entry);
        return entry;
      }
      case HEAD:
        (parent as FunctionSamples).head = count;
        break;
      case CALLER:
        return { name, line, discriminator };
      case VTABLE:
        (parent as Samples).vtables = appended((parent as Samples).vtables ?? [], { line, discriminator, name, count });
        break;
      case SYMBOL:
        this.symbols.push(name);
        break;
      case SYMBOL_HASH:
        this.symbolHashes.push(this.u64At(at + LINE));
    }
    return undefined;
  }

  private filled<Kind extends Samples>(samples: Kind, at: number): Kind {
    samples.total = this.u64At(at + COUNT);
    samples.checksum = this.u64At(at + CHECKSUM);
    samples.attributes = this.words[at + ATTRIBUTES];
    return samples;
  }

  private callersFrom(last: number): readonly ContextFrame[] {
    if (last === ROOT) return NO_CALLERS;
    const callers: ContextFrame[] = [];
    for (let row = last; row !== ROOT; row = this.words[row * ROW_WORDS + PARENT])
      callers.push(this.objects[row] as ContextFrame);
    return callers.reverse();
  }

  private u64At(at: number): bigint {
    const low = this.words[at];
    if (low >= this.smallCounts.length || this.words[at + 1] !== 0) return this.longWords[at / 2];
    this.smallCounts[low] ??= BigInt(low);
    return this.smallCounts[low];
  }
}

// Most lists are short, and `push` would give each room for 17.
function appended<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item];
  if (list.length === 1) return [list[0], item];
  list.push(item);
  return list;
}
