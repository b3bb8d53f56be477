import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";

/** These mean what they do to `spawnSync`. */
export interface RunOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string | Uint8Array;
}

export interface Ending {
  readonly status: number | null;
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

interface Thread {
  readonly worker: Worker;
  readonly port: MessagePort;
  /** 1 while a script runs. */
  readonly busy: Int32Array;
}

let thread: Thread | undefined;

/** Runs a CommonJS script to its end, as `spawnSync` of Node would, but on a thread that serves every call. */
export function runInThread(script: string, args: readonly string[], options: RunOptions, timeout: number): Ending {
  thread ??= startThread();
  const { worker, port, busy } = thread;
  const home = process.cwd();
  const { cwd = home, env = process.env, input = "" } = options;
  // All threads share one working folder.
  process.chdir(cwd);
  port.postMessage({ script, args, env: { ...env }, input: Buffer.from(input) });
  Atomics.store(busy, 0, 1);
  Atomics.notify(busy, 0);
  while (Atomics.wait(busy, 0, 1, timeout) === "ok");
  process.chdir(home);
  const ending = receiveMessageOnPort(port)?.message;
  if (ending) return { status: ending.status, stdout: Buffer.from(ending.stdout), stderr: Buffer.from(ending.stderr) };
  thread = undefined;
  void worker.terminate();
  throw new Error(`${args.join(" ")} did not end`);
}

function startThread(): Thread {
  const { port1, port2 } = new MessageChannel();
  const busy = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL("thread.worker.cjs", import.meta.url), {
    workerData: { port: port2, busy },
    transferList: [port2],
    execArgv: [],
  });
  worker.unref();
  return { worker, port: port1, busy };
}
