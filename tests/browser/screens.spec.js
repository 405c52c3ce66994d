// What must hold on every screen of the tour.

import AxeBuilder from "@axe-core/playwright";
import { button, expect, link, PHONE, SIZES, setTextSize, test } from "./harness.js";
import { TOURS } from "./tour.js";

/** Longer than a control stays deaf, in milliseconds. */
const PAUSE = 500;

/** Runs in the page. Returns each text that reaches beyond the screen, or beyond a box that should hold it. */
function cutOffTexts() {
  const cutOff = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    if (text.parentElement.closest(".unseen, .scrolls")) continue;
    const range = document.createRange();
    range.selectNode(text);
    const holder = text.parentElement.closest("button, label, .seat, .card, .row, dialog, body");
    const box = holder.getBoundingClientRect();
    const isOutside = ({ left, right, width }) => width > 0 && (left < box.left - 1 || right > box.right + 1);
    if ([...range.getClientRects()].some(isOutside)) cutOff.push(text.data);
  }
  if (document.documentElement.scrollWidth > 360) cutOff.push("the page itself");
  return cutOff;
}

for (const [name, tour] of Object.entries(TOURS)) {
  test(`${name}: each screen passes axe, cuts nothing off, and keeps the board still`, async ({ run, visit }) => {
    test.slow();
    const page = await visit("about:blank", { ...PHONE, reducedMotion: "reduce" });
    const boardPlaces = new Set();
    // The other mode is for frames, of which the page has none, and opens a page for each run.
    const axe = () => new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const look = async (screen) => {
      expect((await axe().analyze()).violations, screen).toEqual([]);
      await page.emulateMedia({ colorScheme: "dark" });
      expect((await axe().withRules("color-contrast").analyze()).violations, screen).toEqual([]);
      await page.emulateMedia({ colorScheme: "light" });

      const board = await page.evaluate(() => {
        const { width, top } = document.querySelector("#board")?.getBoundingClientRect() ?? {};
        return width && `${width} wide at ${top + scrollY}`;
      });
      if (board) boardPlaces.add(board);
      for (const size of ["200%", ""]) {
        await setTextSize(page, size);
        expect.soft(await page.evaluate(cutOffTexts), `${screen} ${size}`).toEqual([]);
      }
    };
    await tour({ page, run, look, tap: (control) => control.tap() });
    expect([...boardPlaces].slice(1)).toEqual([]);
  });
}

test("on a tablet and a laptop, the front page needs no scrolling to start a game", async ({ server, visit }) => {
  for (const viewport of [SIZES.tablet, SIZES.desktop]) {
    const page = await visit(server.url, { viewport });
    await expect(button(page, "Play the bot")).toBeInViewport({ ratio: 1 });
    await expect(link(page, "Make a tournament")).toBeInViewport({ ratio: 1 });
  }
});

/** Runs in the page. It watches what a finger would see and reach, and knows nothing of how taps.js works. */
function watchControls() {
  const describe = (control) => {
    const { left, top } = control.getBoundingClientRect();
    let scrolled = 0;
    for (let box = control; box; box = box.parentElement) scrolled += box.scrollTop;
    // "Play h8" always plays the aim, whichever cell it names.
    const meaning = control.dataset.meaning ?? control.textContent;
    return [Math.round(left), Math.round(top + scrolled), meaning].join();
  };
  const inReach = () => {
    const all = (document.querySelector("dialog[open]") ?? document).querySelectorAll("button, a, input, select");
    // One cell stands for them all.
    return [...all].filter((control) => control.offsetWidth > 0 && !control.matches("#board button ~ button"));
  };
  let settled = new Map();
  window.finger = {
    clicks: [],
    /** Takes everything on the screen as having been seen. */
    settle() {
      settled = new Map(inReach().map((control) => [control, describe(control)]));
    },
    /** The controls that have appeared, moved or changed their words since. */
    changed: () => inReach().filter((control) => settled.get(control) !== describe(control)),
  };
  const note = ({ target, detail }) => {
    const control = target.closest("button, a, label, input, select, summary");
    if (control && detail > 0) window.finger.clicks.push(control.ariaLabel ?? control.textContent);
  };
  document.addEventListener("click", note, true);
}

/** Touches the middle of a control, whether or not it is ready. */
async function touch(page, control, times) {
  const { x, y, width, height } = await control.evaluate((element) => {
    element.scrollIntoView({ block: "nearest" });
    return element.getBoundingClientRect().toJSON();
  });
  for (let touches = 0; touches < times; touches++) await page.touchscreen.tap(x + width / 2, y + height / 2);
  return page.evaluate(() => window.finger.clicks.splice(0));
}

for (const [name, tour] of Object.entries(TOURS)) {
  test(`${name}: nothing that has just appeared or moved takes a tap, and a double tap is one`, async ({
    run,
    visit,
  }) => {
    test.slow();
    const page = await visit("about:blank", { ...PHONE, reducedMotion: "reduce" });
    await page.addInitScript(watchControls);
    // The page's time stands still but for the pauses below, so every tap here comes "at once".
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    let tried = 0;

    const look = async (screen) => {
      const changed = await page.evaluateHandle(() => window.finger.changed());
      for (const control of (await changed.getProperties()).values()) {
        expect(await touch(page, control, 1), screen).toEqual([]);
        tried++;
      }
      await pause();
    };
    const pause = async () => {
      await page.clock.runFor(PAUSE);
      await page.evaluate(() => window.finger.settle());
    };
    const tap = async (control) => {
      await expect(control).toBeEnabled();
      await expect(async () => {
        await pause();
        await control.tap({ trial: true, timeout: 2000 });
      }).toPass();
      // A second tap on a cell or a radio button means what the first did.
      const isRepeatable = await control.evaluate((element) => element.matches("#board *, input"));
      expect(await touch(page, control, isRepeatable ? 1 : 2), `${control}`).toHaveLength(1);
    };
    await tour({ page, run, look, tap });
    expect(tried).toBeGreaterThan(0);
  });
}
