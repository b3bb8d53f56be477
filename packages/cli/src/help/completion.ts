import { type CatalogEntry, type CatalogOption, nextWords } from "./catalog.js";

type Catalog = readonly CatalogEntry[];

/** For each shell, the lines of its script. Whatever has no fixed choices completes as a file. */
export const COMPLETIONS: Readonly<Record<string, (catalog: Catalog) => string[]>> = { bash, zsh, fish };

/** One word for bash and zsh. */
function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function operandChoices({ command }: CatalogEntry): readonly string[] {
  return command.registeredArguments[0]?.argChoices ?? [];
}

function bash(catalog: Catalog): string[] {
  const groups = [...nextWords(catalog)].map(
    ([prefix, next]) => `    ${quoted(prefix && `${prefix} `)}) offered=${quoted([...next.keys()].join(" "))} ;;`,
  );
  const commands = catalog.flatMap((entry) => [
    `    ${quoted(`${entry.words.join(" ")} `)}*)`,
    "      case $previous in",
    ...entry.options
      .filter(({ takesValue }) => takesValue)
      .map(({ flags, choices }) => `        ${flags.join("|")}) offered=${quoted(choices.join(" "))} ;;`),
    `        *) offered=${quoted(operandChoices(entry).join(" "))}`,
    `           [[ $current != -* ]] || offered=${quoted(entry.options.flatMap(({ flags }) => flags).join(" "))} ;;`,
    "      esac ;;",
  ]);
  return `_profkit() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} before= offered= word
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do before+="$word "; done
  # bash makes a word of the = in --format=json.
  if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=\${COMP_WORDS[COMP_CWORD-2]}; fi
  case $before in
${[...groups, ...commands].join("\n")}
  esac
  COMPREPLY=($(compgen -W "$offered" -- "$current"))
}
complete -o default -F _profkit profkit`.split("\n");
}

function zsh(catalog: Catalog): string[] {
  const action = (choices: readonly string[]): string => (choices.length > 0 ? `(${choices.join(" ")})` : "_files");
  const specs = ({ flags, description, takesValue, choices }: CatalogOption): string[] =>
    flags.map((flag) => {
      const explained = `[${description.replace(/[[\]:\\]/g, "\\$&")}]`;
      if (!takesValue) return quoted(flag + explained);
      return quoted(`*${flag}${flag.startsWith("--") ? "=" : ""}${explained}:value:${action(choices)}`);
    });
  const groups = [...nextWords(catalog)].map(([prefix, next]) => {
    const offered = [...next].map(([word, meaning]) => quoted(`${word}:${meaning}`)).join(" ");
    return `    ${quoted(prefix ? `${prefix} ` : " ")}) offered=(${offered}); _describe command offered ;;`;
  });
  const commands = catalog.flatMap((entry) => [
    `    ${quoted(`${entry.words.join(" ")} `)}*)`,
    `      shift ${entry.words.length} words; (( CURRENT -= ${entry.words.length} ))`,
    `      _arguments ${entry.options.flatMap(specs).join(" \\\n        ")} \\`,
    `        '*:file:${action(operandChoices(entry))}' ;;`,
  ]);
  return `#compdef profkit
_profkit() {
  local -a offered
  case "\${words[2,CURRENT-1]} " in
${[...groups, ...commands].join("\n")}
  esac
}
if [[ $funcstack[1] == _profkit ]]; then _profkit "$@"; else compdef _profkit profkit; fi`.split("\n");
}

function fish(catalog: Catalog): string[] {
  const word = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const when = (pattern: string): string => `complete -c profkit -n ${word(`__profkit_after "${pattern}"`)}`;
  const groups = [...nextWords(catalog)].flatMap(([prefix, next]) =>
    [...next].map(([name, meaning]) => `${when(prefix && `${prefix} `)} -f -a ${name} -d ${word(meaning)}`),
  );
  const commands = catalog.flatMap((entry) => {
    const start = when(`${entry.words.join(" ")} *`);
    const options = entry.options.map(({ flags, description, takesValue, choices }) => {
      const names = flags.map((flag) => flag.replace(/^--?/, (dashes) => (dashes === "-" ? "-o " : "-l ")));
      const value = choices.length > 0 ? ["-x -a", word(choices.join(" "))] : takesValue ? ["-r"] : [];
      return [start, ...names, ...value, "-d", word(description)].join(" ");
    });
    const operands = operandChoices(entry);
    return operands.length > 0 ? [...options, `${start} -f -a ${word(operands.join(" "))}`] : options;
  });
  return [
    "function __profkit_after",
    "  set -l words (commandline -opc)",
    '  string match -q -- $argv[1] (string join "" -- $words[2..]" " "")',
    "end",
    ...groups,
    ...commands,
  ];
}
