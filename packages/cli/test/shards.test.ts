import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { attempt, profkit } from "@profkit/testing/cli";
import { asText, folderWith, refusal } from "@profkit/testing/merge-inputs";
import { beforeAll, expect, test } from "vitest";

const RUN = "main\n1\n1\n1\n";
const made = folderWith({
  "1/a": RUN,
  "1/b": RUN,
  "1/c": RUN,
  "2/a": RUN,
  "2/empty": "",
  "3/a": RUN,
  "3/b": RUN,
  "3/c": RUN,
});

// As CI systems lay them out: equal names, each in a folder of its own. Shards 1 and 3 have equal bytes too.
beforeAll(() => {
  for (const shard of ["1", "2", "3"]) {
    const cwd = join(made, "parts", `part-${shard}`);
    mkdirSync(cwd, { recursive: true });
    profkit(["merge", join(made, shard), "-o", "app.profdata", "--report", "report.json"], { cwd });
  }
});

function parts(files = {}) {
  const cwd = folderWith(files);
  cpSync(join(made, "parts"), join(cwd, "parts"), { recursive: true });
  return cwd;
}

test("the runs of all shards are counted, and a combined report can be combined again", () => {
  const cwd = parts({ extra: RUN });
  const gates = ["--expect-shards=3", "--expect-runs=8"];
  profkit(["merge", "parts", "extra", ...gates, "-o", "all", "--report=all.json", "--shard=linux"], { cwd });
  expect(JSON.parse(readFileSync(join(cwd, "all.json"), "utf8"))).toMatchObject({
    counts: { merged: 4 },
    runs: 8,
    skippedRuns: 1,
    shards: [3, 1, 3].map((runs, index) => ({ runs, profile: `parts/part-${index + 1}/app.profdata` })),
  });
  expect(asText(["all", "all.json", "--expect-runs=8"], { cwd })).toMatch(/Values:\n8\n/);
  expect(refusal(["all", "all.json", "--expect-shards=linux,mac"], { cwd })).toContain("shard mac is missing");
});

test("shards beside their own total are said to count twice", () => {
  const cwd = parts();
  profkit(["merge", "parts", "-o", "parts/all", "--report=parts/all.json"], { cwd });
  const twice = "shard parts/part-2/report.json counts twice: the total that parts/all.json describes";
  expect(profkit(["merge", "parts", "-o", "again"], { cwd }).stderr).toContain(twice);
  expect(refusal(["parts", "--expect-runs=14"], { cwd })).toContain(twice);
});

test("too few runs, or too many skipped, fail though every shard came", () => {
  const cwd = parts();
  expect(refusal(["parts", "--expect-inputs=3", "--expect-runs=8"], { cwd })).toContain(
    "expected 8 runs, but got 7: parts/part-2/report.json has 1, ",
  );
  expect(refusal(["parts", "--max-skipped=10%"], { cwd })).toContain("1 of 8 runs had to be skipped");
});

test("a missing shard is named, also in Markdown", () => {
  const cwd = parts();
  rmSync(join(cwd, "parts/part-2"), { recursive: true });
  const missing = "shard parts/part-2/report.json is missing";
  expect(refusal(["parts", "--expect-shards=3", "--markdown=summary"], { cwd })).toContain(missing);
  expect(readFileSync(join(cwd, "summary"), "utf8")).toMatch(/failed\n\n.*is missing.*\| 3 \| 0 \| merged \|/s);
});

test("a report does not vouch for another profile, nor a failed shard's for any", () => {
  const cwd = parts();
  cpSync(join(cwd, "parts/part-2/app.profdata"), join(cwd, "parts/part-3/app.profdata"));
  expect(refusal(["parts", "--expect-shards=3"], { cwd })).toMatch(
    /part-3\/report.json, but the profile .* was not merged/,
  );
  attempt(["merge", "absent", "--report=parts/4.json", "--shard=4", "-o", "parts/4"], { cwd });
  expect(refusal(["parts", "--expect-runs=1"], { cwd })).toContain("shard 4 failed: absent: no such file");
  expect(profkit(["merge", "parts", "--text"], { cwd }).stderr).toContain("warning: shard 4 failed");
});

test("a report of the first release, as an editor saves it, is paired by its output's name", () => {
  const counts = { merged: 40, empty: 0, damaged: 0, refused: 0 };
  const report = { output: "out\\part-0.profdata", succeeded: true, counts, warnings: [], inputs: [] };
  const text = `\ufeff${JSON.stringify(report, null, 2).replaceAll("\n", "\r\n")}`;
  const cwd = folderWith({ "part-0.profdata": RUN, "old.json": text });
  expect(asText([".", "--expect-runs=40"], { cwd })).toContain("main");
  expect(refusal([".", "--expect-shards=3"], { cwd })).toContain("shards part-1, part-2 are missing");
});
