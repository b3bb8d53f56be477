#!/usr/bin/env node
// usage: build-kernels [--all]    (the current package's kernels, or every package's)
import { buildAllKernels, buildKernels } from "./build.mjs";

await (process.argv.includes("--all") ? buildAllKernels() : buildKernels(process.cwd()));
