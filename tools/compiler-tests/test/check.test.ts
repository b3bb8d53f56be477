// Each figure is checked against what the real compiler says when it uses the profile.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, run } from "@profkit/testing";
import { attempt, profkit } from "@profkit/testing/cli";
import { folderWith } from "@profkit/testing/merge-inputs";
import { describe, expect, test } from "vitest";

const PROGRAM = `#include <stdio.h>
static int twice(int x) { if (x & 1) return 2 * x; return x + x + 1; }
static int thrice(int x) { if (x & 2) return 3 * x; return x; }
int (*volatile rules[2])(int) = {twice, thrice};
__attribute__((noinline)) int clamp(int x) { if (x > 500) return printf(""); return x; }
__attribute__((noinline)) int legacy(int x) { return x % 7; }
int main(void) {
  long sum = 0;
  for (int i = 0; i < 1000; i++) sum += clamp(rules[i % 9 == 0](i)) + legacy(i);
  printf("%ld\\n", sum);
}
`;
const EDITED = PROGRAM.replace("if (x > 500)", 'while (x > 900) x -= printf("-") + 400; if (x > 500)').replaceAll(
  "legacy",
  "modern",
);

function project(files) {
  const cwd = folderWith(files);
  const shell = (line) => run("sh", ["-c", line], { cwd });
  return {
    cwd,
    shell,
    /** Builds and runs a program, and merges its profile into NAME.profdata. */
    train(name, build) {
      shell(`${build} -o ${name} && LLVM_PROFILE_FILE=${name}.profraw ./${name}`);
      profkit(["merge", `${name}.profraw`, "-o", `${name}.profdata`], { cwd });
    },
    warnings: (line) => spawnSync("sh", ["-c", line], { cwd, encoding: "utf8" }).stderr,
    fit: (...args) => JSON.parse(profkit(["check", ...args, "--json"], { cwd }).stdout),
    status: (...args) => attempt(["check", ...args], { cwd }).status,
  };
}

const statuses = ({ stale }) => stale.map(({ name, status }) => `${name} ${status}`).sort();
const MISSING = "-mllvm -pgo-warn-missing-function";
const unprofiled = (warnings) => warnings.match(/(?<=no profile data available for function )\S+/g)?.sort() ?? [];

describe.skipIf(lacks("clang-22"))("an edited program", () => {
  test("IR: what changed and its counts are those of clang's warnings, and the gate closes on them", () => {
    const { cwd, shell, train, warnings, fit, status } = project({ "a.c": PROGRAM });
    train("old", "clang-22 -O2 -fprofile-generate a.c");
    expect(fit("old.profdata", "--binary=old")).toMatchObject({ staleWeight: "0", stale: [], added: [] });
    writeFileSync(join(cwd, "a.c"), EDITED);
    train("new", "clang-22 -O2 -fprofile-generate a.c");
    const said = warnings(`clang-22 -O2 -fprofile-use=old.profdata ${MISSING} -c a.c`);
    const [, name, discarded] = /hash mismatch\) (\w+) Hash = \d+ up to (\d+) count discarded/.exec(said);
    const found = fit("old.profdata", "--binary=new");
    expect(found.stale).toContainEqual(expect.objectContaining({ name, status: "changed", weight: discarded }));
    expect([statuses(found), said.match(/hash mismatch/g).length]).toEqual([["clamp changed", "legacy gone"], 1]);
    expect(found.added.map((each) => each.name)).toEqual(unprofiled(said));
    const share = (100 * (Number(discarded) + 1000)) / found.totalWeight;
    const gate = (percent) => status("old.profdata", "--binary=new", `--max-stale=${percent.toFixed(2)}%`);
    expect([gate(share + 0.01), gate(share - 0.01)]).toEqual([0, 1]);

    shell("clang-22 -O2 -fprofile-generate -g -mllvm -profile-correlate=debug-info -mllvm -disable-vp a.c -o by-dwarf");
    shell("clang-22 -O2 -fprofile-generate -c a.c && strip new");
    for (const build of ["new.profraw", "new", "by-dwarf", "a.o"])
      expect(fit("old.profdata", "--binary", build)).toEqual(found);
    const markdown = attempt(["check", "old.profdata", "--binary=new", "--max-stale=1", "--format=markdown"], { cwd });
    expect(markdown.stdout).toMatch(/\*\*Failed:\*\*.*\| `clamp` \|/s);
  });

  test("front end: as many changed as clang says; other instrumentation is named, and none is refused", () => {
    const { cwd, shell, train, warnings, fit } = project({ "a.c": PROGRAM });
    train("old", "clang-22 -fprofile-instr-generate a.c");
    writeFileSync(join(cwd, "a.c"), EDITED);
    shell(
      "clang-22 -fprofile-instr-generate a.c -o new && clang-22 -fprofile-generate a.c -o ir && clang-22 a.c -o plain",
    );
    expect(warnings("clang-22 -fprofile-instr-use=old.profdata -c a.c")).toContain("1 has mismatched data");
    expect(statuses(fit("old.profdata", "--binary=new"))).toEqual(["clamp changed", "legacy gone"]);
    expect(fit("old.profdata", "--binary=ir").causes[0]).toMatchObject({
      code: "flags",
      message: /-fprofile-generate/,
    });
    expect(attempt(["check", "old.profdata", "--binary=plain"], { cwd }).stderr).toContain("plain: not instrumented");
  });

  test("a folder is checked with no warning about a version that nothing writes", () => {
    const { cwd, shell } = project({ "a.c": `int main(int n, char **v) {${" if (n > 9) n--;".repeat(9)} return 0; }` });
    shell("clang-22 -fprofile-instr-generate a.c -o a && LLVM_PROFILE_FILE=runs/a ./a");
    expect(profkit(["merge", "runs", "-o", "sum"], { cwd }).stderr).toContain("version 13");
    expect(profkit(["check", "runs", "--binary=a"], { cwd }).stderr).toBe("");
  });

  test("another source path is named, and --match gives clang the statics and their call targets back", () => {
    const { cwd, shell, train, warnings, fit } = project({ "old/a.c": PROGRAM, "src/a.c": PROGRAM });
    train("first", "clang-22 -O2 -fprofile-generate old/a.c");
    shell("clang-22 -O2 -fprofile-generate src/a.c -o second");
    const use = (profile) =>
      warnings(`clang-22 -O2 -fprofile-use=${profile} ${MISSING} -Rpass=pgo-icall-prom -c src/a.c`);
    expect(unprofiled(use("first.profdata"))).toEqual(["thrice", "twice"]);
    const found = fit("first.profdata", "--binary=second");
    expect([statuses(found), found.causes[0].code]).toEqual([
      ["old/a.c;thrice renamed", "old/a.c;twice renamed"],
      "source-path",
    ]);
    profkit(["merge", "first.profdata", "--match=second", "-o", "matched"], { cwd });
    expect([unprofiled(use("matched")), use("matched")]).toEqual([
      [],
      expect.stringContaining("indirect call to twice"),
    ]);
    expect(fit("matched", "--binary=second").staleWeight).toBe("0");
  });

  test.skipIf(lacks("clang-16"))("--llvm gives an older clang its statics, and a newer one needs no help", () => {
    const { cwd, train, warnings, fit } = project({ "a.c": PROGRAM });
    for (const release of [16, 22]) train(`by${release}`, `clang-${release} -O2 -fprofile-generate a.c`);
    const use = (release, profile) =>
      warnings(`clang-${release} -O2 -fprofile-use=${profile} ${MISSING} -Rpass=pgo-icall-prom -c a.c`);
    expect(fit("by22.profdata", "--binary=by16").causes.map(({ code }) => code)).toEqual(["release", "release"]);
    profkit(["merge", "by22.profdata", "--llvm=16", "-o", "for16"], { cwd });
    expect([unprofiled(use(16, "for16")), use(16, "for16")]).toEqual([
      [],
      expect.stringContaining("indirect call to twice"),
    ]);
    expect([unprofiled(use(22, "by16.profdata")), fit("by16.profdata", "--binary=by22").staleWeight]).toEqual([
      [],
      "0",
    ]);
    const changes = JSON.parse(profkit(["diff", "by16.profdata", "by22.profdata", "--json"], { cwd }).stdout);
    expect(changes).toMatchObject({ similarity: 1, renamed: { paired: 2 } });
  });

  test("C's statics are carried over to a build with unique names, which mangles them", () => {
    const { cwd, shell, train, warnings } = project({ "a.c": PROGRAM });
    const clang = "clang-22 -O2 -funique-internal-linkage-names a.c";
    train("old", "clang-22 -O2 -fprofile-generate a.c");
    shell(`${clang} -fprofile-generate -o new`);
    profkit(["merge", "old.profdata", "--match=new", "-o", "matched"], { cwd });
    const lost = (profile) => unprofiled(warnings(`${clang} -fprofile-use=${profile} ${MISSING} -c`)).length;
    expect([lost("old.profdata"), lost("matched")]).toEqual([2, 0]);
  });

  test("a build for the other run of context-sensitive PGO is refused, as is a binary in the profile's place", () => {
    const { cwd, train, fit } = project({ "a.c": PROGRAM });
    train("first", "clang-22 -O2 -fprofile-generate a.c");
    train("second", "clang-22 -O2 -fprofile-use=first.profdata -fcs-profile-generate a.c");
    const error = (profile, binary) => attempt(["check", profile, "--binary", binary], { cwd }).stderr;
    expect(error("first.profdata", "second")).toContain("Give a build with -fprofile-generate.");
    expect(error("second.profdata", "first")).toContain("Give a build with -fcs-profile-generate.");
    expect(fit("second.profdata", "--binary=second").staleWeight).toBe("0");
    expect(error("first", "first.profdata")).toContain("first: this is an executable or object file, not a profile");
  });

  test("a profile of lines loses the samples of lines that have no code now", () => {
    const source =
      "int work(int x) {\n  x *= 3;\n  return x + 1;\n}\nint main(int n) {\n  return work(n);\n}\n".replace(
        "int n)",
        "int n, char **v)",
      );
    const profile = "work:100:1\n 1: 70\n 2: 30\nlegacy:20:1\n 1: 20\n";
    const { shell, fit } = project({ "a.c": source, "b.c": source.replace("  x *= 3;", "\n  x *= 3;"), profile });
    shell("clang-22 -g a.c -o a && clang-22 -g b.c -o b");
    expect(fit("profile", "--binary=a")).toMatchObject({ staleWeight: "20", totalWeight: "120", added: null });
    expect(fit("profile", "--binary=b").stale).toMatchObject([
      { name: "work", status: "changed", weight: "70" },
      { name: "legacy" },
    ]);
  });

  test("a heap profile loses the bytes of the call that moved, as clang loses its hint", () => {
    const source = `char *volatile kept;
__attribute__((noinline)) void large() {
  kept = new char[9000];
}
__attribute__((noinline)) void small() {
  kept = new char[1000];
}
int main() { large(); small(); }
`;
    const { cwd, shell, fit, status } = project({
      "a.cc": source,
      "b.cc": `\n\n${source.replace("  kept = new char[9", "\n  kept = new char[9")}`,
    });
    const flags = "-O1 -gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -fno-optimize-sibling-calls";
    shell(
      `clang++-22 ${flags} -fmemory-profile -Wl,--build-id a.cc -o old && MEMPROF_OPTIONS=log_path=raw ./old && mv raw.* raw`,
    );
    profkit(["merge", "raw", "--profiled-binary=old", "-o", "heap"], { cwd });
    const hints = (name) =>
      shell(
        `clang++-22 ${flags} ${name}.cc -o ${name} && clang++-22 ${flags} -fmemory-profile-use=heap -S -emit-llvm ${name}.cc -o -`,
      ).match(/@_Znam\(i64 noundef \d+\) #\d+/g);
    const hinted = (name) => new Set(hints(name).map((call) => call.split("#")[1])).size;
    expect([hinted("a"), hinted("b")]).toEqual([1, 2]);
    expect(fit("heap", "--binary=a").staleWeight).toBe("0");
    expect(fit("heap", "--binary=b").stale).toMatchObject([
      { demangled: "large()", status: "changed", weight: "9000" },
    ]);
    expect([status("heap", "--binary=b", "--max-stale=90%"), status("heap", "--binary=b", "--max-stale=89%")]).toEqual([
      0, 1,
    ]);
  });
});

test.skipIf(lacks("rustc"))(
  "a new crate hash is named and seen through, and --match gives rustc its functions back",
  () => {
    const { cwd, train, warnings, fit } = project({
      "m.rs": `#[inline(never)] fn step(x: u64) -> u64 { if x % 5 == 0 { x / 2 } else { x * 7 } }
fn main() { println!("{}", (0..std::hint::black_box(1000u64)).map(step).sum::<u64>()); }`,
    });
    for (const version of ["v1", "v2"]) train(version, `rustc -O -Cprofile-generate -Cmetadata=${version} m.rs`);
    const use = (profile) =>
      unprofiled(
        warnings(
          `rustc -O -Cprofile-use=${profile} -Cmetadata=v2 -Cllvm-args=-pgo-warn-missing-function --emit=obj m.rs`,
        ),
      );
    const found = fit("v1.profdata", "--binary=v2");
    expect([found.causes[0].code, found.stale.length]).toEqual(["crate-hash", use("v1.profdata").length]);
    expect(profkit(["diff", "v1.profdata", "v2.profdata"], { cwd }).stdout).toMatch(
      /Similarity: 100.0%.*Paired under new names/s,
    );
    profkit(["merge", "v1.profdata", "--match=v2", "-o", "matched"], { cwd });
    expect(use("matched")).toEqual([]);
  },
);
