import { nameHash, parseUnsigned } from "@profkit/llvm-support";
import { decodeText, FormatError, withoutBom } from "@profkit/primitives";
import { mergeDataAccess } from "../merge-data-access.js";
import { ContextCollector } from "../model/context-collector.js";
import { type DataAccessProfile, type FrameSource, type HeapProfile, unlessEmpty } from "../model/heap-profile.js";
import { ALL_FIELDS, fieldMaximum, HINT_FIELDS, type MemInfoField, mapColumns } from "../model/mem-info.js";
import { ProfileBuilder } from "../model/profile-builder.js";
import { readDataAccessYaml } from "./data-access.js";
import { isRawDumpYaml } from "./detect.js";
import { YamlWalker } from "./walker.js";

type Block = Partial<Record<MemInfoField, bigint>>;

const MAX_TEXT_BYTES = 500 * 2 ** 20;
const U32_MAX = 0xffff_ffffn;
const FRAME_KEYS = ["Function", "LineOffset", "Column", "IsInlineFrame"];
// LLVM takes YAML 1.1's spellings.
const TRUE = /^(y|yes|true|on)$/i;
const FALSE = /^(n|no|false|off)$/i;
const FRAME_ALIAS = "~frame";
const PRINTED_FRAME =
  /^( *(?:- )+)\{ Function: (0x[\da-f]{1,16}), LineOffset: (0|[1-9]\d{0,8}), Column: (0|[1-9]\d{0,8}), IsInlineFrame: (true|false) \}$/gm;

/**
 * Reads the `HeapProfileRecords` YAML of LLVM 20 and later. A GUID is `0x...` or a name, which is hashed as it stands.
 * A field that one block has and another lacks is 0 there, as are the four that clang reads.
 */
export function readHeapYaml(bytes: Uint8Array): HeapProfile {
  const text = withoutBom(bytes);
  if (text.length > MAX_TEXT_BYTES) {
    throw new FormatError({ code: "limit", message: `the YAML has ${text.length} bytes; the limit is 500 MiB` });
  }
  if (isRawDumpYaml(text)) {
    throw new FormatError({
      code: "unsupported",
      message: "this is the printout of a raw heap profile, which no tool reads back",
      remedy: "Use the raw profile itself, or the printout of an indexed one.",
    });
  }
  return new RecordsReader(decodeText(text)).read();
}

class RecordsReader {
  private readonly builder = new ProfileBuilder();
  private readonly contexts = new ContextCollector<Block>(this.builder, areEqual);
  private readonly fields = new Set(HINT_FIELDS);
  private readonly printedFrames: number[] = [];
  private readonly yaml: YamlWalker;
  private dataAccess: DataAccessProfile | undefined;
  private recordCount = 0;
  private block: Block = {};
  private readonly fieldReaders = Object.fromEntries(
    ALL_FIELDS.map((field) => [field, (): void => this.readField(field)]),
  );

  constructor(text: string) {
    this.yaml = new YamlWalker(this.withFramesAsAliases(text));
  }

  read(): HeapProfile {
    const { yaml, contexts } = this;
    yaml.documents(() =>
      yaml.mapping("a heap profile", {
        HeapProfileRecords: () => yaml.list("HeapProfileRecords", () => this.readRecord()),
        DataAccessProfiles: () => (this.dataAccess = mergeDataAccess(this.dataAccess, readDataAccessYaml(yaml), 1n)),
      }),
    );
    const schema = ALL_FIELDS.filter((field) => this.fields.has(field));
    const fields = mapColumns(schema, (field) => BigUint64Array.from(contexts.blocks, (block) => block[field] ?? 0n));
    return this.builder.finish(contexts.finish(fields), unlessEmpty(this.dataAccess));
  }

  // A printed profile is mostly the same few frames. As aliases they cost the parser one event each, not ten.
  private withFramesAsAliases(text: string): string {
    const { builder, printedFrames } = this;
    const aliases = new Map<string, string>();
    return text.replace(PRINTED_FRAME, (line, dashes, guid, lineOffset, column, isInline) => {
      let alias = aliases.get(line);
      if (alias === undefined) {
        alias = `${dashes}*${FRAME_ALIAS}${printedFrames.length}`;
        aliases.set(line, alias);
        const owner = builder.functionWithGuid(BigInt(guid));
        printedFrames.push(builder.frame(owner, Number(lineOffset), Number(column), isInline === "true"));
      }
      return alias;
    });
  }

  private readRecord(): void {
    const { yaml, builder, contexts } = this;
    let guid = 0n;
    let allocSites: { stack: number; block: Block }[] = [];
    let callSites: { stack: number; callees: bigint[] }[] = [];
    const readers = {
      GUID: () => (guid = this.readGuid().guid),
      AllocSites: () => (allocSites = yaml.list("AllocSites", () => this.readAllocSite())),
      CallSites: () => (callSites = yaml.list("CallSites", () => this.readCallSite())),
    };
    yaml.mapping("a record", readers, ["GUID"]);
    const record = builder.record(builder.functionWithGuid(guid));
    // Its sites would pass for the copies that inlining makes, and count once.
    if (record < this.recordCount) {
      throw yaml.error(`the function 0x${guid.toString(16)} has two records`, "Merge profiles as files of their own.");
    }
    this.recordCount++;
    contexts.startRecord(record);
    for (const { stack, block } of allocSites) contexts.addAllocSite(stack, block);
    for (const { stack, callees } of callSites) builder.addCallees(builder.callSites.add(record, stack), callees);
  }

  private readAllocSite(): { stack: number; block: Block } {
    let stack = 0;
    const readers = {
      Callstack: () => (stack = this.readStack()),
      MemInfoBlock: () => this.yaml.mapping("a MemInfoBlock", this.fieldReaders),
    };
    this.block = {};
    this.yaml.mapping("an alloc site", readers, Object.keys(readers));
    return { stack, block: this.block };
  }

  private readField(field: MemInfoField): void {
    const value = this.yaml.integer(field, fieldMaximum(field));
    this.fields.add(field);
    // AccessHistogram is a pointer into a process that has ended.
    if (field !== "AccessHistogram" && value !== 0n) this.block[field] = value;
  }

  private readCallSite(): { stack: number; callees: bigint[] } {
    const { yaml } = this;
    // LLVM 20 writes the bare list of frames.
    if (yaml.atList) return { stack: this.readStack(), callees: [] };
    const site = { stack: 0, callees: [] as bigint[] };
    const readers = {
      Frames: () => (site.stack = this.readStack()),
      CalleeGuids: () => (site.callees = yaml.list("CalleeGuids", () => this.readGuid().guid)),
    };
    yaml.mapping("a call site", readers, ["Frames"]);
    return site;
  }

  private readStack(): number {
    return this.builder.stacks.stackOf(this.yaml.list("a call stack", () => this.readFrame()));
  }

  private readFrame(): number {
    const { yaml, builder } = this;
    const alias = yaml.alias(FRAME_ALIAS);
    if (alias !== undefined) {
      if (!/^\d+$/.test(alias) || Number(alias) >= this.printedFrames.length) throw yaml.error("an alias is unknown");
      return this.printedFrames[Number(alias)];
    }
    let owner: { guid: bigint; source?: FrameSource } = { guid: 0n };
    let [lineOffset, column, isInline] = [0, 0, false];
    const readers = {
      Function: () => (owner = this.readGuid()),
      LineOffset: () => (lineOffset = Number(yaml.integer("LineOffset", U32_MAX))),
      Column: () => (column = Number(yaml.integer("Column", U32_MAX))),
      IsInlineFrame: () => (isInline = this.readFlag()),
    };
    yaml.mapping("a frame", readers, FRAME_KEYS);
    return builder.frame(builder.functionWithGuid(owner.guid), lineOffset, column, isInline, owner.source);
  }

  private readGuid(): { guid: bigint; source?: FrameSource } {
    const text = this.yaml.scalar("a GUID");
    const guid = /^0x/i.test(text) ? parseUnsigned(text, 0) : undefined;
    if (guid !== undefined) return { guid };
    // LLVM would hash a stray invisible character with the rest, and so make a GUID that no function has.
    const stray = /^ | $|(?! )[\p{Z}\p{Cf}\t]/u.exec(text)?.[0].codePointAt(0);
    if (stray !== undefined) {
      const code = stray.toString(16).toUpperCase().padStart(4, "0");
      throw this.yaml.error(`the GUID '${text}' holds the invisible character U+${code}`, "Remove that character.");
    }
    if (/^(0x.*|\d*)$/is.test(text)) {
      throw this.yaml.error(`'${text}' is not a GUID`, "Write 0x and up to 16 hex digits, or the function's name.");
    }
    return { guid: nameHash(text), source: { name: text } };
  }

  private readFlag(): boolean {
    const text = this.yaml.scalar("IsInlineFrame");
    if (TRUE.test(text) || FALSE.test(text)) return TRUE.test(text);
    throw this.yaml.error(`IsInlineFrame must be true or false, not '${text}'`);
  }
}

function areEqual(a: Block, b: Block): boolean {
  return ALL_FIELDS.every((field) => a[field] === b[field]);
}
