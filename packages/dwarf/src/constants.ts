/** The `DW_TAG_*` values that profkit uses. A {@link DieReader} reports every tag, listed here or not. */
export const DW_TAG = {
  inlined_subroutine: 0x1d,
  subprogram: 0x2e,
  variable: 0x34,
  LLVM_annotation: 0x6000,
} as const;

/** The `DW_AT_*` values that profkit uses. A {@link DieReader} takes any attribute's number, listed here or not. */
export const DW_AT = {
  location: 0x02,
  name: 0x03,
  stmt_list: 0x10,
  low_pc: 0x11,
  high_pc: 0x12,
  comp_dir: 0x1b,
  const_value: 0x1c,
  abstract_origin: 0x31,
  decl_file: 0x3a,
  decl_line: 0x3b,
  declaration: 0x3c,
  specification: 0x47,
  ranges: 0x55,
  call_column: 0x57,
  call_file: 0x58,
  call_line: 0x59,
  linkage_name: 0x6e,
  str_offsets_base: 0x72,
  addr_base: 0x73,
  rnglists_base: 0x74,
  dwo_name: 0x76,
  MIPS_linkage_name: 0x2007,
  GNU_dwo_name: 0x2130,
  GNU_dwo_id: 0x2131,
  GNU_ranges_base: 0x2132,
  GNU_addr_base: 0x2133,
  GNU_discriminator: 0x2136,
} as const;
