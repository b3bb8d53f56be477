import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readHeapYaml } from "@profkit/memprof-format";
import { lacks, run, scratchFolder, thrownBy } from "@profkit/testing";
import { HOSTILE, heapYaml, SERVICE } from "@profkit/testing/heap-yaml";
import { describe, expect, test } from "vitest";
import { foldedStackLines, writePprof } from "../src/index.js";

const heapProfile = (contexts) => readHeapYaml(heapYaml(contexts));

describe("folded stacks", () => {
  const folded = (contexts, options = {}) => [...foldedStackLines(heapProfile(contexts), options)].sort();

  test("are outermost first, under each measure", () => {
    expect(folded(SERVICE)).toEqual([
      "main;load;buffer 50",
      "main;load;cache 600",
      `main;serve;${HOSTILE} 100`,
      "main;serve;buffer 250",
    ]);
    expect(folded(SERVICE, { measure: "count" })).toContain("main;load;buffer 8");
    expect(folded(SERVICE, { measure: "cold" })).toEqual(["main;load;cache 600"]);
    expect(folded(SERVICE, { measure: "churn" })).toEqual([`main;serve;${HOSTILE} 80`]);
  });

  test("add up stacks of the same names, exactly", () => {
    const contexts = [
      { stack: ["main", "f"], bytes: 2n ** 63n },
      { stack: ["main", "f*"], bytes: 1 },
    ];
    expect(folded(contexts)).toEqual(["main;f 9223372036854775809"]);
  });

  test("keep a name in one frame of one line", () => {
    const demangle = () => "drop<[u8; 4]>\n\x1b[2J";
    expect(folded([{ stack: ["f"], bytes: 1 }], { demangle })).toEqual(["drop<[u8, 4]>\\u000a\\u001b[2J 1"]);
  });
});

test("pprof refuses a total that its signed values cannot hold", () => {
  const profile = heapProfile([{ stack: ["main"], bytes: 2n ** 63n }]);
  expect(thrownBy(() => writePprof(profile))).toMatchObject({ name: "FormatError", code: "limit" });
});

describe.skipIf(lacks("go"))("go tool pprof", () => {
  function pprof(bytes, ...args) {
    const folder = scratchFolder();
    writeFileSync(join(folder, "heap.pb.gz"), bytes);
    return run("go", ["tool", "pprof", ...args, "heap.pb.gz"], {
      cwd: folder,
      env: { ...process.env, PPROF_TMPDIR: folder },
    });
  }

  function top(bytes, ...args) {
    const rows = pprof(bytes, "-top", ...args).matchAll(/^ *(\d+)B? +\S+% +\S+% +(\d+)B? +\S+% +(.*)$/gm);
    return Object.fromEntries(Array.from(rows, ([, flat, cumulative, name]) => [name, `${flat}/${cumulative}`]));
  }

  const service = writePprof(heapProfile(SERVICE), {
    demangle: (name) => name.replace("load", "app::load(int)").replace(HOSTILE, "std::vector<int>::grow()"),
  });

  test("reads the bytes, the names and the inlining", () => {
    expect(top(service)).toEqual({
      "cache (inline)": "600/600",
      buffer: "300/300",
      "std::vector<int>::grow()": "100/100",
      "app::load(int)": "0/650",
      main: "0/1000",
      serve: "0/350",
    });
  });

  test("chooses by sample type and by verdict", () => {
    expect(top(service, "-sample_index=alloc_objects").main).toBe("0/100");
    expect(top(service, "-sample_index=cold_space").main).toBe("0/600");
    expect(top(service, "-tagfocus=verdict=notcold").main).toBe("0/400");
  });

  test("gets exact values, the chosen default, and no type that the profile lacks", () => {
    const raw = pprof(
      writePprof(heapProfile([{ stack: ["main"], bytes: 2n ** 53n + 1n }]), { measure: "count" }),
      "-raw",
    );
    expect(raw).toContain("alloc_objects/count[dflt] alloc_space/bytes churn_objects/count cold_space/bytes\n");
    expect(raw).toContain("9007199254740993");
  });
});
