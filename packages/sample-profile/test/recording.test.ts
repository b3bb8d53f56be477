import { openElf } from "@profkit/elf-sections";
import { toByteSource, toHex } from "@profkit/primitives";
import { expectOnlyFormatErrors, thrownBy } from "@profkit/testing";
import { perfDataOfScript } from "@profkit/testing/perf-data";
import { describe, expect, test } from "vitest";
import {
  contextText,
  openProfiledBinary,
  RecordingReader,
  readUnsymbolizedProfile,
  refineProfile,
} from "../src/index.js";
import { chooseEvents, eventWarnings, noUsableEvent } from "../src/recording/events.js";
import { asText, binaryOf, bytesOf, parse, record, symbolOf, textOf } from "./fixtures.js";

const PLAIN = { preInliner: false, mergeColdContexts: false, nest: false };
const BIAS = 0x5555_0000_0000;
const RELAY = textOf("relay.perfscript");
const contextsOf = ({ profiles }) => profiles[0].profile.functions.map(contextText);
const withoutLines = (context) => context.replace(/:[\d.]+/g, "");

/** A script with some samples at the start of each function, in a process that has the binary at `BIAS`. */
function scriptOfAddresses(name, counts) {
  const { address, fileOffset, fileSize } = openElf(bytesOf(name)).segments.find(({ executable }) => executable);
  const [start, length, offset] = [BIAS + Number(address), fileSize + 0x1000, fileOffset].map((n) => n.toString(16));
  const samples = Object.entries(counts).map(([symbol, count]) =>
    `${(BIAS + symbolOf(name, symbol).address).toString(16).padStart(17)}\n`.repeat(count),
  );
  return `PERF_RECORD_MMAP2 77/77: [0x${start}(0x${length}) @ 0x${offset} 00:00 0 0]: r-xp /${name}\n${samples.join("")}`;
}

function fileOffsetOfMain() {
  const { address, fileOffset } = openElf(bytesOf("relay")).segments.find(({ executable }) => executable);
  return (symbolOf("relay", "main").address - Number(address) + fileOffset).toString(16);
}

describe.each(["relay", "relay-fs", "relay-probes"])("%s", (name) => {
  const script = bytesOf(`${name}.perfscript`);

  test("gives llvm-profgen's profile, with contexts and without", () => {
    expect(record(script, name).texts).toEqual([textOf(`${name}.proftext`)]);
    expect(record(script, name, { ignoreStacks: true }).texts).toEqual([textOf(`${name}-flat.proftext`)]);
  });

  test("gives the same from perf.data, pushed or read by position", () => {
    const data = perfDataOfScript(script);
    const expected = record(script, name);
    expect(record(data, name)).toEqual(expected);
    const reader = new RecordingReader([{ binary: binaryOf(name), names: [name] }]);
    reader.readPerfData(toByteSource(data));
    expect(reader.finish().profiles).toEqual(expected.profiles);
  });

  test("plain contexts can be finished later", () => {
    const plain = record(script, name, PLAIN).profiles[0].profile;
    expect(asText(refineProfile(plain, binaryOf(name)))).toBe(textOf(`${name}.proftext`));
  });
});

test("records are read alike whatever their widths, flags and spacing", () => {
  const script = textOf("branches.perfscript");
  let seen = 0;
  const reshaped = script.replace(/0x(\w+)\/0x(\w+)\/\S*( *)/g, (_, source, target, blanks) => {
    const kind = (seen++ * 7) % 23;
    const flags = kind % 5 === 0 ? "M/-/-/1234/COND/-" : kind % 3 === 0 ? "P/-/-/10" : "P/-/-/0";
    return `0x${kind === 4 ? "0" : ""}${source}/0x${kind === 11 ? "0" : ""}${target}/${flags}${kind % 4 === 0 ? " " : ""}${blanks}`;
  });
  expect(seen).toBeGreaterThan(100);
  const profileOf = (text) => record(text, "tally").texts[0];
  for (const text of [reshaped, script.replaceAll("\n", "  \n"), script.replaceAll("\n", " \r\n")]) {
    expect(profileOf(text)).toBe(profileOf(script));
  }
});

test("a binary with probes can be counted by lines", () => {
  expect(record(bytesOf("branches.perfscript"), "tally", { basis: "lines" }).texts).toEqual([textOf("lines.proftext")]);
});

test("flow-sensitive discriminators are marked", () => {
  const marks = ["relay", "relay-fs"].map((name) => record(bytesOf(`${name}.perfscript`), name).profiles[0].profile);
  expect(marks.map(({ fsDiscriminators }) => fsDiscriminators)).toEqual([false, true]);
});

test("a function that is only inlined at a call without a probe has the size of that code", () => {
  const expected = textOf("merged-calls.proftext");
  expect(expected).toMatch(/^_ZL6merged.*\n( .*\n)* {2}2: leaf:/m);
  expect(record(bytesOf("merged-calls.perfscript"), "merged-calls").texts).toEqual([expected]);
});

test("a tail call's frame is put back where only one chain of them fits", () => {
  const contexts = (options) =>
    contextsOf(record(bytesOf("relay-probes.perfscript"), "relay-probes", { ...PLAIN, ...options })).map(withoutLines);
  expect(contexts({})).toContain("main @ first @ second @ settle");
  expect(contexts({}).filter((context) => /either @ .* @ settle/.test(context))).toEqual([]);
  expect(contexts({ inferTailCalls: false })).not.toContain("main @ first @ second @ settle");
  expect(contexts({ maxTailCalls: 1 })).not.toContain("main @ first @ second @ settle");
});

describe("several binaries", () => {
  const NAMES = ["relay", "librelay.so"];
  const EXPECTED = [textOf("relay.proftext"), textOf("librelay.proftext")];

  test.each([
    ["a script", RELAY],
    ["perf.data", perfDataOfScript(Buffer.from(RELAY))],
  ])("each get llvm-profgen's profile from one pass over %s", (_, input) => {
    const { texts, profiles, usage } = record(input, NAMES);
    expect(texts).toEqual(EXPECTED);
    const leaves = Array.from(RELAY.matchAll(/\n\n\t *(\w+)/g), ([, digits]) => Number(`0x${digits}`));
    const running = NAMES.map((name) => {
      const [, start, length] = new RegExp(`\\[(\\w+)\\((\\w+)\\).* /${name}$`, "m").exec(RELAY).map(Number);
      return leaves.filter((leaf) => leaf >= start && leaf < start + length).length;
    });
    expect(Math.min(...running)).toBeGreaterThan(0);
    expect(profiles.map((each) => each.running)).toEqual(running);
    expect(usage).toMatchObject({ total: leaves.length, elsewhere: leaves.length - running[0] - running[1] });
  });

  test("are paired by build id, whatever their names were", () => {
    const idOf = (name) => toHex(openElf(bytesOf(name)).buildId);
    const mapping = /00:00 0 0\]: r-xp \/(relay|librelay.so)$/gm;
    const swapped = RELAY.replace(
      mapping,
      (_, name) => `<${idOf(name)}>]: r-xp /${NAMES.find((each) => each !== name)}`,
    );
    expect(record(swapped, NAMES).texts).toEqual(EXPECTED);
  });

  test("that cannot be told apart are refused", () => {
    expect(thrownBy(() => record(RELAY, ["relay", "relay"])).message).toMatch(/have the build id of relay/);
    const reader = new RecordingReader(
      ["tally", "relay"].map((name) => ({ binary: binaryOf(name), names: ["relay"] })),
    );
    expect(thrownBy(() => reader.push(Buffer.from(RELAY))).message).toMatch(/two of the binaries are named relay/);
  });

  test("a stack in another build of the same name does not count", () => {
    const offset = fileOffsetOfMain();
    const mapping = scriptOfAddresses("relay", {});
    const other = mapping.replace("00:00 0 0]: r-xp ", "<00ff>]: r-xp /old").replace("77/77", "88/88");
    const { profiles } = record(`${mapping}${other}\t${offset} (/relay)\n\n\t${offset} (/old/relay)\n\n`, "relay");
    expect(profiles[0].used).toBe(1);
  });

  test("one that never ran gets an empty profile and a warning, but another build is an error", () => {
    expect(record(RELAY, ["tally", "relay"])).toMatchObject({
      texts: ["", EXPECTED[0]],
      warnings: [{ code: "no-samples", input: "tally" }],
    });
    const otherBuild = RELAY.replace("00:00 0 0]: r-xp /librelay.so", "<00ff>]: r-xp /librelay.so");
    expect(thrownBy(() => record(otherBuild, NAMES)).message).toMatch(/another build of librelay.so/);
  });
});

describe("bare addresses with stacks", () => {
  const bare = (name) => textOf(`${name}.perfscript`).replace(/^ 0x.*\n/gm, "");
  const sum = ({ profiles }, name) =>
    profiles[0].profile.functions.filter((entry) => entry.name === name).reduce((total, { head }) => total + head, 0n);

  test.each(["relay", "relay-probes"])("give %s contexts that the program can have", (name) => {
    const result = record(bare(name), name, PLAIN);
    expect(result.usage.kind).toBe("addresses");
    const contexts = contextsOf(result).map(withoutLines);
    // `first` has left by a tail call, which the code shows. Two of them in a row cut the stack.
    expect(contexts).toEqual(expect.arrayContaining(["main @ fill", "main @ first @ second", "settle"]));
    expect(contexts).not.toContain("main @ settle");
  });

  test("a caller's count of calls covers the entries of its callee's context", () => {
    const result = record(bare("relay-probes"), "relay-probes", PLAIN);
    const main = result.profiles[0].profile.functions.find((entry) => contextText(entry) === "main");
    const { count } = main.body.flatMap(({ targets }) => targets).find(({ name }) => name === "fill");
    expect(sum(result, "fill")).toBeGreaterThan(0n);
    expect(count).toBeGreaterThanOrEqual(sum(result, "fill"));
  });

  test("give the flat estimate when the stacks are ignored", () => {
    const leavesOnly = bare("relay").replace(/\n\n\t( *\w+)(\n\t.*)*/g, "\n $1");
    expect(record(bare("relay"), "relay", { ignoreStacks: true }).texts).toEqual(record(leavesOnly, "relay").texts);
  });
});

test.each([
  ["relay", "debug info"],
  ["relay-probes", "probes"],
])("samples in code of %s that has no %s are told of", (name, what) => {
  const script = (described, others) => scriptOfAddresses(name, { main: described, _start: others });
  expect(record(script(1, 3), name).warnings).toMatchObject([
    { code: "left-out", message: expect.stringMatching(`^75.0% .* no ${what}, such as _start$`) },
  ]);
  expect(record(script(100, 1), name).warnings).toEqual([]);
});

describe("the events of perf.data", () => {
  const event = (name, ...branchFilter) => ({ name, samples: 5, hasBranches: branchFilter.length > 0, branchFilter });

  test.each([
    ["branch records before a clock", [event("cpu-clock"), event("br_inst_retired.near_taken", "any")], undefined, [1]],
    ["the first clock", [event("page-faults"), event("cpu-clock:u"), event("instructions")], undefined, [1]],
    [
      "both kinds of core",
      [event("cpu_atom/cycles/P"), event("cpu_core/cycles/P"), event("dummy:u")],
      undefined,
      [0, 1],
    ],
    ["what is named", [event("cycles"), event("page-faults:u")], "page-faults", [1]],
    ["none that is rare", [event("cache-misses")], undefined, []],
  ])("%s", (_, events, wanted, chosen) => {
    expect([...chooseEvents(events, wanted)]).toEqual(chosen);
  });

  test("whatever is left out is named", () => {
    const events = [event("cycles", "any_call"), event("page-faults")];
    expect(eventWarnings(events, new Set([0])).map(({ message }) => message)).toEqual([
      expect.stringContaining("5 of page-faults"),
      expect.stringContaining("only some kinds of branch"),
    ]);
    expect(noUsableEvent([event("page-faults")], new Set()).message).toMatch(/no usable event.*page-faults/);
  });
});

describe("bad input", () => {
  const data = perfDataOfScript(Buffer.from(RELAY));

  test("a cut perf.data gives its whole records only when asked to", () => {
    const cut = data.subarray(0, data.length >> 1);
    expect(thrownBy(() => record(cut, "relay"))).toMatchObject({ code: "truncated" });
    const { usage, warnings } = record(cut, "relay", { allowTruncated: true });
    expect(usage.total / record(data, "relay").usage.total).toBeCloseTo(0.5, 1);
    expect(warnings).toMatchObject([{ code: "cut-recording" }]);
  });

  test("text that is cut where a line can end is warned of", () => {
    const cutScript = RELAY.slice(0, RELAY.lastIndexOf("/P/") + 2);
    expect(record(cutScript, "relay").warnings).toMatchObject([{ code: "open-end" }]);
    const cutCounts = Buffer.from(textOf("flat.unsymbolized").trimEnd());
    expect(readUnsymbolizedProfile(cutCounts, binaryOf("tally")).warnings).toMatchObject([{ code: "open-end" }]);
  });

  test("a script's lost samples are added up", () => {
    const { usage, warnings } = record(`${RELAY}   77 PERF_RECORD_LOST lost 165\nPERF_RECORD_LOST lost 7\n`, "relay");
    expect(usage.lost).toBe(172n);
    expect(warnings).toMatchObject([{ code: "lost-samples" }]);
  });

  test("perf.data of another build", () => {
    const other = perfDataOfScript(Buffer.from(RELAY), (path) => path.replace(/\/relay$/, "/tally"));
    expect(thrownBy(() => record(other, "tally")).message).toMatch(/not of this build/);
  });

  test("perf.data of a larger build, whose samples lie past this one's code", () => {
    const { fileOffset, fileSize } = openElf(bytesOf("relay")).segments.find(({ executable }) => executable);
    const [mapping, start, offset] = /^.*\[(\w+)\(.*@ (\w+) .*\/relay$/m.exec(RELAY);
    const past = (Number(start) - Number(offset) + fileOffset + fileSize).toString(16);
    const strays = `\n\t${past}\n 0x${past}/0x${past}/P/-/-/0\n`.repeat(2000);
    const larger = perfDataOfScript(
      Buffer.from(RELAY.replace(mapping, mapping.replace(/\(\w+\)/, "(0x2000)")) + strays),
    );
    expect(thrownBy(() => record(larger, "relay")).message).toMatch(/not of this build: 2000 of/);
  });

  test("a binary with neither probes nor debug info", () => {
    const bytes = Buffer.from(bytesOf("relay").toString("latin1").replace(".debug_info", ".debug_gone"), "latin1");
    expect(thrownBy(() => openProfiledBinary(openElf(bytes)))).toMatchObject({
      code: "missing",
      remedy: expect.stringContaining("-g"),
    });
  });

  test("a binary whose code segment has a damaged length", () => {
    const bytes = Buffer.from(bytesOf("relay"));
    const { fileOffset, fileSize } = openElf(bytes).segments.find(({ executable }) => executable);
    const bothLengths = Buffer.from(BigUint64Array.of(BigInt(fileSize), BigInt(fileSize)).buffer);
    bytes.writeUInt32LE(700_000_000, bytes.indexOf(bothLengths));
    expect(thrownBy(() => openProfiledBinary(openElf(bytes)))).toMatchObject({
      code: "malformed",
      message: expect.stringContaining(`code at byte ${fileOffset} claims 700000000 bytes`),
    });
  });

  test("a profile by lines cannot be finished with probes", () => {
    const profile = parse(textOf("relay.proftext"));
    expect(thrownBy(() => refineProfile(profile, binaryOf("relay-probes")))).toMatchObject({ code: "mismatch" });
  });

  test("damage to perf.data gives only FormatErrors", () => {
    expectOnlyFormatErrors(data.subarray(0, 8000), (bytes) => record(bytes, "relay", { allowTruncated: true }), 100);
  });

  test("damage to a binary with lines gives only FormatErrors", () => {
    expectOnlyFormatErrors(bytesOf("relay"), (bytes) => {
      const reader = new RecordingReader([{ binary: openProfiledBinary(openElf(bytes)), names: ["relay"] }]);
      reader.push(Buffer.from(RELAY));
      reader.finish();
    });
  });
});

test("only the process that is asked for counts", () => {
  const data = perfDataOfScript(Buffer.from(RELAY));
  for (const input of [data, RELAY.replaceAll("\n\n", "\n\n   77 \n")]) {
    expect(record(input, "relay", { pid: 77 }).texts).toEqual([textOf("relay.proftext")]);
    expect(() => record(input, "relay", { pid: 78 })).toThrow(/of process 78/);
  }
});

test("stacks of file offsets count only for the process that is asked for, and samples with no pid are warned of", () => {
  const samples = [77, 78, 78].map((pid) => `   ${pid} \n\t${fileOffsetOfMain()} (/relay)\n\n`).join("");
  expect(record(scriptOfAddresses("relay", {}) + samples, "relay", { pid: 77 }).profiles[0].used).toBe(1);
  expect(record(RELAY, "relay", { pid: 77 }).warnings).toMatchObject([{ message: expect.stringContaining("no pid") }]);
});
