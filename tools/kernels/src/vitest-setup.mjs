export { buildAllKernels as setup } from "./build.mjs";
