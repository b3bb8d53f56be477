// V8 reserves 10 GiB of address space for each wasm memory, which fails under `ulimit -v`. With the flag below it
// reserves less, but still all that it can get up to its page limit. So that limit is lowered while a memory is made.
const NO_GUARD_FLAG = "--disable-wasm-trap-handler";
const FIRST_RESERVATION_PAGES = 512;
const ALL_PAGES = 2 ** 16;
const LOCK_KEY = "profkit.wasmPageLimit";

const savesAddressSpace = [...process.execArgv, process.env.NODE_OPTIONS ?? ""].join(" ").includes(NO_GUARD_FLAG);
// The page limit belongs to the whole process, so threads take turns.
const lock = savesAddressSpace ? inheritedLock() : undefined;

export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  return Buffer.from(text, "base64");
}

/** Runs `create`, which makes one memory of at most 32 MiB. */
export function withNewMemory<Result>(create: () => Result): Result {
  return inTurn(() => {
    limitPages(FIRST_RESERVATION_PAGES);
    try {
      return create();
    } finally {
      limitPages(ALL_PAGES);
    }
  });
}

export function growMemory(memory: WebAssembly.Memory, pages: number): void {
  inTurn(() => memory.grow(pages));
}

function limitPages(pages: number): void {
  if (savesAddressSpace) process.getBuiltinModule("node:v8").setFlagsFromString(`--wasm-max-mem-pages=${pages}`);
}

function inheritedLock(): Int32Array {
  const { getEnvironmentData, setEnvironmentData } = process.getBuiltinModule("node:worker_threads");
  const shared = (getEnvironmentData(LOCK_KEY) as Int32Array | undefined) ?? new Int32Array(new SharedArrayBuffer(4));
  setEnvironmentData(LOCK_KEY, shared);
  return shared;
}

function inTurn<Result>(allocate: () => Result): Result {
  // A thread that is terminated in its turn never ends it, so the wait is bounded.
  while (lock && Atomics.exchange(lock, 0, 1) === 1 && Atomics.wait(lock, 0, 1, 10_000) !== "timed-out");
  try {
    return allocate();
  } catch (cause) {
    const hint = savesAddressSpace ? "" : `; under \`ulimit -v\`, start Node with ${NO_GUARD_FLAG}`;
    throw Object.assign(new RangeError(`out of memory${hint}`, { cause }), { code: "ENOMEM" });
  } finally {
    if (lock) {
      Atomics.store(lock, 0, 0);
      Atomics.notify(lock, 0);
    }
  }
}
