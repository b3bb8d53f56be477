import { findProgram } from "@profkit/testing";
import { firefox } from "playwright-core";

// Spare processes, thumbnails and the like cost time at each page, and no test needs them.
const firefoxUserPrefs = {
  "dom.ipc.processPrelaunch.enabled": false,
  "browser.newtab.preload": false,
  "browser.sessionhistory.max_total_viewers": 0,
  "browser.pagethumbnails.capturing_disabled": true,
  "browser.translations.enable": false,
  "places.history.enabled": false,
};

// This channel drives a stock Firefox over WebDriver BiDi. Playwright 1.66 sends it a command that ESR 153 lacks.
export const launchFirefox = () =>
  firefox.launch({ channel: "moz-firefox", executablePath: findProgram("firefox-esr"), firefoxUserPrefs });
