import { execFileSync } from "node:child_process";
import { target } from "./harness.js";

export default {
  outputDir: `${target}/browser-tests`,
  reporter: "list",
  workers: 1,
  // Only a test that has already failed waits this long.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    },
  },
};
