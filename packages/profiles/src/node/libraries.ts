import { readdirSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Binary } from "@profkit/binary";
import { Cursor, decodeText, FormatError } from "@profkit/primitives";
import type { Library } from "../job/binaries.js";

const DT = { needed: 1n, rpath: 15n, runpath: 29n };
const SHARED_OBJECT = /\.so(\.\d+)*$/;
const MAX_NEIGHBOURS = 256;

/**
 * The shared libraries that an ELF binary may load: those that it names, those that they name, and those that lie
 * beside it, as plug-ins do. Only a build id can tell whether one is the file that a profiled process had.
 */
export function librariesOf(program: Binary, open: (path: string) => Binary): Library[] {
  const libraries = new Map<string, Library>();
  const home = dirname(program.path);
  const userFolders = [home, ...(process.env.LD_LIBRARY_PATH?.split(delimiter).filter(Boolean) ?? [])];
  const triple = `${program.architecture.replace("arm64", "aarch64")}-linux-gnu`;
  const systemFolders = [`/usr/lib/${triple}`, "/usr/lib64", "/usr/lib", "/usr/local/lib"];

  function find(name: string, folders: readonly string[]): Binary | undefined {
    for (const path of name.includes("/") ? [name] : folders.map((folder) => join(folder, name))) {
      const found = unlessUnreadable(() => (statSync(path).isFile() ? open(path) : undefined));
      if (found?.architecture === program.architecture) return found;
    }
    return undefined;
  }

  const loaders = [program];
  for (const loader of loaders) {
    const { needed = [], folders = [] } = unlessUnreadable(() => readDynamicSection(loader)) ?? {};
    for (const name of needed.filter((each) => !libraries.has(each))) {
      const binary = find(name, [...folders, ...userFolders, ...systemFolders]);
      libraries.set(name, { name, binary });
      if (binary) loaders.push(binary);
    }
  }
  const neighbours = unlessUnreadable(() => readdirSync(home)) ?? [];
  for (const name of neighbours.filter((each) => SHARED_OBJECT.test(each)).slice(0, MAX_NEIGHBOURS)) {
    const binary = libraries.has(name) ? undefined : find(name, [home]);
    if (binary?.object.buildId) libraries.set(name, { name, binary });
  }
  return [...libraries.values()];
}

function readDynamicSection({ object, path }: Binary): { needed: string[]; folders: string[] } | undefined {
  const [entries, strings] = [".dynamic", ".dynstr"].map((name) => object.section(name));
  if (!entries?.hasBytes || !strings?.hasBytes) return undefined;
  const [table, names] = [entries, strings].map(
    (each) => new Cursor(each.read(), { littleEndian: object.littleEndian }),
  );
  const [needed, folders]: string[][] = [[], []];
  while (!table.atEnd) {
    const [tag, value] = [table.word(object.pointerSize), table.word(object.pointerSize)];
    const text = (): string => decodeText(names.seek(Number(value)).cString());
    if (tag === DT.needed) needed.push(text());
    if (tag === DT.rpath || tag === DT.runpath) folders.push(...text().split(":"));
  }
  return { needed, folders: folders.map((folder) => folder.replace(/\$ORIGIN|\$\{ORIGIN\}/g, () => dirname(path))) };
}

// Nobody asked for these files, so one that is absent, forbidden or no binary is just not found.
function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (error instanceof FormatError || /^E(NOENT|NOTDIR|ISDIR|ACCES|LOOP|NAMETOOLONG)$/.test(code)) return undefined;
    throw error;
  }
}
