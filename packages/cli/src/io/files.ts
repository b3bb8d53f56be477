import { decodeName } from "@profkit/primitives";
import { Files, isTerminal } from "@profkit/profiles/files";
import { type Content, inputName, printable, terminated } from "@profkit/profiles/text";
import { CommandError } from "../failure.js";
import { note } from "../terminal/messages.js";
import { verbosity } from "../terminal/verbosity.js";

/** Every file that the command reads or writes goes through this, so that no output replaces an input. */
export const files = new Files({
  onRead(path: string): void {
    if (verbosity() === "verbose") note(`reading ${inputName(path)}`);
  },
  forStandardOutput: (content) => (content instanceof Uint8Array && isTerminal(1) ? forTerminal(content) : content),
});

function forTerminal(bytes: Uint8Array): Content {
  if (!bytes.includes(0)) return terminated(decodeName(bytes).replace(/\n$/, "").split("\n").map(printable));
  throw new CommandError("binary output is not written to a terminal", { remedy: "Pass -o FILE, or ask for text." });
}
