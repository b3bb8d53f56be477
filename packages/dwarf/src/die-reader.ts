/** A source file that an entry names. */
export interface SourceFile {
  /** With the compilation directory in front, unless it is absolute without. */
  readonly path: string;
  /** As the compiler was given it. */
  readonly relativePath: string;
}

/**
 * Walks a unit's debugging information entries in order, making no object for one. An attribute is decoded only when it
 * is asked for; each method gives `undefined` if the entry lacks it or holds another kind of value in it.
 */
export interface DieReader {
  /** The entry's `DW_TAG_*`. */
  readonly tag: number;
  /** 0 for the unit's root, 1 for its children, and so on. */
  readonly depth: number;
  /** Where the entry lies in its section. */
  readonly offset: number;
  readonly hasChildren: boolean;
  /** Moves to the next entry, depth first. Returns false at the unit's end. */
  next(): boolean;
  /** A second reader on another entry of this unit, at depth 0. */
  at(offset: number): DieReader;
  /** A constant, flag or section offset. Throws if a `number` cannot hold it exactly. */
  number(attribute: number): number | undefined;
  /** A constant of up to 64 bits. */
  bigint(attribute: number): bigint | undefined;
  /** A view of a string's bytes. */
  string(attribute: number): Uint8Array | undefined;
  /** A view of a block or an expression. */
  block(attribute: number): Uint8Array | undefined;
  /** An address, or a location that is one fixed address, as a global variable's is. */
  address(attribute: number): bigint | undefined;
  /** The file of a `DW_AT_decl_file` or `DW_AT_call_file`. */
  file(attribute: number): SourceFile | undefined;
  /**
   * The entry that has an attribute: this one, or one that it completes through `DW_AT_abstract_origin` and
   * `DW_AT_specification`. Read from it at once, as the next call may move it.
   */
  holderOf(attribute: number): DieReader | undefined;
  /** The linkage name or, failing that, the name; from {@link holderOf}. */
  symbolName(): Uint8Array | undefined;
}
