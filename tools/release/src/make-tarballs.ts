// usage: npm run tarballs [-- FOLDER]
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { Tarballs } from "./packing.js";

const folder = resolve(process.argv[2] ?? "tarballs");
mkdirSync(folder, { recursive: true });
const example = new Tarballs(folder).link().pathOf("@profkit/profiles");
console.log(`The tarballs are in ${folder}. Install any of them with npm or pnpm, such as:\n  npm add ${example}`);
