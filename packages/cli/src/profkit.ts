#!/usr/bin/env node
import { loadProgram } from "./program.js";

void loadProgram(import.meta.dirname, require).main(process.argv.slice(2));
