import { testProfilePagesIn } from "@profkit/page-tests";
import { lacks } from "@profkit/testing";
import { describe } from "vitest";
import { launchFirefox } from "./firefox.js";

describe.skipIf(lacks("firefox-esr"))("in Firefox", () => testProfilePagesIn(launchFirefox));
