// usage: pnpm bench [SUITE...] [--runs N] [--workloads DIR]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { chooseModules } from "@profkit/testing/modules";
import { Bench } from "./bench.js";
import { type Row, tableHeading, tableLines } from "./table.js";

const SUITES = new URL("suites/", import.meta.url);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string" }, workloads: { type: "string", default: ".workloads" } },
});
const runs = values.runs === undefined ? undefined : Number(values.runs);
if (runs !== undefined && !(Number.isInteger(runs) && runs >= 1))
  throw new Error(`--runs needs a whole number from 1 up, not ${values.runs}`);
const names = chooseModules(SUITES, positionals);

console.log(tableHeading(runs));
for (const name of names) {
  const scratch = mkdtempSync(join(tmpdir(), "profkit-bench-"));
  const rows: Row[] = [];
  const onRow = (row: Row): void => void rows.push(row);
  try {
    const { suite } = await import(new URL(`${name}.ts`, SUITES).href);
    await suite(new Bench({ runs, workloads: resolve(values.workloads), scratch, onRow }));
  } finally {
    console.log(tableLines(name, rows).join("\n"));
    rmSync(scratch, { recursive: true, force: true });
  }
}
