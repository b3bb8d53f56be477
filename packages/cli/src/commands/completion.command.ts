import { Argument, Command } from "commander";
import { examples } from "../arguments/values.js";
import { loadCatalog } from "../help/catalog.js";
import { COMPLETIONS } from "../help/completion.js";
import { printLines } from "../io/output.js";

export const command = new Command()
  .usage("SHELL")
  .addArgument(new Argument("<shell>", "the shell").choices(Object.keys(COMPLETIONS)))
  .addHelpText(
    "after",
    examples(
      "profkit completion bash > ~/.local/share/bash-completion/completions/profkit",
      'profkit completion zsh > "$fpath[1]/_profkit"',
      "profkit completion fish > ~/.config/fish/completions/profkit.fish",
    ),
  )
  .action(async (shell: string) => printLines(COMPLETIONS[shell](await loadCatalog())));
