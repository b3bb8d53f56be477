import { type Browser, chromium } from "playwright-core";
import { findProgram } from "./programs.js";

/** Starts the `chromium` on PATH, headless and with none of its own network traffic. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findProgram("chromium");
  if (executablePath === undefined) throw new Error("chromium is not on PATH");
  const quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--no-first-run", ...quiet] });
}
