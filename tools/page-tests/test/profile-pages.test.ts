import { lacks } from "@profkit/testing";
import { launchChromium } from "@profkit/testing/chromium";
import { describe } from "vitest";
import { testProfilePagesIn } from "./pages/all.js";

describe.skipIf(lacks("chromium"))("in Chromium", () => testProfilePagesIn(launchChromium));
