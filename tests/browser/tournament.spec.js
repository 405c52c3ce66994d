// A class's tournament, from the teacher's first press to the spreadsheet.

import {
  button,
  cell,
  decodeQr,
  downloaded,
  expect,
  inDialog,
  isConnected,
  link,
  nameField,
  PHONE,
  row,
  says,
  setHidden,
  startServer,
  tells,
  test,
  warns,
} from "./harness.js";

const NAMES = ["Ada", "Bo", "Cy", "Di", "Émile", "=Flo", "Sam"];

const nameOf = (page, seat) => page.locator(`${seat} bdi`).textContent();

async function enter(page, name) {
  await nameField(page).fill(name);
  await button(page, "Join").click();
}

/** Has `page` mark some empty cell, once it may. */
async function move(page) {
  const moves = page.locator("#moves li");
  await says(page, "Your turn");
  const before = await moves.count();
  await page.locator("#board button:not(.taken)").first().press("Enter");
  await expect(moves).toHaveCount(before + 1);
}

async function resign(page) {
  await button(page, "Resign").click();
  await inDialog(page, "Resign").click();
}

test("a teacher runs a tournament for nine from the projector", async ({ run, visit }, info) => {
  test.slow();
  const flags = ["--db", info.outputPath("club.db")];
  const server = await startServer(run, flags);
  const phone = (url) => visit(url, { ...PHONE, deviceScaleFactor: 1, reducedMotion: "reduce" });
  const teacher = await visit(server.url, { reducedMotion: "reduce" });
  await link(teacher, "Make a tournament").click();
  await button(teacher, "Make the tournament").click();
  const [projector] = await Promise.all([teacher.waitForEvent("popup"), link(teacher, "Projector view").click()]);
  await expect(button(projector, "Start")).toBeDisabled();
  const scanned = decodeQr(await projector.screenshot());
  const word = await projector.locator("#projector code").textContent();

  const pupils = new Map();
  for (const name of NAMES) pupils.set(name, await phone(scanned));
  await Promise.all([...pupils].map(([name, page]) => enter(page, name)));
  await expect(projector.getByRole("heading", { name: "7 joined" })).toBeVisible();
  const namesake = await phone(scanned);
  await enter(namesake, "Sam");
  await inDialog(namesake, "Be Sam 2").click();
  await says(namesake, "You are in");
  pupils.set("Sam 2", namesake);
  await namesake.reload();
  await says(namesake, "You are in");
  await button(namesake, "Change your name").click();

  await button(projector, "Start").click();
  await expect(projector.locator(".miniature")).toHaveCount(4);
  await expect(cell(namesake, "g7")).toBeVisible();
  await expect(namesake.getByRole("dialog")).toBeHidden();
  // With no more pairing, each pupil has exactly one game.
  await button(projector, "Pause").click();
  const games = [];
  for (const [name, page] of pupils) {
    await says(page, /Your turn|to move/);
    if (/Your turn/.test(await page.title())) games.push([name, await nameOf(page, "#right")]);
  }
  const [[walker, stayer], ...others] = games;
  await pupils.get(walker).close();
  await Promise.all(others.map(([first]) => move(pupils.get(first))));
  await Promise.all(others.map(([, second]) => move(pupils.get(second))));

  const late = await phone(server.url);
  await link(late, "Join a tournament").click();
  await late.getByLabel("Its word").fill(word.toUpperCase());
  await button(late, "Next").click();
  await enter(late, "Zed");
  await row(late, `Watch: (${walker} against ${stayer}|${stayer} against ${walker})$`).click();
  await expect(late.locator("#seats")).toContainText(stayer);
  await late.reload();
  await expect(late.locator("#title")).toContainText("watching");
  await late.goBack();
  await says(late, "Paused by the organiser");

  await Promise.all(others.map(([first]) => resign(pupils.get(first))));
  await expect(pupils.get(stayer).locator("#headline")).toHaveText("You win!");
  await expect(projector.locator(".miniature")).toHaveCount(0);

  pupils.delete(walker);
  const everyone = [projector, late, ...pupils.values()];
  await server.kill();
  await Promise.all(everyone.map((page) => warns(page, "No connection")));
  await startServer(run, flags, "0", new URL(server.url).port);
  await Promise.all(everyone.map(isConnected));
  await says(pupils.get(stayer), "with 1 point");
  await button(projector, "Go on").click();
  await expect(cell(late, "g7")).toBeVisible();
  await resign(late);
  await says(late, "resigned");
  // A break keeps the next game from coming.
  await button(late, "Take a break").click();
  await button(late, "Standings").click();
  await button(projector, "End it").click();
  await inDialog(projector, "End it").click();

  await says(late, /Tournament over.* You finished/);
  const sheet = (await downloaded(projector, "Download CSV")).trimEnd().split(/\r?\n/);
  expect(sheet[0]).toBe("\ufeffrank,name,points,played,won,drawn,lost,tie_break");
  const rows = sheet.slice(1).map((line) => line.replaceAll('"', "").split(","));
  expect(rows.map(([, name]) => name).sort()).toEqual([
    "'=Flo",
    "Ada",
    "Bo",
    "Cy",
    "Di",
    "Sam",
    "Sam 2",
    "Zed",
    "Émile",
  ]);
  await expect(projector.locator(".step-1")).toContainText(rows[0][1].replace("'", ""));
  expect(rows.reduce((sum, [, , points]) => sum + Number(points), 0)).toBe(5);
  expect(rows.find(([, name]) => name.endsWith(walker)).slice(2)).toEqual(["0", "1", "0", "0", "1", "0"]);
});

test("the host keeps tournaments to themselves, and directs one", async ({ server, run, visit }) => {
  const host = await visit(server.hostUrl);
  await button(host, "Only me").click();
  await tells(host, "Only you");
  const stranger = await visit(`${server.url}#organise`);
  await button(stranger, "Make the tournament").click();
  await expect(stranger.locator("#organise")).toContainText("Only the host");

  const [page] = await Promise.all([host.waitForEvent("popup"), link(host, "Make a tournament").click()]);
  await page.getByLabel("Name", { exact: true }).fill("<b>Cup</b>");
  expect(page.url()).toBe(`${server.url}#organise`);
  await page.getByRole("radio", { name: "All play all" }).check();
  await page.reload();
  await button(page, "Make the tournament").click();
  await expect(page.getByRole("heading", { name: "<b>Cup</b>" })).toBeVisible();
  const cy = run("ttt-client", [server.address, "--name", "Cy", "--tournament", page.url().split("=")[1]]);
  await cy.expect("Entered");
  await button(page, "Add a bot").click();
  await inDialog(page, "Add").click();
  await button(page, "Remove medium bot").click();
  await inDialog(page, "Remove").click();
  await expect(button(page, "Start")).toBeDisabled();
  await button(page, "Readmit medium bot").click();
  await button(page, "Start").click();
  await expect(row(page, "Watch: ")).toBeVisible();
  await button(page, "Pause").click();
  await says(page, "Paused");
  cy.types("resign");

  await link(page, "Results").click();
  await button(page, "Correct game 1").click();
  await page.getByLabel("Won by Cy").check();
  await inDialog(page, "Correct").click();
  await expect(page.getByRole("row", { name: /Cy/ })).toHaveText("1. Cy1");
  await row(page, "Open: .*as the organiser ruled").click();
  await says(page, "resigned");
  await button(page, "Standings").click();
  await expect(page.getByRole("heading", { name: "Results" })).toBeVisible();
});

test("a phone that is locked gets no game until it is unlocked", async ({ server, run, visit }) => {
  const organiser = run("ttt-client", [server.address, "--organise", "cup", "--board", "3"]);
  await organiser.expect("Entered");
  const [page, onlooker] = [
    await visit(`${server.url}#tournament=cup`, PHONE),
    await visit(`${server.url}#tournament=cup`),
  ];
  await enter(page, "Ann");
  await says(page, "You are in");
  await run("ttt-client", [server.address, "--name", "Cy", "--tournament", "cup"]).expect("Entered");
  await setHidden(page, true);
  await expect(onlooker.getByRole("row", { name: /Ann/ })).toContainText("away");
  organiser.types("start");
  await organiser.expect("The tournament is on");
  await expect(onlooker.getByRole("row", { name: /Ann/ })).toContainText("away");
  await setHidden(page, false);
  await expect(cell(page, "a1")).toBeVisible();
});
