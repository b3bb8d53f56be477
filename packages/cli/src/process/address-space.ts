import { existsSync, readFileSync } from "node:fs";

const FLAG = "--disable-wasm-trap-handler";
const LIMITS = "/proc/self/limits";
// Without the flag, V8 reserves 10 GiB for each WebAssembly memory, and each thread has several.
const AMPLE_BYTES = 2 ** 42;

/** Whether `ulimit -v` is too low for WebAssembly as Node starts by default. */
export function lacksAddressSpace(): boolean {
  if (`${process.execArgv} ${process.env.NODE_OPTIONS}`.includes(FLAG) || !existsSync(LIMITS)) return false;
  return Number(/^Max address space +(\d+)/m.exec(readFileSync(LIMITS, "utf8"))?.[1]) < AMPLE_BYTES;
}

/** Runs this command again in a Node that checks WebAssembly's bounds without reserving address space. */
export async function restartWithFlag(): Promise<void> {
  const { spawn } = await import("node:child_process");
  const { ENDING_SIGNALS, SignalRelay, statusOf } = await import("./signal-relay.js");
  const options = { argv0: process.argv0, stdio: descriptors() };
  // A single executable takes Node's flags only from the environment.
  const child = process.getBuiltinModule("node:sea").isSea()
    ? spawn(process.execPath, process.argv.slice(2), { ...options, env: { ...process.env, NODE_OPTIONS: FLAG } })
    : spawn(process.execPath, [FLAG, ...process.execArgv, ...process.argv.slice(1)], options);
  const relay = new SignalRelay(child);
  for (const signal of ENDING_SIGNALS) process.on(signal, () => relay.pass(signal));
  child.on("exit", (code, signal) => process.exit(statusOf(code, signal)));
}

// Node passes on only what it is told to, and a shell's `<(...)` is a further descriptor.
function descriptors(): (number | "ignore")[] {
  const named = [...process.argv.join(" ").matchAll(/\/(?:dev|proc\/self)\/fd\/(\d+)/g)]
    .filter(([path]) => existsSync(path))
    .map(([, number]) => Number(number));
  const kept = [0, 1, 2, ...named];
  return Array.from({ length: Math.max(...kept) + 1 }, (_, number) => (kept.includes(number) ? number : "ignore"));
}
