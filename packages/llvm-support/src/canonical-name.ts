const FIRST_RELEASE_WITH_PART_RULE = 18;

/**
 * A function's name without the suffixes that optimisation adds, by the rule of an LLVM release (default: 18 and
 * later). `.__uniq.N` always stays, since it is what tells static functions apart.
 */
export function canonicalName(name: string, llvmRelease: number = FIRST_RELEASE_WITH_PART_RULE): string {
  if (!name.includes(".")) return name;
  if (llvmRelease < FIRST_RELEASE_WITH_PART_RULE) return name.split(".llvm.", 1)[0];
  return withoutFinalSuffix(withoutFinalSuffix(name, ".llvm."), ".part.");
}

function withoutFinalSuffix(name: string, suffix: string): string {
  const at = name.lastIndexOf(suffix);
  return at >= 0 && !name.includes(".", at + suffix.length) ? name.slice(0, at) : name;
}
