import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Every package's `test` script points here. Sibling packages resolve to their source, so a test needs no build.
export default defineConfig({
  ssr: { resolve: { conditions: ["profkit-source", "node"] } },
  test: {
    globalSetup: `${import.meta.dirname}/tools/kernels/src/vitest-setup.mjs`,
    include: ["test/**/*.test.ts"],
    // Many tests wait for a process. By default two cores would get one worker.
    maxWorkers: availableParallelism() + 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
