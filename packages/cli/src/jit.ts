const V8_OF_NODE_20 = "11.";

/**
 * For work of about a second that runs through many functions. Node 20 has no quick optimizing compiler, and with
 * inlining most optimized code comes too late. Its young generation also grows so slowly that a profile is
 * copied again and again. Other versions are left alone: V8's flags may change.
 */
export function optimizeSooner(): void {
  if (!process.versions.v8.startsWith(V8_OF_NODE_20)) return;
  process
    .getBuiltinModule("node:v8")
    .setFlagsFromString("--always-sparkplug --no-turbo-inlining --no-turbo-loop-peeling --semi-space-growth-factor=32");
}
