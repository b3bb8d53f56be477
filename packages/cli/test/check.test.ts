import { join } from "node:path";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { folderWith } from "@profkit/testing/merge-inputs";
import { describe, expect, test } from "vitest";

const statuses = ({ stale }) => stale.map(({ name, status }) => `${name} ${status}`).sort();

describe("a profile of probes", () => {
  const samples = (name) => fixture("sample-profile", name);
  const fit = (profile, binary) =>
    JSON.parse(profkit(["check", profile, "--binary", samples(binary), "--json"]).stdout);

  test.each(["tally", "tally-edited", "tally-moved", "tally-llvm16"])("fits %s as probes stale says", (binary) => {
    const theirs = JSON.parse(attempt(["probes", "stale", samples(binary), samples("flat.proftext"), "--json"]).stdout);
    const ours = fit(samples("flat.proftext"), binary);
    expect([ours.staleWeight, ours.totalWeight, statuses(ours)]).toEqual([
      theirs.staleWeight,
      theirs.totalWeight,
      statuses(theirs),
    ]);
  });

  test("is carried over to a build from another path", () => {
    const output = join(folderWith(), "moved");
    expect(fit(samples("flat.proftext"), "tally-moved").causes).toMatchObject([{ code: "source-path" }]);
    profkit(["merge", "--sample", samples("flat.proftext"), "--match", samples("tally-moved"), "-o", output]);
    expect(fit(output, "tally-moved").staleWeight).toBe("0");
  });
});
