// usage: library-user FILE. Prints each line of the file demangled.
import { readFileSync } from "node:fs";
import { demangleSymbol } from "@profkit/binary/demangle";

console.log(readFileSync(process.argv[2], "utf8").split("\n").map(demangleSymbol).join("\n"));
