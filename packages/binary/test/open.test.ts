import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { openFile } from "@profkit/primitives/node";
import { expectOnlyFormatErrors, scratchFolder, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { buildIdOf, describeFormat, isBinary, openBinaries, openBinary, sectionsNamed } from "../src/index.js";
import { BinaryFiles } from "../src/node.js";

const pathOf = (name, owner = "binary") => join(import.meta.dirname, "../..", owner, "test/fixtures", name);
const bytesOf = (...place) => readFileSync(pathOf(...place));
const membersOf = (binaries) => binaries.map(({ member, architecture }) => [member, architecture]);
const LONG = "a-name-of-over-sixteen-bytes.o";

test.for([
  ["little-64", "elf-sections", "ELF"],
  ["prog", "macho-sections", "Mach-O"],
  ["big.obj", "coff-sections", "COFF"],
  ["64.wasm", "wasm-sections", "WebAssembly"],
])("%s is known by its content", ([name, owner, title]) => {
  expect(isBinary(bytesOf(name, owner).subarray(0, 32))).toBe(true);
  const { object } = openBinary(bytesOf(name, owner));
  expect(describeFormat(object)).toBe(title);
  expect(object.symbols().type).toContain(2);
});

test("a COFF group is found in an object and in an image", () => {
  const namesIn = (file) =>
    sectionsNamed(openBinary(bytesOf(file, "coff-sections")).object, ".marks$M").map(({ name }) => name);
  expect(namesIn("x86_64.obj")).toEqual([".marks$M", ".marks$A"]);
  expect(namesIn("x86_64.exe")).toEqual([".marks"]);
});

describe("archives", () => {
  test("GNU's has long names, and members that are no objects are named", () => {
    const warnings = [];
    const binaries = openBinaries(bytesOf("gnu.a"), { path: "gnu.a", onWarning: (warning) => warnings.push(warning) });
    expect(binaries.map(({ label }) => label)).toEqual(["gnu.a(tiny.o)", `gnu.a(${LONG})`]);
    expect(warnings).toMatchObject([
      { input: "gnu.a(odd.c)" },
      { input: "gnu.a(lto.o)", message: expect.stringContaining("bitcode") },
    ]);
    const alone = openBinary(bytesOf("objects/tiny.o")).object;
    expect(binaries[0].object.section(".text").read()).toEqual(alone.section(".text").read());
  });

  test.for([
    [
      "bsd.a",
      [
        [LONG, "arm64"],
        ["tiny.o", "x86_64"],
      ],
    ],
    ["windows.lib", [[`${LONG}bj`, "x86_64"]]],
    [
      "universal.a",
      [
        ["odd.o", "x86_64"],
        ["odd.o", "arm64"],
      ],
    ],
    [
      "thin.a",
      [
        ["objects/tiny.o", "x86_64"],
        [`objects/${LONG}`, "arm64"],
      ],
    ],
  ])("%s lists its objects and no index", ([name, members]) => {
    const files = new BinaryFiles({ onWarning: ({ input }) => expect.fail(input) });
    expect(membersOf(files.openAll(pathOf(name)))).toEqual(members);
    files.close();
  });

  test("a thin one holds no member open, and names one that is gone", () => {
    let held = 0;
    const counting = (path) => {
      const file = openFile(path);
      held++;
      return { ...file, close: () => file.close(held--) };
    };
    const files = new BinaryFiles({ openFile: counting });
    expect(files.openAll(pathOf("thin.a"))[1].object.symbols().length).toBeGreaterThan(0);
    expect(held).toBe(1);
    files.close();
    expect(held).toBe(0);
    const moved = join(scratchFolder(), "thin.a");
    copyFileSync(pathOf("thin.a"), moved);
    expect(thrownBy(() => files.openAll(moved))).toMatchObject({
      code: "ENOENT",
      path: join(dirname(moved), "objects/tiny.o"),
    });
  });

  test("one that is cut short is refused, and damage names its member", () => {
    const bytes = bytesOf("bsd.a");
    expect(thrownBy(() => openBinaries(bytes.subarray(0, -9), { path: "a" }))).toMatchObject({
      code: "truncated",
      input: "a",
    });
    bytes[bytes.lastIndexOf("\x7fELF") + 4] = 9;
    expect(thrownBy(() => openBinaries(bytes, { path: "a" }))).toMatchObject({ code: "malformed", input: "a(tiny.o)" });
  });

  test.for(readdirSync(pathOf("")).filter((name) => /\.(a|lib)$/.test(name)))(
    "a damaged %s gives only FormatErrors",
    (name) => {
      expectOnlyFormatErrors(bytesOf(name), (bytes) => openBinaries(bytes, { openMember: () => bytes }));
    },
  );
});

describe("a universal file", () => {
  const bytes = bytesOf("universal", "macho-sections");

  test("gives the architecture that is asked for, in either spelling", () => {
    for (const architecture of ["arm64", "aarch64"]) {
      expect(openBinary(bytes, { path: "app", architecture }).label).toBe("app (arm64)");
    }
  });

  test("says what it holds otherwise", () => {
    expect(thrownBy(() => openBinary(bytes, { path: "app" })).message).toBe(
      "holds 2 binaries: app (x86_64), app (arm64)",
    );
    expect(thrownBy(() => openBinary(bytes, { architecture: "ppc" })).message).toBe(
      "has no code for ppc, only for x86_64, arm64",
    );
  });
});

describe("debug files", () => {
  const stripped = pathOf("stripped", "pseudo-probe");

  function filedUnder(buildId, source) {
    const directory = scratchFolder();
    mkdirSync(join(directory, ".build-id", buildId.slice(0, 2)), { recursive: true });
    copyFileSync(source, join(directory, ".build-id", buildId.slice(0, 2), `${buildId.slice(2)}.debug`));
    copyFileSync(stripped, join(directory, "app"));
    const files = new BinaryFiles({ debugFileDirectories: [directory] });
    return { files, binary: files.open(join(directory, "app")) };
  }

  test("are found by a debug link, and beside a Mach-O file", () => {
    const files = new BinaryFiles();
    expect(files.findDebugBinary(files.open(stripped)).path).toBe(`${stripped}.debug`);
    expect(files.openDebugInfo(files.open(pathOf("prog", "macho-sections"))).path).toContain("prog.dSYM");
    files.close();
  });

  test("are found by build id, for whatever the binary lacks", () => {
    const { files, binary } = filedUnder(buildIdOf(openBinary(readFileSync(stripped))), `${stripped}.debug`);
    expect(files.findCompanion(binary, ({ object }) => Boolean(object.section(".symtab"))).path).toContain(".build-id");
    expect(files.findCompanion(binary, ({ object }) => Boolean(object.section(".absent")))).toBeUndefined();
    expect([...files.findByBuildId(binary.object.buildId)]).toHaveLength(1);
    files.close();
  });

  test("of another build are refused", () => {
    const { files, binary } = filedUnder(
      buildIdOf(openBinary(readFileSync(stripped))),
      pathOf("kiln-14", "pseudo-probe"),
    );
    expect(thrownBy(() => files.findDebugBinary(binary))).toMatchObject({ code: "mismatch", input: binary.path });
    expect([...files.findByBuildId(binary.object.buildId)]).toEqual([]);
    files.close();
  });
});
