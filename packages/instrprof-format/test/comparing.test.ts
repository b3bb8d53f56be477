import { diffTallies, Tally } from "@profkit/llvm-support";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diffInGroups, diffProfiles, functionsOf, readProfile, unsharedRows } from "../src/index.js";
import { text } from "./profiles.js";

const SEEDED = { seed: 14, numRuns: 200 };

const profileOf = (records) =>
  readProfile(
    text(
      [":ir", ...records.map(({ name, hash, counts }) => [name, hash, counts.length, ...counts].join(" "))].join(" "),
    ),
  );

// Few names and hashes, so that records meet, repeat and share a name. Counts reach past what a double holds.
const count = fc.oneof(fc.bigInt(0n, 3n), fc.bigInt(2n ** 58n, 2n ** 58n + 3n));
const record = fc
  .tuple(fc.constantFrom(..."abcdefgh"), fc.constantFrom(1, 2, 2 ** 32 + 1), fc.tuple(count, count))
  .map(([name, hash, counts]) => ({ name, hash, counts }));
const profile = fc.array(record, { minLength: 1, maxLength: 12 }).map(profileOf);

function tallyOf(source) {
  const tally = new Tally();
  for (const { name, hash, counters } of functionsOf(source)) tally.add(name, name, hash, counters.entries());
  return tally;
}

test("a diff is what whole numbers and maps give", () => {
  fc.assert(
    fc.property(profile, profile, (older, newer) => {
      const { changes, similarity, ...totals } = diffTallies(tallyOf(older), tallyOf(newer));
      const found = diffProfiles(older, newer);
      const bySubject = (list) => list.toSorted((a, b) => a.subject.localeCompare(b.subject));
      expect(found).toMatchObject(totals);
      expect(found.similarity).toBeCloseTo(similarity, 12);
      expect(bySubject(found.changes)).toEqual(bySubject(changes));
      for (const { status, count } of diffInGroups(older, newer).groups) {
        expect(count).toBe(changes.filter((change) => change.status === status).length);
      }
    }),
    SEEDED,
  );
});

test("unshared rows are the first of each name that the other side lacks", () => {
  const namesOf = (source) => [...functionsOf(source)].map(({ name }) => name);
  const only = (ours, theirs) => [...new Set(ours)].filter((n) => !theirs.includes(n)).map((n) => ours.indexOf(n));
  fc.assert(
    fc.property(profile, profile, (older, newer) => {
      const [before, after] = [namesOf(older), namesOf(newer)];
      const rows = unsharedRows(older.functions.layout, newer.functions.layout);
      expect(rows).toEqual([only(before, after), only(after, before)]);
    }),
    SEEDED,
  );
});

test("the top of a group is the start of all of it, however the stakes are ordered and tied", () => {
  const withCounts = (countOf) =>
    profileOf(Array.from({ length: 6000 }, (_, row) => ({ name: `f${row}`, hash: 1, counts: [countOf(row)] })));
  const older = withCounts(() => 1);
  for (const countOf of [(row) => row, (row) => 6000 - row, (row) => (row * 7919) % 50]) {
    const { groups } = diffInGroups(older, withCounts(countOf));
    expect(groups.map(({ status }) => status).sort()).toEqual(["colder", "hotter"]);
    for (const group of groups) {
      const all = group.first(group.count);
      for (const top of [0, 1, 10, 1024, 1500]) expect(group.first(top)).toEqual(all.slice(0, top));
    }
  }
});

test("equal sums past 2^53 tie, in whatever order their counts come", () => {
  const large = 2n ** 53n;
  const withCounts = (a, b, c) =>
    profileOf(Object.entries({ a, b, c }).map(([name, counts]) => ({ name, hash: 1, counts })));
  const older = withCounts([0, 0, 0], [0, 0, 0], [1]);
  const newer = withCounts([large, 1, 1], [1, 1, large], [0]);
  expect(diffProfiles(older, newer).changes.map(({ subject }) => subject)).toEqual(["c", "a", "b"]);
});

test("totals stay exact over more large counts than a double can add", () => {
  const counts = Array(2 ** 21 + 5).fill(2 ** 32 - 1);
  const large = readProfile(text(`:ir f 1 ${counts.length} ${counts.join(" ")}`));
  expect(diffProfiles(large, large)).toMatchObject({
    oldTotal: BigInt(counts.length) * (2n ** 32n - 1n),
    similarity: 1,
  });
});
