// Slips of the finger, and things left over, that could cost a game. screens.spec.js has the rule for taps.

import { button, cell, expect, inDialog, invite, PHONE, pick, play, row, says, test, warns } from "./harness.js";

test("an aim hides nothing, can be cancelled, and ends with its game", async ({ server, visit, join }) => {
  const x = await visit(server.url, PHONE);
  await pick(x, "Gomoku, 15x15");
  const o = await join(await invite(x));
  await cell(x, "h8").tap();
  await button(x, "Cancel the aim").tap();
  await expect(cell(x, "h8")).toHaveAccessibleName("h8, empty");

  await cell(x, "h8").tap();
  await button(o, "Draw").click();
  await expect(button(x, "Resign")).toBeInViewport();
  await expect(button(x, "Play h8")).toBeInViewport();
  await button(x, "Accept").tap();
  await button(o, "Rematch").click();
  await button(x, "Accept").tap();
  await play([o], "a1");
  await says(x, "Your turn");
  await expect(cell(x, "h8")).toHaveAccessibleName("h8, empty");
});

test("an unsent chat line does not reach the next opponent's game", async ({ server, run, visit }) => {
  const page = await visit(server.url);
  for (const name of ["Cy", "Di"]) {
    const stranger = run("ttt-client", [server.address, "--name", name]);
    await row(page, `Play: ${name}`).click();
    await says(page, name);
    await expect(page.getByLabel("Message", { exact: true })).toHaveValue("");
    await expect(page.getByRole("log")).toBeEmpty();
    await page.getByLabel("Message", { exact: true }).fill("between you and me");
    stranger.types("say bye;resign");
    await expect(page.getByRole("log")).toContainText("bye");
    await expect(button(page, "Resign")).toBeHidden();
    await button(page, "Leave").click();
  }
});

test("with no connection a move is shown as pending, and only what is shown is played", async ({ network, visit }) => {
  const page = await visit(network.url, PHONE);
  await button(page, "Two at this screen").tap();
  await says(page, "Your turn, X");
  network.down();
  await warns(page, "No connection");
  await cell(page, "a1").tap();
  await expect(cell(page, "a1")).toHaveAccessibleName("a1, empty, being sent");
  await cell(page, "c3").tap();
  await expect(cell(page, "a1")).toHaveAccessibleName("a1, empty");
  network.up();
  await expect(page.locator("#moves")).toHaveText("c3");
});

test("on a slow link, an impatient second tap plays nothing", async ({ network, visit }) => {
  const page = await visit(network.url, PHONE);
  await button(page, "Two at this screen").tap();
  await says(page, "Your turn, X");
  const deliver = network.hold();
  await cell(page, "a1").tap();
  await cell(page, "c3").tap();
  await expect(cell(page, "a1")).toHaveAccessibleName("a1, empty, being sent");
  deliver();
  await play([page], "b2");
  await expect(page.locator("#moves")).toHaveText("a1b2");
});

test("on a slow link, a double tap on Undo takes back one move", async ({ network, visit }) => {
  const page = await visit(network.url, PHONE);
  await button(page, "Two at this screen").tap();
  await play([page], "a1 b1 c1");
  await button(page, "Undo").tap({ trial: true });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  const deliver = network.hold();
  for (let taps = 0; taps < 2; taps++) await button(page, "Undo").tap({ force: true });
  deliver();
  await page.clock.resume();
  await says(page, "Your turn, X");
  await play([page], "b2");
  await expect(page.locator("#moves")).toHaveText("a1b1b2");
});

test("Leave asks before it ends a timed game against the bot", async ({ server, visit }) => {
  const page = await visit(server.url, PHONE);
  await pick(page, "5 min + 3 s");
  await button(page, "Play the bot").tap();
  await play([page], "b2");
  await button(page, "Leave").tap();
  await inDialog(page, "Cancel").tap();
  await expect(cell(page, "b2")).toHaveAccessibleName(/X/);
  await button(page, "Leave").tap();
  await inDialog(page, "Leave").tap();
  await expect(button(page, "Play the bot")).toBeVisible();
  await expect(page.getByText("none going on")).toBeVisible();
});

test("whoever wants no clock is not paired with one, and whoever takes any is", async ({ server, run, visit }) => {
  await run("ttt-client", [server.address, "--clock", "1+0", "--name", "Cy"]).expect("Waiting");
  const page = await visit(server.url);
  await pick(page, "None");
  await button(page, "Play anyone").click();
  await expect(page.locator("#others")).toContainText("Cy");
  await says(page, "Waiting for an opponent");
  await page.goBack();
  await pick(page, "Any");
  await button(page, "Play anyone").click();
  await says(page, "Waiting for Cy to move");
});

test("new chat leaves a reader where they are, and follows for anyone at the end", async ({ server, run, visit }) => {
  const page = await visit(`${server.url}#room=tea`, PHONE);
  await button(page, "Join").click();
  await says(page, "Waiting for your friend");
  const friend = run("ttt-client", [server.address, "--room", "tea"]);
  await play([page], "b2");
  const log = page.getByRole("log");
  friend.types(`say ${"first ".repeat(30)};say ${"second ".repeat(25)}`);
  await expect(log).toContainText("second");
  expect(await log.evaluate((box) => box.scrollHeight - box.clientHeight - box.scrollTop)).toBeLessThan(2);
  await log.evaluate((box) => box.scrollTo(0, 5));
  friend.types("say third");
  await expect(log).toContainText("third");
  expect(await log.evaluate((box) => box.scrollTop)).toBe(5);
});
