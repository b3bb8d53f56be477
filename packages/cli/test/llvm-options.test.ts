import { lacks, run } from "@profkit/testing";
import { attempt, profkit } from "@profkit/testing/cli";
import { expect, test } from "vitest";

// LLVM's libraries define these, so a subcommand takes them although its help does not list them.
const FROM_LIBRARIES = {
  merge:
    "profile-isfs fs-discriminator-pass profile-summary-cutoff-hot profile-summary-cold-count extbinary-write-vtable-type-prof write-prev-version correlate debug-file-directory",
  show: "profile-isfs fs-discriminator-pass profile-summary-cutoff-hot profile-summary-cold-count",
  overlap: "profile-isfs fs-discriminator-pass",
  order: "",
};

test.skipIf(lacks("llvm-profdata-22")).each(Object.entries(FROM_LIBRARIES))(
  "each option of llvm-profdata %s is implemented or refused by name",
  (command, hidden) => {
    const theirs = run("llvm-profdata-22", [command, "--help-hidden"]).match(/(?<=^ +)--?[a-z][\w-]*/gm);
    expect(theirs.length).toBeGreaterThan(8);
    const all = [...theirs, ...(hidden.match(/\S+/g) ?? []).map((name) => `--${name}`)];
    const isUnknown = (option) => /unknown option/.test(attempt([command, option, "a", "b"]).stderr);
    // One process for each is slow, so the options that the help defines are passed over.
    const defined = profkit([command, "--help"]).stdout.match(/(?<=^ {2}(-\w, )?)--?[a-z][\w-]*/gm);
    expect(all.filter((option) => !defined.includes(option) && isUnknown(option))).toEqual([]);
    expect(isUnknown("--no-such-option")).toBe(true);
  },
);
