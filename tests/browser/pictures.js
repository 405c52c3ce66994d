// Takes a picture of every screen and state, at each size, in light and dark, and with large text:
//   cargo build && node tests/browser/pictures.js [TOUR...]
// They go to target/pictures.

import { chromium } from "@playwright/test";
import { PHONE, Program, SIZES, setTextSize, target } from "./harness.js";
import config from "./playwright.config.js";
import { TOURS } from "./tour.js";

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TOURS);

async function takePictures(page, name) {
  // The phone comes last, since the tour goes on from there.
  for (const [size, viewport] of Object.entries(SIZES).reverse()) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${target}/pictures/${name}-${size}-${colorScheme}.png` });
    }
  }
  await setTextSize(page, "150%");
  await page.screenshot({ path: `${target}/pictures/${name}-phone-large-text.png` });
  await setTextSize(page, "");
}

const browser = await chromium.launch(config.projects[0].use.launchOptions);
const programs = [];
try {
  for (const tour of wanted) {
    const page = await browser.newPage({ ...PHONE, deviceScaleFactor: 1, reducedMotion: "reduce" });
    await TOURS[tour]({
      page,
      run: (...args) => programs[programs.push(new Program(...args)) - 1],
      look: (name) => takePictures(page, `${tour}-${name}`),
      tap: (control) => control.tap(),
    });
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), ...programs.map((program) => program.kill())]);
}
