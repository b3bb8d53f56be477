import { demangle } from "@profkit/binary/demangle";
import { FormatError } from "@profkit/primitives";
import type { Finding, ProbeReader, Verification } from "@profkit/pseudo-probe";
import type { Command } from "commander";
import { examples, formatOption } from "../../arguments/values.js";
import { printJson, printLines } from "../../io/output.js";
import { type ProbeBinaryOptions, probeCommand, withProbes } from "../../probes/open.js";
import { printMessage } from "../../terminal/messages.js";
import { counted, formatCount, printable } from "../../terminal/text.js";

interface VerifyOptions extends ProbeBinaryOptions {
  readonly format: "text" | "json";
}

const EXAMPLES_IN_TEXT = 3;

export const command: Command = probeCommand()
  .addOption(formatOption("text", "json"))
  .addHelpText("after", examples("profkit probes verify app", "profkit probes verify app --debug-binary app.debug"))
  .action(verify);

function verify(path: string, options: VerifyOptions): void {
  const isJson = options.format === "json";
  const verification = withProbes(path, options, (reader) => (isJson ? verifyOrPrintDamage(reader) : reader.verify()));
  const { probes, records, findings } = verification;
  const ok = findings.every(({ severity }) => severity !== "error");
  if (!ok) process.exitCode = 1;
  if (isJson) {
    printJson({ ok, ...verification });
    return;
  }
  for (const finding of findings) printFinding(path, finding);
  printLines([
    `${printable(path)}: ${ok ? "ok" : "failed"}: ${counted(probes, "probe")} in ${counted(records, "record")}`,
  ]);
}

function verifyOrPrintDamage(reader: ProbeReader): Verification {
  try {
    return reader.verify();
  } catch (error) {
    if (error instanceof FormatError) {
      const { code, message, section, byteOffset } = error;
      printJson({ ok: false, damage: { code, message, section, byteOffset } });
    }
    throw error;
  }
}

function printFinding(path: string, { severity, message, count, examples: names, remedy }: Finding): void {
  const shown = names.slice(0, EXAMPLES_IN_TEXT).map((name) => `- ${demangle(name)}`);
  const rest = count > shown.length ? `- and ${formatCount(count - shown.length)} more` : undefined;
  printMessage(severity, `${path}: ${message}: ${formatCount(count)}`, ...shown, rest, remedy);
}
