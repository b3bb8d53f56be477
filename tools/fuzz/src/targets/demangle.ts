import { demangle } from "@profkit/binary/demangle";
import { decodeName, decodeText, encodeText } from "@profkit/primitives";
import { fixtures, type Seed } from "../seeds.js";

function parse(bytes: Uint8Array): string {
  return demangle(decodeName(bytes));
}

export function seeds(): Seed[] {
  return fixtures("binary", /\.tsv$/)
    .flatMap(({ bytes }) => decodeText(bytes).trimEnd().split("\n"))
    .map((line, index) => ({ name: `name ${index}`, bytes: encodeText(line.split("\t", 1)[0]), parse }));
}
