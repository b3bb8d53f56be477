export { probeThreads, type ThreadOptions } from "./node/probe-threads.js";
