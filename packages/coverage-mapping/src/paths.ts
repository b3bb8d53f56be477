const WINDOWS_ROOT = /^([A-Za-z]:[\\/]|\\\\)/;
const NEEDS_CLEANING = /(^|\/)\.\.?(\/|$)|\/\/|.\/$/;

/** Whether a path is absolute on the system where it was recorded. */
export function isAbsolutePath(path: string): boolean {
  return path.startsWith("/") || WINDOWS_ROOT.test(path);
}

/** Resolves `.` and `..` by the text alone, as LLVM does. */
export function cleanPath(path: string): string {
  if (!NEEDS_CLEANING.test(path)) return path;
  const root = path.startsWith("/") ? "/" : "";
  const kept: string[] = [];
  for (const step of path.split("/")) {
    if (step === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (step !== "" && step !== "." && !(step === ".." && root)) kept.push(step);
  }
  return root + kept.join("/");
}

/** A recorded name with its compilation directory. An absolute name stays as it is. */
export function joinPath(directory: string, name: string): string {
  if (isAbsolutePath(name)) return name;
  if (!WINDOWS_ROOT.test(directory)) return cleanPath(directory === "" ? name : `${directory}/${name}`);
  const root = directory.startsWith("\\\\") ? "\\" : "";
  return root + cleanPath(`${directory}/${name}`.replaceAll("\\", "/")).replaceAll("/", "\\");
}
