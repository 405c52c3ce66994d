// Draws the README's pictures of the page:  cargo build && node tests/browser/picture.js [page] [projector]

import { chromium } from "@playwright/test";
import { button, expect, invite, nameField, PHONE, Program, play, startServer } from "./harness.js";
import config from "./playwright.config.js";

/** The moves of a tournament's games on 7x7:4. X wins the first, O wins the second, and the others go on. */
const FINISHED = ["d4 d3 c4 e4 c5 c2 b4 f6 a4", "a1 d4 a3 d5 g1 d3 g7 d2"];
const UNFINISHED = ["d4 e3 c4 e4 e5 c3 d3", "c3 d4 d3 e3 c5 c4", "d4 d5 e5 c3 e4 c4 e3 e6", "e4 d4 d5 c6 d3"];

/** Each returns a page that is ready to be pictured. */
const PICTURES = {
  async page() {
    const server = await startServer(run);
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
    // A click may have scrolled the page.
    await ada.evaluate(() => scrollTo(0, 0));
    return ada;
  },

  async projector() {
    const server = await startServer(run, ["--public-url", "http://example.org/ttt"]);
    const client = (...flags) => run("ttt-client", [server.address, ...flags]);
    const names = ["Ada", "Bo", "Cy", "Di", "Eli", "Flo", "Gus", "Hal"];
    const plan = ["--title", "Class cup", "--board", "7x7:4", "--entrants", String(names.length)];
    await client("--organise", "cup", ...plan).expect("Entered");
    const entrants = new Map(names.map((name) => [name, client("--tournament", "cup", "--name", name)]));
    await playRound(entrants, [...FINISHED, ...FINISHED]);
    await playRound(entrants, UNFINISHED);
    const page = await browser.newPage({ viewport: { width: 1024, height: 576 }, reducedMotion: "reduce" });
    await page.goto(`${server.url}#projector=cup`);
    await expect(page.locator("#projector .miniature")).toHaveCount(UNFINISHED.length);
    // The boards are sent only now and then, so the first may lack the last moves.
    await page.waitForTimeout(2000);
    return page;
  },
};

/**
 * Waits for every entrant's next game, and has each pair play one of `games`.
 * @param {Map<string, Program>} entrants by name
 */
async function playRound(entrants, games) {
  const left = [...games];
  for (const entrant of entrants.values()) {
    let seat;
    while (!seat) seat = (await entrant.expect("You are ")).match(/^([XO]), playing against (\w+)/);
    if (seat[1] === "O") continue;
    const pair = [entrant, entrants.get(seat[2])];
    for (const [ply, cell] of left.pop().split(" ").entries()) pair[ply % 2].types(cell);
  }
}

const programs = [];
const run = (...args) => programs[programs.push(new Program(...args)) - 1];
const browser = await chromium.launch(config.projects[0].use.launchOptions);
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) {
    const page = await PICTURES[name]();
    await page.screenshot({ path: `${import.meta.dirname}/../../docs/${name}.png` });
  }
} finally {
  await Promise.all([browser.close(), ...programs.map((program) => program.kill())]);
}
