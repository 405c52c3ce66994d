import {
  button,
  cell,
  decodeQr,
  downloaded,
  expect,
  invite,
  nameField,
  PHONE,
  pick,
  play,
  says,
  test,
} from "./harness.js";

test("a friend scans the code, and they play, chat and play again", async ({ server, visit, join }) => {
  const ada = await visit(server.url, { colorScheme: "dark", permissions: ["clipboard-read"] });
  await nameField(ada).fill("Ada");
  const link = await invite(ada);
  await button(ada, "Copy").click();
  expect(await ada.evaluate(() => navigator.clipboard.readText())).toBe(link);
  const bo = await join(decodeQr(await ada.screenshot()), { ...PHONE, name: "Bo" });
  await says(bo, "Waiting for Ada to move");
  await expect(ada).toHaveTitle(/Your turn/);
  await play([ada, bo], "a1 a2 b1 b2 c1");
  await says(bo, "X wins: a1 b1 c1");
  await expect(ada.locator("#state")).toHaveText("You win!3 in a row.");
  await expect(bo.locator("#headline")).toHaveText("Ada wins");
  await expect(bo.locator(".strike")).toBeAttached();

  await bo.getByLabel("Message", { exact: true }).fill("again?");
  await button(bo, "Send").click();
  await expect(ada.getByRole("log")).toContainText("Bo: again?");
  await button(bo, "Rematch").click();
  await button(ada, "Accept").click();
  await says(bo, "Your turn");
  await expect(bo.locator("#right")).toContainText("Ada");
  await expect(bo.locator("#score")).toHaveText("0–1");
  await play([bo, ada], "a1 b2");
  await button(ada, "Resign").click();
  await button(ada.getByRole("dialog"), "Resign").click();
  await says(bo, "X wins: O resigned");
});

test("the client hosts a page, and another page watches", async ({ run, visit, join }) => {
  const host = run("ttt-client", ["--host", "0", "--bind", "127.0.0.1", "--name", "Ada"]);
  const link = `http${await host.expect("  http")}`;
  const friend = await join(link, PHONE);
  await says(friend, "Waiting for Ada to move");
  const watcher = await visit(link);
  await button(watcher, "Watch").click();
  await says(watcher, "Waiting for Ada to move");
  host.types("a1;b1;c1");
  await play([friend], "a2 b2");
  expect(await host.expect("X wins: ")).toBe("a1 b1 c1");
  await says(watcher, "X wins");
});

test("anyone meets the client, on remembered choices, and can be watched", async ({ server, run, visit }) => {
  const page = await visit(server.url);
  await pick(page, "9x9, 5 in a row");
  await page.reload();
  await button(page, "Play anyone").click();
  await says(page, "Waiting for an opponent");
  expect(await run("ttt-client", [server.address]).expect("Board: ")).toBe("9x9, 5 in a row.");
  const watcher = await visit(server.url);
  await button(watcher, "Watch").click();
  await play([page], "e5");
  await expect(cell(watcher, "e5")).toHaveAccessibleName("e5, X, last move");
});

test("the bot gives a hint on the board, for its key", async ({ server, visit }) => {
  const page = await visit(server.url);
  await pick(page, "O, second");
  await button(page, "Play the bot").click();
  await expect(button(page, "Hint")).toBeEnabled();
  await page.keyboard.press("h");
  await expect(page.locator("#note")).toContainText("Hint: ");
  await expect(page.getByRole("button", { name: /empty, suggested/ })).toHaveCount(1);
});

test("after a draw with the bot, the next step is a bigger board", async ({ server, visit }) => {
  const page = await visit(server.url);
  await pick(page, "Your own board");
  for (const [field, cells] of Object.entries({ Columns: "3", Rows: "2", "In a row": "3" })) {
    await page.getByLabel(field, { exact: true }).fill(cells);
  }
  await pick(page, "best");
  await button(page, "Play the bot").click();
  for (const moves of [0, 2, 4]) {
    await expect(page.locator("#moves li")).toHaveCount(moves);
    await button(page, "Hint").click();
    await page.getByRole("button", { name: /suggested/ }).click();
  }
  await expect(page.locator("#headline")).toHaveText("A draw");
  await button(page, "Bigger board").click();
  await expect(page.locator("#title")).toHaveText("3x3, 3 in a row");
});

test("a watcher is taken on to the next game", async ({ server, run, visit }) => {
  const client = (name, board) => run("ttt-client", [server.address, "--name", name, "--board", board]);
  const cy = client("Cy", "4x4:4");
  await cy.expect("Waiting");
  client("Di", "4x4:4");
  const page = await visit(server.url);
  await button(page, "Watch").click();
  await says(page, "Waiting for Cy");
  await client("Ed", "5x5:4").expect("Waiting");
  await client("Flo", "5x5:4").expect("You are O");
  cy.types("resign");
  await expect(page.getByRole("button", { name: "Stay here" })).toBeVisible();
  await says(page, "Waiting for Ed");
});

test("a game by keyboard is reviewed, stepped through and saved", async ({ server, visit }) => {
  const page = await visit(server.url);
  await button(page, "Two at this screen").click();
  for (const [ply, keys] of ["1", "2", "ArrowUp ArrowDown Enter", "9", "7", "4", "3"].entries()) {
    await says(page, `Your turn, ${"XO"[ply % 2]}`);
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  }
  await says(page, "X wins");
  await button(page, "Review").click();
  await expect(page.locator("#note")).toContainText("Move 2, O b1, lost the game");
  await expect(cell(page, "b2")).toHaveAccessibleName("b2, empty, suggested");
  await page.keyboard.press("ArrowRight");
  await says(page, "Move 3 of 7: X b2");
  expect(JSON.parse(await downloaded(page, "Save as JSON")).moves.join(" ")).toBe("a1 b1 b2 c3 a3 a2 c1");
});

test("on small cells a finger aims first, and nothing scrolls sideways", async ({ server, visit }) => {
  const page = await visit(server.url, PHONE);
  await pick(page, "Your own board");
  await page.getByLabel("Columns").fill("27");
  await button(page, "Two at this screen").tap();
  await expect(page.getByText("Each side can have")).toContainText("26");
  for (const side of ["Columns", "Rows"]) await page.getByLabel(side).fill("26");
  await button(page, "Two at this screen").tap();
  for (const name of ["m13", "z26", "z26"]) await cell(page, name).tap();
  await says(page, "Your turn, O");
  await expect(page.locator("#moves")).toHaveText("z26");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("names, words and chat stay text", async ({ server, run, join }) => {
  const [name, chat] = ["<b id=bad>&amp;</b>", `<img id=bad src=x onerror="alert(1)">${"w".repeat(150)}`];
  const client = run("ttt-client", [server.address, "--room", "<i> & é", "--name", name]);
  await client.expect("Waiting");
  const page = await join(`${server.url}#room=${encodeURIComponent("<I> & É")}`, PHONE);
  client.types(`say ${chat}`);
  await expect(page.getByRole("log")).toHaveText(`${name}: ${chat}`);
  await says(page, name);
  await expect(page.locator("#bad")).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
