import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

type Graph = Map<string, Set<string>>;

const RELATIVE_IMPORT = /\b(?:from |import\(?) ?"(\.[^"]*)\.js"/g;

/** For each file under `folder`, the files that it imports, types and lazy imports included. */
function importsIn(folder: string): Graph {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".ts"));
  return new Map(
    files.map((file) => {
      const imports = [...readFileSync(join(folder, file), "utf8").matchAll(RELATIVE_IMPORT)];
      return [file, new Set(imports.map(([, path]) => relative(folder, join(folder, dirname(file), `${path}.ts`))))];
    }),
  );
}

/** The same graph with each top folder as one node. */
function betweenFolders(files: Graph): Graph {
  const nodeOf = (file: string): string => (file.includes(sep) ? `${file.split(sep)[0]}/` : file);
  const folders: Graph = new Map();
  for (const [file, imports] of files) {
    const others = [...imports].map(nodeOf).filter((node) => node !== nodeOf(file));
    folders.set(nodeOf(file), new Set([...(folders.get(nodeOf(file)) ?? []), ...others]));
  }
  return folders;
}

function cyclesOf(graph: Graph): string[] {
  const cycles: string[] = [];
  const visited = new Set<string>();
  function visit(node: string, path: readonly string[]): void {
    if (path.includes(node)) cycles.push([...path.slice(path.indexOf(node)), node].join(" -> "));
    if (visited.has(node)) return;
    visited.add(node);
    for (const next of graph.get(node) ?? []) visit(next, [...path, node]);
  }
  for (const node of graph.keys()) visit(node, []);
  return cycles;
}

/** The import cycles among a package's files and, with `folders`, among its top folders too. */
export function importCycles(packageFolder: string, { folders }: { folders: boolean }): string[] {
  const sources = ["src", "page"].map((name) => join(packageFolder, name)).filter((folder) => existsSync(folder));
  return sources
    .map(importsIn)
    .flatMap((files) => [...cyclesOf(files), ...(folders ? cyclesOf(betweenFolders(files)) : [])]);
}
