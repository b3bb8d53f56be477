import { NO_CONSTANT } from "../src/protocol";
import { DW_AT } from "./constants";
import { ENTRY_BYTES, Entry, entryAt } from "./entry";
import { addFunction } from "./host";
import { lineHeaderOf } from "./line-header";

/** After a look-up through origins, the entry that had the attribute. */
export const holder = entryAt(memory.data(ENTRY_BYTES));

/** The linkage name or, failing that, the name. It is a string of `holder`'s unit. */
export function symbolNameOf(entry: Entry): f64 {
  let name = inheritedText(entry, DW_AT.linkage_name);
  if (name === 0) name = inheritedText(entry, DW_AT.MIPS_linkage_name);
  return name === 0 ? inheritedText(entry, DW_AT.name) : name;
}

/** The host's row for the file of a `DW_AT_decl_file` or `DW_AT_call_file`, or 0. */
export function fileOf(entry: Entry, attribute: u32): u32 {
  if (entry.constant(attribute) === NO_CONSTANT) return 0;
  const index = entry.value;
  const header = lineHeaderOf(entry.unit);
  return header ? header.fileRow(index) : 0;
}

/** Hands a function to the host, and returns its row there. */
export function describeFunction(entry: Entry): u32 {
  const file = holder.moveToHolder(entry, DW_AT.decl_file) ? fileOf(holder, DW_AT.decl_file) : 0;
  const line = holder.moveToHolder(entry, DW_AT.decl_line) ? u32(holder.constantOr(DW_AT.decl_line, 0)) : 0;
  const name = symbolNameOf(entry);
  return addFunction(holder.unit.id, name, file, line);
}

function inheritedText(entry: Entry, attribute: u32): f64 {
  return holder.moveToHolder(entry, attribute) ? holder.text(attribute) : 0;
}
