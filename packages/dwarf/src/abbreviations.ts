import type { Cursor } from "@profkit/primitives";
import type { Form, Forms } from "./forms.js";

export interface AttributeSpec {
  readonly name: number;
  readonly form: Form;
  /** The value of a `DW_FORM_implicit_const`. */
  readonly implicitValue: bigint;
}

/** The shape that entries with one code share. */
export interface Abbreviation {
  readonly tag: number;
  readonly hasChildren: boolean;
  readonly attributes: readonly AttributeSpec[];
  /** The sizes of the forms, with neighbouring fixed sizes summed, so that most entries are skipped in one step. */
  readonly strides: readonly number[];
}

/** Indexed by code. Compilers count codes from 1; any other numbering makes the array sparse. */
export type AbbreviationTable = readonly (Abbreviation | undefined)[];

const MAX_ATTRIBUTES = 256;

export function readAbbreviations(cursor: Cursor, forms: Forms): AbbreviationTable {
  const table: (Abbreviation | undefined)[] = [undefined];
  while (!cursor.atEnd) {
    const code = cursor.uleb();
    if (code === 0) break;
    const tag = cursor.uleb();
    const hasChildren = cursor.u8() !== 0;
    const attributes = readAttributeSpecs(cursor, forms);
    table[code] = { tag, hasChildren, attributes, strides: stridesOf(attributes) };
  }
  return table;
}

function readAttributeSpecs(cursor: Cursor, forms: Forms): AttributeSpec[] {
  const attributes: AttributeSpec[] = [];
  for (let name = cursor.uleb(); name !== 0; name = cursor.uleb()) {
    if (attributes.length === MAX_ATTRIBUTES) {
      throw cursor.error("limit", `an entry has more than ${MAX_ATTRIBUTES} attributes`);
    }
    const form = forms.read(cursor);
    attributes.push({ name, form, implicitValue: form.kind === "implicit" ? cursor.sleb64() : 0n });
  }
  if (cursor.uleb() !== 0) throw cursor.error("malformed", "an attribute has a form but no name");
  return attributes;
}

function stridesOf(attributes: readonly AttributeSpec[]): number[] {
  const strides: number[] = [];
  for (const { form } of attributes) {
    const last = strides.length - 1;
    if (form.size >= 0 && last >= 0 && strides[last] >= 0) strides[last] += form.size;
    else strides.push(form.size);
  }
  return strides;
}
