import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openCoff } from "@profkit/coff-sections";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { instrumentationOf } from "../src/index.js";
import { merge } from "./cases.js";

const PROGRAM = `
volatile int sink;
int twice(int n) { return n > 3 ? 2 * n : 0; }
int start(void) { for (int i = 0; i < 7; i++) sink += twice(i); return 0; }
`;
// What the runtime for Windows puts around the counters.
const MARKERS = `
#pragma section(".lprfc$A", read, write)
#pragma section(".lprfc$Z", read, write)
__declspec(allocate(".lprfc$A")) char first;
__declspec(allocate(".lprfc$Z")) char last;
int __llvm_profile_runtime;
`;
const [RAW_MAGIC, RAW_VERSION, HEADER_WORDS] = [0xff6c_7072_6f66_7281n, 10n, 16];

/** What the runtime writes: the section from after its first marker, in whole words, under a header with no records. */
function profileOf(sectionBytes, flags) {
  const section = Buffer.alloc(sectionBytes + 8);
  for (let at = 8; at + 8 < sectionBytes; at += 8) section.writeBigUInt64LE(BigInt(100 + at / 8), at);
  const counterCount = Math.ceil((sectionBytes - 2) / 8);
  const header = new BigUint64Array(HEADER_WORDS);
  header.set([RAW_MAGIC, RAW_VERSION | flags, 0n, 0n, 0n, BigInt(counterCount)]);
  header[HEADER_WORDS - 1] = 2n;
  return Buffer.concat([Buffer.from(header.buffer), section.subarray(1, 1 + 8 * counterCount)]);
}

describe.skipIf(lacks("clang-22", "lld-link-22", "llvm-profdata-22"))("a Windows program", () => {
  const folder = scratchFolder();

  function build(flags, linkFlags) {
    const options = { cwd: folder };
    writeFileSync(join(folder, "program.c"), PROGRAM);
    writeFileSync(join(folder, "markers.c"), MARKERS);
    const compile = ["--target=x86_64-pc-windows-msvc", "-c"];
    run("clang-22", [...compile, "-fprofile-instr-generate", ...flags, "program.c"], options);
    run("clang-22", [...compile, "markers.c"], options);
    const link = ["/entry:start", "/subsystem:console", "/nodefaultlib", "/out:app.exe", ...linkFlags];
    run("lld-link-22", [...link, "program.o", "markers.o"], options);
    return openCoff(readFileSync(join(folder, "app.exe")));
  }

  function byLlvm(profile) {
    writeFileSync(join(folder, "run.proflite"), profile);
    return run("llvm-profdata-22", ["merge", "--text", "--binary-file=app.exe", "run.proflite"], { cwd: folder });
  }

  test("correlates by its sections as with llvm-profdata", () => {
    const object = build(["-mllvm", "-profile-correlate=binary"], []);
    const profile = profileOf(object.section(".lprfc").byteLength, 0n);
    const { text, codes } = merge([profile], [{ object }]);
    expect(text).toBe(byLlvm(profile));
    expect(text).toMatch(/twice\n.*\n101\n102\n/s);
    expect(codes).toEqual(["unproven-match"]);
    expect(instrumentationOf(object).correlation).toBe("binary");
  });
});
