// The launcher inside the single executable, where the files of dist/ are assets.
import { basename } from "node:path";
import { getAsset } from "node:sea";
import type { WorkerOptions } from "node:worker_threads";
import { start } from "./program.js";

const readAsset = (path: string): Buffer => Buffer.from(getAsset(basename(path)));

const threads = process.getBuiltinModule("node:worker_threads");
threads.Worker = class extends threads.Worker {
  constructor(path: string | URL, options?: WorkerOptions) {
    super(readAsset(`${path}`).toString(), { ...options, eval: true });
  }
};

void start(process.argv0, "", readAsset, require);
