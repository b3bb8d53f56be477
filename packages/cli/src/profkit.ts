#!/usr/bin/env node
// The launcher. The build defines BIN_NAME in the copies that stand in for other tools.
import { readFileSync } from "node:fs";
import { start } from "./program.js";

declare const BIN_NAME: string | undefined;

// Once nothing is left to do or to write, this spares Node's freeing of its memory piece by piece.
process.once("beforeExit", () => process.exit());
void start(BIN_NAME ?? process.argv[1], import.meta.dirname, readFileSync, require);
