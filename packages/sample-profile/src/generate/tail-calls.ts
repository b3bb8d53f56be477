import { CALL, INDIRECT_JUMP, JUMP } from "../binary/byte-kinds.js";
import type { BinaryParts } from "../binary/profiled-binary.js";
import type { Traffic } from "./traffic.js";

/** The offsets of some tail calls that lead from one function to another, or that there are several such chains. */
type Chain = readonly number[] | "several";

/** The search goes no deeper, whatever is asked for. */
const MAX_CHAIN_LENGTH = 1000;

/** A tail call leaves no frame. Where the recorded branches allow just one chain of them, this puts it back. */
export class TailCalls {
  private readonly binary: BinaryParts;
  private readonly maxLength: number;
  /** The functions that each call or tail call was seen to reach. */
  private readonly callees = new Map<number, Set<string>>();
  private readonly jumpsIn = new Map<string, Set<number>>();
  private readonly jumpedTo = new Set<string>();
  private readonly chains = new Map<string, Map<string, Chain | undefined>>();
  private readonly searching = new Set<string>();
  private latest: { calls: readonly number[]; leafName: string | undefined; restored: readonly number[] } | undefined;
  private readonly names = new Map<number, string | undefined>();

  constructor(binary: BinaryParts, contexts: readonly Traffic[], maxLength = MAX_CHAIN_LENGTH) {
    this.binary = binary;
    this.maxLength = Math.min(maxLength, MAX_CHAIN_LENGTH);
    for (const { branches } of contexts) branches.visit((source, target) => this.addBranch(source, target));
  }

  /** The stack of calls above an instruction, with the missing ones. It is the same array if none is missing. */
  restore(calls: readonly number[], leaf: number): readonly number[] {
    const leafName = this.functionAt(leaf);
    if (calls === this.latest?.calls && leafName === this.latest.leafName) return this.latest.restored;
    let restored: number[] | undefined;
    for (let index = 0; index < calls.length; index++) {
      const missing = this.between(
        calls[index],
        index + 1 < calls.length ? this.functionAt(calls[index + 1]) : leafName,
      );
      if (missing) restored ??= calls.slice(0, index);
      restored?.push(calls[index], ...(missing ?? []));
    }
    this.latest = { calls, leafName, restored: restored ?? calls };
    return this.latest.restored;
  }

  private addBranch(source: number, target: number): void {
    const kind = this.binary.code.at(source);
    if (kind !== CALL && kind !== JUMP && kind !== INDIRECT_JUMP) return;
    const [caller, callee] = [this.functionAt(source), this.functionAt(target)];
    if (caller === undefined || callee === undefined || (kind !== CALL && caller === callee)) return;
    this.callees.set(source, (this.callees.get(source) ?? new Set<string>()).add(callee));
    if (kind === CALL) return;
    this.jumpsIn.set(caller, (this.jumpsIn.get(caller) ?? new Set<number>()).add(source));
    this.jumpedTo.add(callee);
  }

  private between(call: number, goal: string | undefined): readonly number[] | undefined {
    if (goal === undefined || !this.jumpedTo.has(goal) || this.callees.get(call)?.has(goal)) return undefined;
    const chain = this.chainAfter(call, goal);
    return chain === "several" ? undefined : chain;
  }

  private chainAfter(branch: number, goal: string): Chain | undefined {
    return onlyChain(this.callees.get(branch) ?? [], (callee) => this.chainFrom(callee, goal));
  }

  private chainFrom(start: string, goal: string): Chain | undefined {
    if (start === goal) return [];
    if (this.searching.has(start)) return undefined;
    const known = this.chains.get(goal) ?? new Map<string, Chain | undefined>();
    if (known.has(start) || this.searching.size === this.maxLength) return known.get(start);
    this.chains.set(goal, known);
    this.searching.add(start);
    const chain = onlyChain(this.jumpsIn.get(start) ?? [], (jump) => {
      const rest = this.chainAfter(jump, goal);
      return rest === undefined || rest === "several" ? rest : [jump, ...rest];
    });
    this.searching.delete(start);
    known.set(start, chain);
    return chain;
  }

  private functionAt(offset: number): string | undefined {
    const known = this.names.get(offset);
    if (known !== undefined) return known;
    const name = this.binary.functions.at(offset)?.names[0];
    this.names.set(offset, name);
    return name;
  }
}

function onlyChain<Step>(steps: Iterable<Step>, follow: (step: Step) => Chain | undefined): Chain | undefined {
  let found: Chain | undefined;
  for (const step of steps) {
    const chain = follow(step);
    if (chain === "several" || (chain && found)) return "several";
    found ??= chain;
  }
  return found;
}
