import { importCycles } from "./cycles.js";
import { readPackages } from "./repository.js";

for (const { name, folder } of readPackages()) {
  for (const cycle of importCycles(folder, { folders: name === "@profkit/cli" })) {
    console.error(`${name} has an import cycle: ${cycle}`);
    process.exitCode = 1;
  }
}
