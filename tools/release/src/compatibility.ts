// Has the type checker judge whether programs written against a released snapshot still compile.
import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Package, rootProgram } from "./repository.js";

const DECLARATION = /^export (?:abstract )?(function|const|class|interface|type) (\w+)(<[^=]*?>(?=[ (]))?/;
const REEXPORT = /^export \{ (?:\w+ as )?(\w+) \}/;

// Parameters are compared as tuples, since the checker lets those of a method narrow and an optional one become required.
// A result may gain codes, so literals are loosened.
const PRELUDE = `
type Fits<Given extends Wanted, Wanted> = Given;
type Loose<T> = T extends string ? string : T extends number ? number : T extends readonly string[] ? { [K in keyof T]: string } : T;
type Members<T> = T extends readonly unknown[] | Function ? T : T extends object ? { [K in keyof T]: Loose<T[K]> } : Loose<T>;
type Calls<T> = { [K in keyof T as T[K] extends (...values: never) => unknown ? K : never]: T[K] extends (...values: infer Values) => unknown ? Values : never };
type ClassCalls<Released, Current> = Pick<Calls<Current>, keyof Released & keyof Calls<Current>>;
`;

/**
 * For each released declaration, the assignments that must hold. It is renamed `Old_NAME`, while the names inside it
 * stand for the current types, so that each is judged alone.
 */
function checksOf(kind: string, name: string, declaration: string, typeParameters = ""): string[] {
  const typeArguments = typeParameters && `<${typeParameters.split(",").map(() => "any")}>`;
  const [old, current] = [`Old_${name}${typeArguments}`, `${name}${typeArguments}`];
  const keepsMembers = `Fits<${current}, Members<${old}>>, Fits<keyof ${old}, keyof ${current}>`;
  const [oldValue, value] = [`typeof Old_${name}`, `typeof ${name}`];
  const takes = (list: string): string => `Fits<${list}<${oldValue}>, ${list}<${value}>>`;
  if (kind === "function") return [`Fits<${value}, ${oldValue}>`, takes("Parameters")];
  if (kind === "const") return [`Fits<${value}, Members<${oldValue}>>`];
  if (kind !== "class") return [keepsMembers, `Fits<${old}, ${current}>`];
  return [
    keepsMembers,
    `Fits<Calls<${old}>, ClassCalls<${old}, ${current}>>`,
    `Fits<${value}, Members<Omit<${oldValue}, "prototype">>>`,
    `Fits<Calls<${oldValue}>, ClassCalls<${oldValue}, ${value}>>`,
    ...(/\bconstructor\(/.test(declaration) ? [takes("ConstructorParameters")] : []),
  ];
}

/** A module's lines, each with the export that it checks, if any. */
function checkingModule(entry: string, snapshot: string): { text: string; name?: string }[] {
  const lines: { text: string; name?: string }[] = PRELUDE.split("\n").map((text) => ({ text }));
  const imported = new Set<string>();
  for (const block of snapshot.replace(/^\/\/.*\n/gm, "").split(/\n\n|\n(?=export )/)) {
    const [, kind, declared, typeParameters] = DECLARATION.exec(block) ?? [];
    const name = declared ?? REEXPORT.exec(block)?.[1];
    const add = (text: string): void => void lines.push(...text.split("\n").map((line) => ({ text: line, name })));
    if (name === undefined) add(block.replace(/^(?=(abstract )?class |const |function )/, "declare "));
    else if (declared === undefined) add(`import { ${name} as Kept_${name} } from "${entry}";`);
    else {
      if (!imported.has(name)) add(`import { ${name} } from "${entry}";`);
      imported.add(name);
      add(block.replace(/^export (.*?(?:function|const|class|interface|type)) /, "declare $1 Old_"));
      add(`type Check_${lines.length} = [${checksOf(kind, name, block, typeParameters).join(", ")}];`);
    }
  }
  return lines;
}

/** Each export of the snapshots that the built packages have removed or narrowed, with the type checker's reason. */
export function brokenExports(snapshots: readonly string[], packages: readonly Package[], scratch: string): string[] {
  for (const { name, folder } of packages) {
    mkdirSync(dirname(join(scratch, "node_modules", name)), { recursive: true });
    symlinkSync(folder, join(scratch, "node_modules", name));
  }
  const modules = [...snapshots.join("\n").matchAll(/^## (\S+)\n\n```ts\n(.*?)^```/gms)].map(
    ([, entry, code], index) => {
      const lines = checkingModule(entry, code.trim());
      writeFileSync(join(scratch, `${index}.mts`), lines.map(({ text }) => text).join("\n"));
      return { entry, lines };
    },
  );
  const options = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023"];
  const files = modules.map((_, index) => `${index}.mts`);
  const { status, stdout } = spawnSync(rootProgram("tsc"), [...options, ...files], { cwd: scratch, encoding: "utf8" });
  const broken = [...stdout.matchAll(/^(\d+)\.mts\((\d+),\d+\): error (.*(?:\n .*)*)/gm)].map(
    ([, index, line, reason]) => {
      const { entry, lines } = modules[Number(index)];
      return `${entry}: ${lines[Number(line) - 1].name ?? "a type that is not exported"}: ${reason}`;
    },
  );
  if (status !== 0 && broken.length === 0) throw new Error(`the type checker failed: ${stdout}`);
  return broken;
}
