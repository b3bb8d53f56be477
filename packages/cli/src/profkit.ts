#!/usr/bin/env node
// The launcher. The build defines BIN_NAME in the copies that stand in for other tools.
import { readFileSync } from "node:fs";
import { start } from "./program.js";

declare const BIN_NAME: string | undefined;

void start(BIN_NAME ?? process.argv[1], import.meta.dirname, readFileSync, require);
