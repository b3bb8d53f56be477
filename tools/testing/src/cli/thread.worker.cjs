// Plays a process for one script after another. A thread has its own `fs` and `process`, so the tests' stay as they are.
const fs = require("node:fs");
const vm = require("node:vm");
const { receiveMessageOnPort, workerData } = require("node:worker_threads");

const { port, busy } = workerData;
const real = { ...fs };
const opened = new Set();
const scripts = new Map();
let input;
let outputs;

fs.readSync = (descriptor, target, ...rest) => {
  if (descriptor !== 0) return real.readSync(descriptor, target, ...rest);
  const [offset, length] = rest;
  const taken = input.subarray(0, length);
  target.set(taken, offset);
  input = input.subarray(taken.length);
  return taken.length;
};
fs.writeSync = (descriptor, data, ...rest) => {
  if (!outputs.has(descriptor)) return real.writeSync(descriptor, data, ...rest);
  outputs.get(descriptor).push(Buffer.from(data));
  return Buffer.byteLength(data);
};
fs.openSync = (...args) => {
  const descriptor = real.openSync(...args);
  opened.add(descriptor);
  return descriptor;
};
fs.closeSync = (descriptor) => {
  opened.delete(descriptor);
  real.closeSync(descriptor);
};
vm.Script = new Proxy(vm.Script, {
  construct(Script, [source, options]) {
    if (!scripts.has(options.filename)) scripts.set(options.filename, new Script(source, options));
    return scripts.get(options.filename);
  },
});
process.stdout.write = (data) => fs.writeSync(1, data) >= 0;
process.stderr.write = (data) => fs.writeSync(2, data) >= 0;
// The CLI calls this only as its last step.
process.exit = (status) => {
  process.exitCode = status;
};
process.on("uncaughtException", (error) => {
  console.error(error);
  process.exitCode = 1;
});

function runNext() {
  while (Atomics.wait(busy, 0, 0) === "ok");
  const { script, args, env, input: given } = receiveMessageOnPort(port).message;
  input = given;
  outputs = new Map([1, 2].map((descriptor) => [descriptor, []]));
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.argv = [process.execPath, script, ...args];
  process.exitCode = 0;
  // The launcher then evaluates its bundle anew, so no state is left from the last run.
  delete require.cache[script];
  require(script);
}

// Like a process, a script has ended when nothing is left to do.
process.on("beforeExit", () => {
  for (const descriptor of opened) fs.closeSync(descriptor);
  const [stdout, stderr] = Array.from(outputs.values(), (pieces) => Buffer.concat(pieces));
  port.postMessage({ status: process.exitCode, stdout, stderr });
  Atomics.store(busy, 0, 0);
  Atomics.notify(busy, 0);
  setImmediate(runNext);
});
setImmediate(runNext);
