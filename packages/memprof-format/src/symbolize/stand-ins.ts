import { nameHashes } from "@profkit/llvm-support";
import { encodeText } from "@profkit/primitives";
import { baseNameOf } from "../model/sources.js";
import type { FunctionName, SourceNames } from "./binary-frames.js";
import { type Mapping, mappingAt } from "./mappings.js";

const SHOWN_ID_DIGITS = 12;

/** The columns of the kernel's `Answers` for addresses that have no debug info: each is a function of its own. */
export function standInsFor(
  addresses: readonly bigint[],
  mappings: readonly Mapping[],
  names: SourceNames,
): ArrayBufferView[] {
  const standIns = addresses.map((address) => standInAt(address, mappingAt(mappings, address)));
  const zeros = new Uint32Array(addresses.length);
  const rows = zeros.map((_, row) => row);
  const guids = nameHashes(standIns.map(({ name }) => encodeText(name)));
  const numbers = Uint32Array.from(standIns, (standIn) => names.functions.push(standIn) - 1);
  const noParents = new Int32Array(addresses.length).fill(-1);
  const noFile = new Uint32Array(1);
  return [
    rows,
    zeros,
    zeros,
    zeros,
    noParents,
    rows,
    zeros,
    zeros,
    zeros,
    guids,
    zeros,
    numbers,
    noFile,
    noFile,
    noFile,
    zeros,
  ];
}

function standInAt(address: bigint, mapping: Mapping | undefined): FunctionName {
  // Such an address is what the runtime found in a register that held no frame pointer, and differs from run to run.
  if (!mapping) return { name: "[outside every binary]", library: "" };
  const binary = mapping.frames?.binary;
  const library = binary
    ? baseNameOf(binary.name)
    : `[${mapping.gap.binary?.slice(0, SHOWN_ID_DIGITS) ?? "no build id"}]`;
  const linkAddress = BigInt.asUintN(64, address - mapping.bias);
  const symbol = binary?.symbolAt?.(linkAddress);
  if (symbol !== undefined) return { name: symbol, library };
  return { name: `${library}+0x${linkAddress.toString(16)}`, library, libraryOffset: linkAddress };
}
