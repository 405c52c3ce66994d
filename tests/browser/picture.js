// Draws the README's picture of the page:  cargo build && node tests/browser/picture.js

import { chromium } from "@playwright/test";
import { button, invite, nameField, PHONE, Program, play, startServer } from "./harness.js";
import config from "./playwright.config.js";

const server = await startServer((...args) => new Program(...args));
const browser = await chromium.launch(config.projects[0].use.launchOptions);
try {
  const open = async (name) => {
    const page = await browser.newPage({ ...PHONE, viewport: { width: 360, height: 574 }, reducedMotion: "reduce" });
    await page.goto(server.url);
    await nameField(page).fill(name);
    return page;
  };
  const [ada, bo] = [await open("Ada"), await open("Bo")];
  await bo.goto(await invite(ada));
  await nameField(bo).fill("Bo");
  await button(bo, "Join").click();
  await play([ada, bo], "a1 b1 b2 a3 c3");
  await button(ada, "Rematch").waitFor();
  await ada.screenshot({ path: `${import.meta.dirname}/../../docs/page.png` });
} finally {
  await Promise.all([browser.close(), server.kill()]);
}
