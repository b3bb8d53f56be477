import { findProgram, lacks } from "@profkit/testing";
import { firefox } from "playwright-core";
import { describe } from "vitest";
import { testPagesIn } from "./pages/all.js";

// This channel drives a stock Firefox over WebDriver BiDi. Playwright 1.66 sends it a command that ESR 153 lacks.
const launchFirefox = () => firefox.launch({ channel: "moz-firefox", executablePath: findProgram("firefox-esr") });

describe.skipIf(lacks("firefox-esr"))("in Firefox", () => testPagesIn(launchFirefox));
