// Getting better on the page: reviews, puzzles, and boards that are set up, linked or opened.

import {
  button,
  cell,
  downloaded,
  expect,
  goHome,
  inDialog,
  invite,
  link,
  PHONE,
  pick,
  play,
  says,
  setHidden,
  startServer,
  test,
} from "./harness.js";

const notes = (page, text) => expect(page.locator("#note")).toContainText(text);
const move = (page, name) => page.locator("#moves").getByText(name, { exact: true });
/** O's second move loses this game. */
const LOST_BY_O = "a1 b2 c3 c1 a3 a2 b3";

/** Does what a phone does when its user looks at something else, and waits for the new socket's first answer. */
async function lookAway(page) {
  const opened = page.waitForEvent("websocket");
  await setHidden(page, true);
  await setHidden(page, false);
  await (await opened).waitForEvent("framereceived");
}

test("a review's branches outlast a reload, and the friend stays in the room", async ({ server, visit, join }) => {
  const x = await visit(server.url);
  await pick(x, "X, first");
  const o = await join(await invite(x), PHONE);
  await play([x, o], LOST_BY_O.slice(0, 8));
  for (const name of ["Shade", "Hint", "Share", "Save as SGF"]) await expect(button(o, name)).toBeHidden();
  await play([o, x], LOST_BY_O.slice(9));
  await button(o, "Review").click();
  await notes(o, "Move 4, O c1, lost the game");
  await move(o, "b2").click();
  await says(o, "Move 2 of 7");
  await cell(o, "b1").click();
  await notes(o, "It is a draw with best play, such as O c1");
  await cell(o, "a3").click();
  await notes(o, "From here X wins, by c1");

  await o.reload();
  await says(o, "Trying move 4: O a3");
  await notes(o, "From here X wins, by c1");
  await button(o, "Back to the game").click();
  await says(o, "Move 2 of 7");
  await expect(move(o, "c1?")).toBeVisible();
  await o.getByRole("img", { name: "Who stood better" }).click({ position: { x: 2, y: 30 } });
  await says(o, "The start of the game");
  await button(o, "Move 3: X b1 a3").click();
  await says(o, "Trying move 4: O a3");

  await says(x, "X wins");
  await button(x, "Rematch").click();
  await button(o, "Accept").click();
  await says(o, "Your turn");
  await expect(o.locator("#graph")).toBeHidden();
});

test("a retry refutes a wrong move, outlasts a new socket, and takes any that holds", async ({ server, visit }) => {
  const page = await visit(`${server.url}#analyse=3x3:3,${LOST_BY_O.replaceAll(" ", "-")}`);
  await button(page, "Review").click();
  await button(page, "Retry my mistakes").click();
  await says(page, "Find a better move for O");
  await expect(page.locator("#moves li")).toHaveCount(3);
  await page.reload();
  await says(page, "Find a better move for O");
  await cell(page, "a3").click();
  await notes(page, "a3 is no better");
  await expect(cell(page, "c1")).toHaveAccessibleName("c1, empty, reply");
  await cell(page, "c2").click();
  await says(page, "Solved!");
  await expect(button(page, "Next mistake")).toBeHidden();
});

test("a puzzle waits where it was left, and solving it leads to a harder one", async ({ server, visit }) => {
  const page = await visit(server.url, PHONE);
  await link(page, "Puzzles").click();
  await notes(page, "Puzzle 1 of");
  await cell(page, "b1").click();
  await notes(page, "b1 does not win in 2: O answers c1");
  await goHome(page);
  await link(page, "Puzzles").click();
  await notes(page, "Puzzle 1 of");
  await cell(page, "c1").click();
  await says(page, "win in 1");
  await page.reload();
  await notes(page, "c1 is right. O answers b1");
  await cell(page, "c2").click();
  await notes(page, "Your streak: 1 day");
  await button(page, "Next puzzle").click();
  await notes(page, "Puzzle 13 of");
  await lookAway(page);
  await button(page, "Skip").click();
  await notes(page, "Puzzle 14 of");
  await button(page, "Hint").click();
  await notes(page, "Hint: ");
  await page.reload();
  await notes(page, "Hint: ");
});

test("a win that was missed comes back as a puzzle", async ({ server, run, visit }) => {
  const page = await visit(server.url);
  await pick(page, "X, first");
  const room = (await invite(page)).split("#room=")[1];
  const friend = run("ttt-client", [server.address, "--room", room]);
  await friend.expect("You");
  friend.types("a2;b2;c2");
  for (const name of ["a1", "b1", "c3"]) {
    await says(page, "Your turn");
    await play([page], name);
  }
  await button(page, "Review").click();
  await button(page, "Retry my mistakes").waitFor();
  await page.goto(`${server.url}#puzzle`);
  await notes(page, "You missed this win in a game");
});

test("everyone has the same puzzle of the day, once they have given the password", async ({ run, visit }) => {
  const server = await startServer(run, [], "0", "0", { TTT_PASSWORD: "sesame" });
  const boards = [];
  for (const options of [PHONE, undefined]) {
    const page = await visit(`${server.url}#daily`, options);
    await page.getByRole("dialog").getByRole("textbox").fill("sesame");
    await inDialog(page, "Enter").click();
    await notes(page, "The puzzle of the day");
    boards.push(await page.locator("#board").ariaSnapshot());
  }
  expect(boards[0]).toBe(boards[1]);
});

test("a position is set up, shaded, and shared by a link", async ({ server, visit }) => {
  const page = await visit(`${server.url}#analyse`);
  await button(page, "Other board…").click();
  await pick(page.getByRole("dialog"), "Gomoku, 15x15");
  await inDialog(page, "Set up").click();
  await expect(cell(page, "o15")).toBeVisible();
  await page.goto(`${server.url}#analyse=3x3:3`);
  await button(page, "Change the board").click();
  await play([page], "a1 b1");
  await cell(page, "b1").click();
  await expect(cell(page, "b1")).toHaveAccessibleName("b1, O");
  await page.reload();
  await says(page, "Setting up, with X to move");
  await expect(cell(page, "b2")).toHaveAccessibleName("b2, empty, win");
  await button(page, "Try moves").click();
  await play([page], "b2 c3");
  await button(page, "Previous move").click();
  await says(page, "Trying move 1");
  await button(page, "Share").click();
  const shared = await page.getByLabel("Link to this board").inputValue();
  expect(shared).toBe(`${server.url}#analyse=XO./.../...+x+3,b2-c3&move=1`);
  await says(await visit(shared, PHONE), "Move 1 of 2: X b2");

  await page.goto(`${server.url}#analyse=3x3:3,b2-b2`);
  await expect(page.getByRole("dialog")).toContainText("That link is damaged: b2 is taken by X.");
  await inDialog(page, "Cancel").click();
  await says(page, "Setting up");
});

test("SGF is saved with its branches and comments, and opens again as it was", async ({ server, visit }) => {
  const page = await visit(`${server.url}#analyse`);
  const open = async (buffer) => {
    await button(page, "Open…").click();
    await page.getByLabel("A file").setInputFiles({ name: "game.sgf", mimeType: "text/plain", buffer });
  };
  await button(page, "Open…").click();
  await page.getByLabel("Or paste").fill(LOST_BY_O);
  await inDialog(page, "Open").click();
  await button(page, "Review").click();
  await notes(page, "lost the game");
  await cell(page, "b1").click();
  await says(page, "Trying move 4: O b1");
  const sgf = await downloaded(page, "Save as SGF");
  expect(sgf).toMatch(/W\[ca\]C\[Move 4, O c1, lost the game.*\(;W\[ba\]\)/s);

  await page.goto(`${server.url}#analyse`);
  await open(Buffer.from(`\ufeff${sgf}`, "utf16le"));
  await move(page, "c1").click();
  await page.reload();
  await notes(page, "Comment: Move 4, O c1, lost the game");
  await expect(button(page, "Move 4: O b1")).toBeVisible();
  expect(await downloaded(page, "Save as SGF")).toBe(sgf);

  await open(Buffer.alloc(1 << 20, "x"));
  await expect(page.getByRole("dialog")).toContainText("too long to open here (limit: 64 KiB)");
  await inDialog(page, "Cancel").click();
  await page.reload();
  await expect(button(page, "Move 4: O b1")).toBeVisible();
});
