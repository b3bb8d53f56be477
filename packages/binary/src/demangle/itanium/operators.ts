import { Precedence } from "./part.js";

/** How an operator's operands are mangled and written. */
export type OperatorForm =
  | "prefix"
  | "step"
  | "binary"
  | "member"
  | "index"
  | "call"
  | "conditional"
  | "new"
  | "delete"
  | "cast"
  | "of-type"
  | "of-expression";

export type Operator = readonly [symbol: string, form: OperatorForm, precedence: number];

const { postfix, unary, memberPointer, product, sum, shift, relation, equality, assignment } = Precedence;

export const OPERATORS: Readonly<Record<string, Operator | undefined>> = {
  ps: ["+", "prefix", unary],
  ng: ["-", "prefix", unary],
  ad: ["&", "prefix", unary],
  de: ["*", "prefix", unary],
  co: ["~", "prefix", unary],
  nt: ["!", "prefix", unary],
  pp: ["++", "step", postfix],
  mm: ["--", "step", postfix],
  ml: ["*", "binary", product],
  dv: ["/", "binary", product],
  rm: ["%", "binary", product],
  pl: ["+", "binary", sum],
  mi: ["-", "binary", sum],
  ls: ["<<", "binary", shift],
  rs: [">>", "binary", shift],
  ss: ["<=>", "binary", Precedence.spaceship],
  lt: ["<", "binary", relation],
  gt: [">", "binary", relation],
  le: ["<=", "binary", relation],
  ge: [">=", "binary", relation],
  eq: ["==", "binary", equality],
  ne: ["!=", "binary", equality],
  an: ["&", "binary", Precedence.bitAnd],
  eo: ["^", "binary", Precedence.bitXor],
  or: ["|", "binary", Precedence.bitOr],
  aa: ["&&", "binary", Precedence.and],
  oo: ["||", "binary", Precedence.or],
  aS: ["=", "binary", assignment],
  pL: ["+=", "binary", assignment],
  mI: ["-=", "binary", assignment],
  mL: ["*=", "binary", assignment],
  dV: ["/=", "binary", assignment],
  rM: ["%=", "binary", assignment],
  aN: ["&=", "binary", assignment],
  oR: ["|=", "binary", assignment],
  eO: ["^=", "binary", assignment],
  lS: ["<<=", "binary", assignment],
  rS: [">>=", "binary", assignment],
  cm: [",", "binary", Precedence.comma],
  dt: [".", "member", postfix],
  pt: ["->", "member", postfix],
  ds: [".*", "member", memberPointer],
  pm: ["->*", "member", memberPointer],
  ix: ["[]", "index", postfix],
  cl: ["()", "call", postfix],
  cp: ["()", "call", postfix],
  qu: ["?", "conditional", Precedence.conditional],
  nw: ["new", "new", unary],
  na: ["new[]", "new", unary],
  dl: ["delete", "delete", unary],
  da: ["delete[]", "delete", unary],
  sc: ["static_cast", "cast", postfix],
  dc: ["dynamic_cast", "cast", postfix],
  cc: ["const_cast", "cast", postfix],
  rc: ["reinterpret_cast", "cast", postfix],
  st: ["sizeof", "of-type", unary],
  at: ["alignof", "of-type", unary],
  ti: ["typeid", "of-type", postfix],
  sz: ["sizeof", "of-expression", unary],
  az: ["alignof", "of-expression", unary],
  te: ["typeid", "of-expression", postfix],
  nx: ["noexcept", "of-expression", unary],
  aw: ["co_await", "of-expression", unary],
};
