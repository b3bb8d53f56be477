import { NO_SITE, type Site } from "../binary/site.js";
import { CallNode } from "./call-tree.js";
import type { CountNode } from "./count-tree.js";
import type { ContextLimits } from "./options.js";
import { collapseRecursion, innermost } from "./recursion.js";

/** A caller, and where it calls. */
export interface Frame {
  readonly name: string;
  readonly site: Site;
  /** The number of the last stack that had it. */
  lastStack: number;
}

/** A function's own code, or a copy of it that is inlined. */
interface Inlinable<Scope> {
  readonly name: string;
  readonly parent: Scope | undefined;
}

/** The frames of one stack of calls. */
export interface Callers {
  /** Outermost first. */
  readonly frames: readonly Frame[];
  /** Whether one of them comes twice. */
  readonly repeats: boolean;
  /** The node of the innermost, once it has been found. */
  node?: CountNode;
}

/** A tree with a node for each function under each chain of callers, be the calls real or inlined. */
export class ContextTree<Scope extends Inlinable<Scope>> {
  readonly root: CountNode = new CallNode();
  private readonly limits: ContextLimits;
  private readonly callSiteOf: (inlinee: Scope) => Site;
  /** One object for each name and site, so that frames compare by identity. */
  private readonly frames = new CallNode<Frame>();
  private readonly inlineFrames = new Map<Scope, readonly Frame[]>();
  private readonly callFrames = new Map<number, readonly Frame[] | undefined>();
  private stackCount = 0;

  constructor(limits: ContextLimits, callSiteOf: (inlinee: Scope) => Site) {
    this.limits = limits;
    this.callSiteOf = callSiteOf;
  }

  /** The frames of a call in some scope, outermost first. */
  framesOfCall(scope: Scope, site: Site): readonly Frame[] {
    const node = this.frames.child(site, scope.name);
    node.value ??= { name: scope.name, site, lastStack: 0 };
    return this.inlineFramesOf(scope).concat([node.value]);
  }

  /** The frames of a stack. The compiler cannot follow a call that `framesAt` has none for, so they begin after one. */
  callersOf(calls: readonly number[], framesAt: (call: number) => readonly Frame[] | undefined): Callers {
    const frames: Frame[] = [];
    for (const call of calls) {
      if (!this.callFrames.has(call)) this.callFrames.set(call, framesAt(call));
      const added = this.callFrames.get(call);
      if (added) for (let index = 0; index < added.length; index++) frames.push(added[index]);
      else frames.length = 0;
    }
    const mark = ++this.stackCount;
    let repeats = false;
    for (let index = 0; index < frames.length; index++) {
      repeats ||= frames[index].lastStack === mark;
      frames[index].lastStack = mark;
    }
    return { frames, repeats };
  }

  nodeOf(callers: Callers, scope: Scope): CountNode {
    const { maxRecursionLength, maxContextDepth = Infinity } = this.limits;
    const { frames, repeats } = callers;
    const inlined = this.inlineFramesOf(scope);
    const mayRecurse =
      repeats || inlined.some((frame, index) => frames.includes(frame) || inlined.indexOf(frame) < index);
    if (mayRecurse || frames.length + inlined.length > maxContextDepth) {
      const kept = innermost(collapseRecursion(frames.concat(inlined), maxRecursionLength), maxContextDepth);
      return descend(this.root, NO_SITE, kept).child(lastSite(kept, NO_SITE), scope.name);
    }
    callers.node ??= descend(this.root, NO_SITE, frames);
    const site = lastSite(frames, NO_SITE);
    return descend(callers.node, site, inlined).child(lastSite(inlined, site), scope.name);
  }

  private inlineFramesOf(scope: Scope): readonly Frame[] {
    let frames = this.inlineFrames.get(scope);
    if (!frames) {
      frames = scope.parent ? this.framesOfCall(scope.parent, this.callSiteOf(scope)) : [];
      this.inlineFrames.set(scope, frames);
    }
    return frames;
  }
}

/** The node of the last of some frames, of which the first is called at a site of `start`. */
function descend(start: CountNode, firstSite: Site, frames: readonly Frame[]): CountNode {
  let node = start;
  for (let index = 0; index < frames.length; index++) {
    node = node.child(index === 0 ? firstSite : frames[index - 1].site, frames[index].name);
  }
  return node;
}

function lastSite(frames: readonly Frame[], otherwise: Site): Site {
  return frames.length > 0 ? frames[frames.length - 1].site : otherwise;
}
