import { readFileSync } from "node:fs";

// Binaryen takes a second to load, which a target with no kernel need not wait for.
const loadBinaryen = async (): Promise<typeof import("binaryen").default> => (await import("binaryen")).default;
const COMPILED = /defineKernel\(\s*"([^"]+)",\s*(\d+),\s*\)/;
// In Binaryen's text, the start of a branch's arm or of a loop's body.
const BLOCK_START = /^ *\((then|else|loop \$\S+( \(result \w+\))?)$/gm;
const COUNT_IMPORT = '(import "fuzz" "countBlock" (func $countBlock (param i32)))';

/** The source of a built kernel's module, changed so that its branches and loops count beside Istanbul's statements. */
export async function withKernelCounters(path: string): Promise<string> {
  const source = readFileSync(path, "utf8");
  const [call, base64, initialPages] = COMPILED.exec(source) ?? [];
  if (call === undefined) return source;
  let blockCount = 0;
  const text = (await textOf(Buffer.from(base64, "base64")))
    .replace(BLOCK_START, (start) => `${start} (call $countBlock (i32.const ${blockCount++}))`)
    .replace(/^ \(import /m, (start) => ` ${COUNT_IMPORT}\n${start}`);
  const counting = `(() => {
    const s = new Uint32Array(${blockCount});
    (globalThis.__coverage__ ??= {})[${JSON.stringify(path)}] = { s, b: {} };
    const create = defineKernel("${Buffer.from(await binaryOf(text)).toString("base64")}", ${initialPages});
    return (host) => create({ ...host, functions: { ...host?.functions, countBlock: (block) => void s[block]++ } });
  })()`;
  return source.replace(call, () => counting);
}

async function textOf(binary: Uint8Array): Promise<string> {
  const binaryen = await loadBinaryen();
  return binaryen.readBinaryWithFeatures(binary, binaryen.Features.All).emitText();
}

async function binaryOf(text: string): Promise<Uint8Array> {
  const binaryen = await loadBinaryen();
  const module = binaryen.parseText(text);
  const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, MutableGlobals, NontrappingFPToInt } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | MutableGlobals | NontrappingFPToInt);
  return module.emitBinary();
}
