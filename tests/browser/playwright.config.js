import { execFileSync } from "node:child_process";
import { target } from "./harness.js";

const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

export default {
  outputDir: `${target}/browser-tests`,
  reporter: "list",
  // Much of a test is waiting, so there is one more than a small machine has cores.
  workers: 3,
  fullyParallel: true,
  // A test that passes only at its second try is listed as flaky, and should be mended.
  retries: 1,
  // Only a test that has already failed waits this long.
  timeout: 180_000,
  use: { actionTimeout: 60_000 },
  projects: [
    {
      name: "chromium",
      // The shell opens a page in a fraction of the time that the whole browser takes.
      use: { launchOptions: { executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell") } },
    },
    {
      name: "firefox",
      grep: /a friend scans the code/,
      use: {
        browserName: "firefox",
        // This channel drives an ordinary Firefox, rather than Playwright's own build.
        // Playwright 1.66 sends it a command that ESR 153 lacks, so package.json keeps an older one.
        channel: "moz-firefox",
        launchOptions: { executablePath: process.env.FIREFOX ?? onPath("firefox-esr") },
      },
    },
  ],
};
