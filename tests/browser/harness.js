// Real servers, clients and pages, which end with their test.

import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect as baseExpect } from "@playwright/test";

/** Only a test that has already failed waits this long. */
export const expect = baseExpect.configure({ timeout: 60_000 });
export const target = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target");
const installed = process.env.TTT_BIN ?? `${target}/debug`;
export const SIZES = {
  phone: { width: 360, height: 640 },
  tablet: { width: 768, height: 1024 },
  desktop: { width: 1280, height: 800 },
};
export const PHONE = { viewport: SIZES.phone, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

export class Program {
  constructor(name, args, env) {
    this.child = spawn(`${installed}/${name}`, args, {
      stdio: ["pipe", "pipe", "ignore"],
      env: { ...process.env, ...env },
    });
    this.lines = on(createInterface(this.child.stdout), "line", { close: ["close"] });
  }

  /** Skips to the line that starts with `start`, and returns the rest of it. */
  async expect(start) {
    for (;;) {
      const { value, done } = await this.lines.next();
      if (done) throw new Error(`no line starts with ${start}`);
      if (value[0].startsWith(start)) return value[0].slice(start.length);
    }
  }

  types(lines) {
    this.child.stdin.write(`${lines.replaceAll(";", "\n")}\n`);
  }

  async kill() {
    if (this.child.kill("SIGKILL")) await once(this.child, "exit");
  }
}

export async function startServer(run, flags = [], port = "0", web = "0", env = undefined) {
  const server = run("ttt-server", ["--bind", "127.0.0.1", "--port", port, "--web", web, ...flags], env);
  server.address = await server.expect("Listening on ");
  server.url = `${await server.expect("Web on ")}/`;
  await server.expect("The host's page");
  server.hostUrl = `http${await server.expect("  http")}`;
  return server;
}

/** Playwright adds a style with this hash, `body {}`, for each screenshot in Firefox. */
const SCREENSHOT_STYLE = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  run: async ({}, use) => {
    const programs = [];
    await use((...args) => programs[programs.push(new Program(...args)) - 1]);
    await Promise.all(programs.map((program) => program.kill()));
  },
  server: async ({ run }, use) => use(await startServer(run)),
  /** Opens a page in a browser of its own. A script error or a breach of the CSP fails the test. */
  visit: async ({ browser, browserName }, use) => {
    const [contexts, errors] = [[], []];
    await use(async (url, options) => {
      // An ordinary Firefox can't be given a colour scheme, a touch screen or the clipboard.
      const context = await browser.newContext(browserName === "firefox" ? { viewport: options?.viewport } : options);
      contexts.push(context);
      context.on("weberror", (error) => errors.push(error.error()));
      context.on("console", (message) => /Content.Security/.test(message.text()) && errors.push(message.text()));
      const page = await context.newPage();
      await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors.filter((error) => !`${error}`.includes(SCREENSHOT_STYLE))).toEqual([]);
  },
  /** Opens an invitation's link in a browser of its own, and joins under any `name`. */
  join: async ({ visit }, use) => {
    await use(async (link, { name = "", ...options } = {}) => {
      const page = await visit(link, options);
      await nameField(page).fill(name);
      await button(page, "Join").click();
      await expect(cell(page, "a1")).toBeVisible();
      return page;
    });
  },
  /** A way to the server's page whose open links can be cut, held up, or made to lose all that they carry. */
  network: async ({ server }, use) => {
    let sockets = [];
    let isDown = false;
    const relay = createServer((near) => {
      if (isDown) return near.destroy();
      const far = connect(new URL(server.url).port, "127.0.0.1");
      for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
      near.pipe(far).pipe(near);
    });
    await once(relay.listen(0, "127.0.0.1"), "listening");
    const cut = () => {
      for (const socket of sockets) socket.destroy();
      sockets = [];
    };
    const stall = () => {
      for (const socket of sockets) socket.unpipe().resume();
    };
    /** Nothing gets through until the function that this returns is called. */
    const hold = () => {
      const held = [...sockets];
      for (const socket of held) socket.cork();
      return () => {
        for (const socket of held) socket.uncork();
      };
    };
    const down = () => {
      isDown = true;
      cut();
    };
    const up = () => {
      isDown = false;
    };
    await use({ url: `http://127.0.0.1:${relay.address().port}/`, cut, stall, hold, down, up });
    cut();
    relay.close();
  },
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const cell = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}, `) });
/** The row of a list whose words start like this. */
export const row = (page, start) => page.getByRole("button", { name: new RegExp(`^${start}`) });
export const nameField = (page) => page.getByRole("textbox", { name: "Your name" });
export const goHome = (page) => page.getByRole("link", { name: "front page" }).click();
export const says = (page, text) => expect(page.getByRole("status")).toContainText(text);

/** Has `page` invite a friend, and returns the link. */
export async function invite(page) {
  await button(page, "Invite a friend").click();
  await says(page, "Waiting for your friend");
  return page.getByLabel("Invitation link").inputValue();
}

/** The pages take turns at these cells. */
export async function play(pages, cells) {
  for (const [ply, name] of cells.split(" ").entries()) {
    const page = pages[ply % pages.length];
    await cell(page, name).click();
    await expect(cell(page, name)).not.toHaveAccessibleName(/empty/);
  }
}

/** Presses a button, and returns the text of the file that it saves. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

/** Makes the page seem out of view, or back in it. */
export function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** Does what the browser's own setting would. An empty `size` is the usual one. */
export function setTextSize(page, size) {
  return page.evaluate((size) => document.documentElement.style.setProperty("font-size", size), size);
}

export const decodeQr = (png) =>
  execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", "png:-"], { input: png, encoding: "utf8" }).trim();

export const inDialog = (page, name) => button(page.getByRole("dialog"), name);
/** Picks one of the terms for a game, such as a board. */
export const pick = (page, name) => page.getByRole("radio", { name, exact: true }).check();
/** The passing message at the top of the screen. */
export const tells = (page, text) => expect(page.locator("#message")).toContainText(text);
export const warns = (page, text) => expect(page.locator("#trouble")).toContainText(text);
/** A page that has lost its connection sends nothing until it has another. */
export const isConnected = (page) => expect(page.locator("#trouble")).toBeEmpty();
