import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readSampleProfile, writeSampleProfile } from "../src/index.js";

export const pathOf = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
export const bytesOf = (name) => readFileSync(pathOf(name));
export const textOf = (name) => readFileSync(pathOf(name), "utf8");
export const parse = (text) => readSampleProfile(Buffer.from(text));
export const asText = (profile) => Buffer.from(writeSampleProfile(profile, { format: "text" })).toString();
