import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, PROPERTY_RUNS, run, scratchFolder, thrownBy } from "@profkit/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  countThresholds,
  flattenSamples,
  maskDiscriminators,
  nestContexts,
  summarizeSamples,
  trimColdContexts,
} from "../src/index.js";
import { asText, parse, textOf } from "./fixtures.js";

test("a context becomes an inlinee in place of its call, or its function's own entry if the caller has none", () => {
  const text = "[a]:10:1\n 1: 6\n 2: 4 b:4\n[a:2 @ b]:8:4\n 1: 8\n[x:1 @ b]:3:1\n 1: 3\n";
  const profile = parse(text);
  expect(asText(nestContexts(profile))).toBe("a:14:1\n 1: 6\n 2: b:8\n  1: 8\nb:3:1\n 1: 3\n");
  expect(asText(profile)).toBe(text);
});

test("nesting keeps two callees apart whose sites and names have one hash", () => {
  const profile = parse("[100]:5:1\n 1: 5\n[100:1 @ 34]:10:1\n 1: 10\n[100:2 @ 1]:7:1\n 1: 7\n");
  expect(asText(nestContexts(profile))).toBe("100:22:1\n 1: 5\n 1: 34:10\n  1: 10\n 2: 1:7\n  1: 7\n");
});

test("flattening counts an inlinee that was copied into its function's entry once", () => {
  const contexts = parse("[a]:4:1\n 2: 4 b:4\n[a:2 @ b]:8:4\n 1: 4\n 2: 4\n");
  const flat = flattenSamples(nestContexts(contexts, { duplicateIntoBase: true }));
  expect(summarizeSamples(flat).totalCount).toBe(12n);
});

test("flattening reports a function with two checksums", () => {
  const warnings = [];
  const profile = parse("[a:1 @ f]:2:0\n 1: 2\n !CFGChecksum: 7\n[b:1 @ f]:1:0\n 1: 1\n !CFGChecksum: 8\n");
  expect(flattenSamples(profile, { onWarning: (warning) => warnings.push(warning) }).functions[0].total).toBe(2n);
  expect(warnings).toMatchObject([{ code: "checksum-mismatch", functionName: "f" }]);
});

test("baseOnly spares cold contexts that have callers", () => {
  const profile = parse("[a]:9:0\n[a:1 @ f]:2:0\n[f]:1:0\n");
  expect(asText(trimColdContexts(profile, { threshold: 5n, trim: true, baseOnly: true }))).toBe(
    "[a]:9:0\n[a:1 @ f]:2:0\n",
  );
});

test("a context nests up to the limit, and no deeper", () => {
  const chain = (length) => parse(Array.from({ length }, (_, depth) => `[${"f:1 @ ".repeat(depth)}f]:1:0\n`).join(""));
  expect(parse(asText(nestContexts(chain(1001)))).functions[0].total).toBe(1001n);
  expect(thrownBy(() => nestContexts(chain(1002)))).toMatchObject({ code: "limit" });
});

describe.skipIf(lacks("llvm-profdata-22"))("beside llvm-profdata", () => {
  const file = join(scratchFolder(), "profile");
  function llvm(text, flags) {
    writeFileSync(file, text);
    return run("llvm-profdata-22", ["merge", "--sample", "--text", ...flags.split(" "), file, "-o", "-"]);
  }

  const name = fc.constantFrom("a", "b", "c");
  const location = fc.constantFrom("1", "2", "2.1", "2.257");
  const line = fc
    .tuple(location, fc.nat(9), name, fc.nat(9))
    .map(([at, count, target, calls]) => ` ${at}: ${count} ${target}:${calls}\n`);
  const context = fc
    .tuple(fc.array(fc.tuple(name, location), { maxLength: 2 }), name)
    .map(([callers, leaf]) => `[${callers.map((frame) => `${frame.join(":")} @ `).join("")}${leaf}]`);
  const entry = fc.tuple(context, fc.nat(30), fc.nat(3), fc.array(line, { maxLength: 3 }), fc.nat(1));
  const generated = fc
    .sample(fc.uniqueArray(entry, { minLength: 40, maxLength: 60, selector: ([title]) => title }), {
      ...PROPERTY_RUNS,
      numRuns: 2,
    })
    .map((entries) =>
      entries
        .map(
          ([title, total, head, lines, bits]) => `${title}:${total}:${head}\n${lines.join("")} !Attributes: ${bits}\n`,
        )
        .join(""),
    );
  const cold = (options, thresholds) => (profile) =>
    trimColdContexts(profile, { ...options, threshold: countThresholds(profile, thresholds).cold });

  test.each([
    ["--convert-sample-profile-layout=nest", nestContexts],
    [
      "--convert-sample-profile-layout=nest --generate-merged-base-profiles",
      (profile) => nestContexts(profile, { duplicateIntoBase: true }),
    ],
    ["--convert-sample-profile-layout=flat", flattenSamples],
    ["--sample-merge-cold-context --profile-summary-cutoff-cold=550000", cold({ merge: true }, { coldShare: 550_000 })],
    ["--sample-trim-cold-context --profile-summary-cold-count=20", cold({ trim: true }, { coldCount: 20n })],
    [
      "--sample-merge-cold-context --sample-trim-cold-context --sample-frame-depth-for-cold-context=2 --profile-summary-cold-count=20",
      cold({ merge: true, trim: true, depth: 2 }, { coldCount: 20n }),
    ],
    [
      "--profile-isfs --fs-discriminator-pass=Base",
      (profile) => maskDiscriminators({ ...profile, fsDiscriminators: true }, 0),
    ],
  ])("%s", (flags, transform) => {
    for (const text of [textOf("contexts.proftext"), ...generated])
      expect(asText(transform(parse(text)))).toBe(llvm(text, flags));
  });

  test("inlinees become calls", () => {
    const nested = generated.map((text) => asText(nestContexts(parse(text.replace(/ !Attributes.*\n/g, "")))));
    for (const text of [textOf("flat.proftext"), ...nested]) {
      expect(asText(flattenSamples(parse(text)))).toBe(llvm(text, "--convert-sample-profile-layout=flat"));
    }
  });
});
