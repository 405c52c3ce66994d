// A visit to every screen and state of the page. What is checked, or pictured, at each is up to the caller.
// A new screen is added here, and then has every check.

import { button, cell, expect, inDialog, link, nameField, row, says, startServer, tells, warns } from "./harness.js";

/**
 * @typedef {object} Guide
 * @property {import("@playwright/test").Page} page
 * @property {Function} run starts a program
 * @property {(name: string) => Promise<void>} look is called on each screen
 * @property {(control: import("@playwright/test").Locator) => Promise<void>} tap
 */

const LONGEST_NAME = "Wilhelmina Featherstone!";

const radio = (page, name) => page.getByRole("radio", { name, exact: true });

/** Opens the front page of a new server, as Ada. */
async function arrive({ page, run }) {
  const server = await startServer(run);
  await page.goto(server.url);
  await nameField(page).fill("Ada");
  await page.keyboard.press("Enter");
  await expect(page.locator("#mine")).toBeVisible();
  const client = (name, ...flags) => run("ttt-client", [server.address, "--name", name, ...flags]);
  return { server, client };
}

async function playCells({ page, tap }, cells) {
  for (const name of cells.split(" ")) {
    await says(page, "Your turn");
    await tap(cell(page, name));
    await expect(cell(page, name)).not.toHaveAccessibleName(/empty/);
  }
}

/** @type {Record<string, (guide: Guide) => Promise<void>>} */
export const TOURS = {
  async lobby(guide) {
    const { page, look, tap } = guide;
    const { client } = await arrive(guide);
    await look("empty");
    await tap(radio(page, "Your own board"));
    await page.getByLabel("Columns").fill("27");
    await tap(page.locator("summary"));
    await look("own-board");
    await tap(page.locator("summary"));
    await tap(radio(page, "Classic, 3x3"));

    const cy = client("Cy", "--board", "9x9:5");
    await cy.expect("Waiting");
    const di = client("Di", "--board", "9x9:5");
    await expect(row(page, "Watch: Cy")).toBeVisible();
    await look("a-game");
    client(LONGEST_NAME, "--board", "gomoku", "--clock", "1+0");
    await expect(row(page, "Play: Wilhelmina")).toBeVisible();
    await look("people");

    await tap(row(page, "Watch: Cy"));
    cy.types("e5;d4;f4");
    di.types("e4;f6");
    await expect(cell(page, "f4")).toHaveAccessibleName(/X/);
    await look("watching");
    di.types("resign");
    await says(page, "X wins");
    await look("watched");

    await page.goBack();
    await tap(button(page, "Play anyone"));
    await says(page, "Waiting for an opponent");
    await look("waiting");
  },

  async friend(guide) {
    const { page, look, tap } = guide;
    const { client } = await arrive(guide);
    await tap(radio(page, "10 min + 5 s"));
    await tap(button(page, "Invite a friend"));
    await says(page, "Waiting for your friend");
    await look("invitation");

    const friend = client(LONGEST_NAME, "--room", page.url().split("#room=")[1]);
    await playCells(guide, "a1");
    friend.types("say Good luck!");
    await expect(page.getByRole("log")).toContainText("Good luck!");
    await look("playing");
    friend.types("draw");
    await expect(button(page, "Accept")).toBeVisible();
    await look("offer");
    await tap(button(page, "Decline"));
    await expect(button(page, "Accept")).toBeHidden();
    await tap(button(page, "Resign"));
    await look("question");
    await tap(inDialog(page, "Cancel"));

    friend.types("b1;c3;a2");
    await playCells(guide, "b2 a3 c1");
    await says(page, "X wins");
    await look("won");
    await tap(button(page, "Change…"));
    await look("other-terms");
    await tap(inDialog(page, "Cancel"));
    await tap(button(page, "Rematch"));
    await friend.expect("Your opponent asks for a rematch");
    friend.types("accept;a1;a2;a3");
    await playCells(guide, "b2 c1");
    await says(page, "X wins");
    await look("lost");
    await tap(button(page, "Review"));
    await expect(button(page, "Retry my mistakes")).toBeVisible();
    await look("review");
    await tap(cell(page, "c3"));
    await expect(page.locator("#note")).toContainText("From here");
    await look("branch");
    await tap(button(page, "Back to the game"));
    await tap(button(page, "Retry my mistakes"));
    await says(page, "Find a better move");
    await look("retry");

    await tap(button(page, "Leave"));
    await tap(page.getByRole("link", { name: "Past games" }));
    await expect(row(page, "Open: Wilhelmina.* You lost")).toBeVisible();
    await look("past-games");
  },

  async bot(guide) {
    const { page, look, tap } = guide;
    const { server } = await arrive(guide);
    await tap(radio(page, "Gomoku, 15x15"));
    await tap(radio(page, "easy"));
    await tap(button(page, "Play the bot"));
    await says(page, "Your turn");
    await tap(cell(page, "h8"));
    await look("aiming");
    await tap(button(page, "Play h8"));
    await expect(page.locator("#moves li")).toHaveCount(2);
    await tap(button(page, "Hint"));
    await expect(page.locator("#note")).toContainText("Hint: ");
    await look("hint");
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog")).toContainText("Undo");
    await look("keys");
    await page.keyboard.press("Escape");

    await page.goBack();
    await expect(row(page, "Open: easy bot")).toBeVisible();
    await look("your-games");
    await page.goForward();
    await says(page, "Your turn");
    await server.kill();
    await warns(page, "No connection");
    await tap(cell(page, "a1"));
    await tap(button(page, "Play a1"));
    await look("no-connection");
  },

  async puzzle(guide) {
    const { page, look, tap } = guide;
    await arrive(guide);
    await tap(link(page, "Puzzles"));
    await says(page, "win in 2");
    await look("posed");
    await tap(button(page, "Hint"));
    await expect(page.locator("#note")).toContainText("Hint: ");
    await tap(button(page, "Show the answer"));
    await expect(page.locator("#note")).toContainText("The answer: ");
    await look("answer");
  },

  async analysis(guide) {
    const { page, look, tap } = guide;
    await arrive(guide);
    await tap(link(page, "Analyse"));
    await says(page, "Setting up");
    await tap(cell(page, "a1"));
    await expect(cell(page, "b2")).toHaveAccessibleName("b2, empty, draw");
    await expect(cell(page, "b1")).toHaveAccessibleName("b1, empty, loss");
    await look("shaded");
    await tap(button(page, "Share"));
    await expect(page.getByLabel("Link to this board")).toBeVisible();
    await look("link");
    await tap(inDialog(page, "Close"));
    await tap(button(page, "Open…"));
    await page.getByLabel("Or paste").fill("b2 a1 b2");
    await tap(inDialog(page, "Open"));
    await expect(page.getByRole("dialog")).toContainText("b2 is taken");
    await expect(page.locator("#board .taken")).toHaveCount(1);
    await look("refused");
  },

  async gomoku({ page, run, look, tap }) {
    const server = await startServer(run);
    await page.goto(`${server.url}#analyse=15x15:5,h8-i9-g9-i7-i8-g8-h9-h7-f9-j7-g7-e9-h10-k7-j9-l7`);
    await tap(button(page, "Review"));
    await expect(button(page, "Retry my mistakes")).toBeVisible();
    await look("review");
    await tap(button(page, "Shade"));
    await expect(page.locator("[data-sign=best]")).toBeVisible();
    await look("shaded");
    await tap(button(page, "Retry my mistakes"));
    await says(page, "Find a better move");
    await look("retry");
  },

  async entrant(guide) {
    const { page, look, tap } = guide;
    const { client } = await arrive(guide);
    const organiser = client(
      "Ms Okafor",
      "--organise",
      "cup",
      "--board",
      "9x9:5",
      "--opening",
      "swap2",
      "--clock",
      "5+3",
    );
    await organiser.expect("Entered");
    await tap(link(page, "Join a tournament"));
    await page.getByLabel("Its word").fill("cap");
    await tap(button(page, "Next"));
    await expect(page.locator("#word")).toContainText("No tournament here has that word");
    await look("wrong-word");
    await page.getByLabel("Its word").fill("Cup");
    await tap(button(page, "Next"));
    const rival = client(LONGEST_NAME, "--tournament", "cup");
    await expect(page.getByRole("rowheader")).toContainText(LONGEST_NAME);
    await look("join");
    await tap(button(page, "Join"));
    await says(page, "You are in");

    organiser.types("start");
    await expect(page.locator("#note")).toContainText(/X, O and X/);
    organiser.types("hold");
    await look("swap2");
    rival.types("resign");
    await expect(page.locator("#headline")).toHaveText("You win!");
    await tap(button(page, "Take a break"));
    await expect(button(page, "I'm back")).toBeVisible();
    await look("won");
    await tap(button(page, "Standings"));
    for (const name of ["Cy", "Di"]) client(name, "--tournament", "cup");
    organiser.types("start");
    await expect(row(page, "Watch: ")).toBeVisible();
    await look("on-a-break");
    organiser.types("stop");
    await says(page, "Tournament over");
    await look("podium");

    await tap(button(page, "Leave"));
    await tap(link(page, "Ladder"));
    await expect(page.getByRole("heading", { name: "Ladder" })).toBeVisible();
    await look("ladder");
  },

  async organiser(guide) {
    const { page, look, tap } = guide;
    const { server, client } = await arrive(guide);
    await tap(link(page, "Make a tournament"));
    await expect(button(page, "Make the tournament")).toBeEnabled();
    await look("make");
    await tap(button(page, "Make the tournament"));
    await expect(button(page, "Start")).toBeDisabled();
    await look("empty");
    const word = page.url().split("#tournament=")[1];
    const cy = client("Cy", "--tournament", word);
    client(LONGEST_NAME, "--tournament", word);
    await page.goto(`${server.url}#projector=${word}`);
    await expect(page.getByRole("heading", { name: "2 joined" })).toBeVisible();
    await look("projector-open");
    await tap(button(page, "Start"));
    await expect(page.locator("#projector .miniature")).toBeVisible();
    await look("projector");
    await tap(button(page, "Pause"));
    await says(page, "Paused");
    cy.types("resign");
    await expect(page.locator("#projector .miniature")).toBeHidden();
    await tap(link(page, "Manage"));
    await expect(button(page, "Go on")).toBeVisible();
    await look("paused");
    await tap(link(page, "Results"));
    await expect(button(page, "Correct game 1")).toBeVisible();
    await look("results");
    await tap(button(page, "Correct game 1"));
    await look("correct");
  },

  async newcomer({ page, run, look, tap }) {
    const server = await startServer(run);
    await page.goto(`${server.url}#you`);
    await expect(button(page, "Sign in")).toBeVisible();
    await look("sign-in");
    const flags = ["--name", LONGEST_NAME, "--room", "tea", "--board", "9x9:5", "--clock", "5+3"];
    await run("ttt-client", [server.address, ...flags]).expect("Waiting");
    await page.goto(`${server.url}#room=tea`);
    await says(page, "invites you");
    await look("invited");
    await nameField(page).fill("easy bot");
    await tap(button(page, "Join"));
    await expect(page.getByRole("dialog")).toContainText("is taken");
    await look("name-taken");
    await tap(inDialog(page, "Be easy bot 2"));
    await says(page, "to move");

    await page.goto(`${server.url}#you`);
    await tap(button(page, "Sign-in code"));
    await expect(page.getByLabel("Sign-in link")).toBeVisible();
    await look("code");
  },

  async door({ page, run, look, tap }) {
    const server = await startServer(run, [], "0", "0", { TTT_PASSWORD: "sesame" });
    await page.goto(server.url);
    await expect(page.getByRole("dialog")).toBeVisible();
    await look("password");
    await tap(inDialog(page, "Cancel"));
    await look("barred");
    await tap(button(page, "Enter the password"));
    await page.getByRole("dialog").getByRole("textbox").fill("sesame");
    await tap(inDialog(page, "Enter"));
    await expect(button(page, "Play the bot")).toBeVisible();
    await page.waitForFunction(() => localStorage["ttt.password"]);
    await fetch(new URL("host", server.url), {
      method: "POST",
      headers: { authorization: `Bearer ${new URL(server.hostUrl).hash.slice(1)}` },
      body: JSON.stringify({ search: "", order: { tell: "The club closes in ten minutes." } }),
    });
    await expect(button(page, "Dismiss")).toBeVisible();
    await look("notice");
    await tap(button(page, "Dismiss"));
    server.child.kill("SIGTERM");
    await warns(page, "has stopped");
    await look("stopped");
  },

  async host({ page, run, look, tap }) {
    const server = await startServer(run);
    await run("ttt-client", [server.address, "--name", "Cy", "--bot"]).expect("Your turn");
    await run("ttt-client", [server.address, "--name", LONGEST_NAME]).expect("Waiting");
    await page.goto(server.hostUrl);
    await says(page, "1 in play");
    await look("people");
    await tap(button(page, "Manage: Cy"));
    await look("manage");
    await tap(button(page, "Remove: Cy"));
    await look("question");
    await tap(inDialog(page, "Remove"));
    await tells(page, "Cy");
    await look("removed");
  },
};
