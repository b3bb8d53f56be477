// usage: npm run reference [-- FOLDER]    Writes the API reference of every built library as HTML.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix, resolve } from "node:path";
import { Application, Converter } from "typedoc";

const PACKAGES = resolve(import.meta.dirname, "../../packages");
const output = resolve(process.argv[2] ?? "reference");

/** The name under which users import each file of declarations. */
const importNames = new Map(
  readdirSync(PACKAGES).flatMap((folder) => {
    const { name, exports = {} } = JSON.parse(readFileSync(join(PACKAGES, folder, "package.json"), "utf8"));
    return Object.entries(exports).map(([path, { types }]) => [join(PACKAGES, folder, types), posix.join(name, path)]);
  }),
);

const scratch = mkdtempSync(join(tmpdir(), "profkit-reference-"));
const tsconfig = join(scratch, "tsconfig.json");
const entryPoints = [...importNames.keys()];
const compilerOptions = { target: "es2023", module: "nodenext", strict: true, types: [] };
writeFileSync(tsconfig, JSON.stringify({ compilerOptions, files: entryPoints }));
try {
  const app = await Application.bootstrap({
    name: "profkit",
    tsconfig,
    entryPoints: entryPoints.map((path) => path.replaceAll("\\", "/")),
    readme: "none",
    disableSources: true,
    excludePrivate: true,
    validation: false,
  });
  app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
    const file = context.getSymbolFromReflection(reflection)?.valueDeclaration?.fileName;
    if (file) reflection.name = importNames.get(resolve(file)) ?? reflection.name;
  });
  const project = await app.convert();
  if (project) await app.generateDocs(project, output);
  if (!project || app.logger.hasErrors()) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}
