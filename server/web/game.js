// Draws the server's pictures of a game, and lets the player step back through a finished one.

import { Board } from "./board.js";
import { ask, find, make, warn, write } from "./dom.js";

const LOG_LENGTH = 100;
const TICK = 200;

/**
 * @param {Table} table
 * @param {number} ply
 * @returns {Mark}
 */
const mover = (table, ply) => ((table.first === "x") === (ply % 2 === 0) ? "x" : "o");

export class Game {
  /** @type {Picture | undefined} */
  #picture;
  #received = 0;
  /** How many moves are shown, if the player has stepped back. @type {number | undefined} */
  #shown;
  /** @type {Advice | "awaited" | undefined} */
  #advice;
  #board;

  /** @param {(message: Message) => boolean} send */
  constructor(send) {
    this.#board = new Board((cell) => send({ move: { step: this.#picture?.table?.step ?? 0, cell } }));
    for (const button of find("#game").querySelectorAll("button")) {
      if (!button.value) continue;
      button.onclick = async () => {
        if (button.value === "resign" && !(await ask("Resign this game?", "Resign"))) return;
        if (send({ choose: button.value }) && ["hint", "review"].includes(button.value)) this.#advice = "awaited";
        this.#draw();
      };
    }
    find("#back").onclick = () => this.#step(-1);
    find("#on").onclick = () => this.#step(1);
    find("#mistake").onclick = () => this.#nextMistake();
    find("#save").onclick = () => send("save");
    find("#say").onsubmit = (event) => {
      event.preventDefault();
      const field = find("#say input");
      if (!field.value.trim() || send({ say: field.value })) field.value = "";
    };
    find("#copy").onclick = () => {
      find("#link").select();
      // The newer clipboard API is missing on plain http.
      warn(document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
    };
    addEventListener("keydown", (event) => this.#press(event));
    setInterval(() => this.#drawClocks(), TICK);
  }

  clear() {
    this.#picture = undefined;
    find("#log").replaceChildren();
    find("#link").value = "";
    this.#draw();
  }

  /**
   * @param {Picture} picture
   * @param {boolean} isFirst on its socket, which knows of no advice that was asked for on another
   */
  show(picture, isFirst) {
    const [before, table] = [this.#picture?.table, picture.table];
    if (table?.step !== before?.step || table?.over !== before?.over) this.#shown = this.#advice = undefined;
    if ((picture.error || isFirst) && this.#advice === "awaited") this.#advice = undefined;
    const last = table?.moves[table.moves.length - 1];
    if (table && last && table.step !== before?.step) {
      write(find("#spoken"), `${mover(table, table.moves.length - 1).toUpperCase()} plays ${last}`);
    }
    const news = picture.advice?.hint?.text ?? (this.#picture?.counting && picture.counting ? "" : picture.note);
    if (news && news !== this.#picture?.note) write(find("#spoken"), news);
    this.#advice = picture.advice ?? this.#advice;
    this.#picture = picture;
    this.#received = performance.now();
    if (picture.advice?.review) this.#nextMistake();
    if (picture.record) save(picture.record);
    if (picture.invitation) drawInvitation(picture.invitation);
    this.#draw();
    const log = find("#log");
    for (const { kind, text } of picture.log ?? []) {
      log.append(make("p", text, kind));
      if (log.children.length > LOG_LENGTH) log.firstChild?.remove();
      log.scrollTop = log.scrollHeight;
      // On a phone the messages can be below the screen.
      if (kind === "chat" && log.getBoundingClientRect().bottom > innerHeight) warn(text);
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const table = this.#picture?.table;
    const isElsewhere = event.target instanceof Element && event.target.closest("input, dialog, #log, #moves");
    if (!table || isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const by = table.over && { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (by) this.#step(by);
    if (by || this.#board.press(event.key)) event.preventDefault();
  }

  /** @param {number} by */
  #step(by) {
    const count = this.#picture?.table?.moves.length ?? 0;
    const shown = Math.max(0, (this.#shown ?? count) + by);
    this.#shown = shown < count ? shown : undefined;
    this.#draw();
  }

  #review() {
    return this.#advice === "awaited" ? undefined : this.#advice?.review;
  }

  /** Goes round the mistakes, starting with the player's own first one. */
  #nextMistake() {
    const table = this.#picture?.table;
    const mistakes = this.#review()?.mistakes ?? [];
    const isNext = (/** @type {{ moves: number }} */ { moves }) =>
      this.#shown === undefined ? table?.players[+(mover(table, moves - 1) === "o")]?.you : moves > this.#shown;
    this.#shown = (mistakes.find(isNext) ?? mistakes[0])?.moves;
    this.#draw();
  }

  #draw() {
    const picture = this.#picture;
    const table = picture?.table;
    find("#game").classList.toggle("has-table", !!table);
    for (const part of document.querySelectorAll(".seated")) part.toggleAttribute("hidden", !table);
    find("#back").hidden = find("#on").hidden = !table?.over;
    find("#waiting").hidden = !picture?.waiting;
    find("#invitation").hidden = !picture?.room || !find("#link").value;
    write(find("#title"), table ? table.title + (table.watching ? " · watching" : "") : "");
    if (!picture || !table) return this.#say(picture?.status ?? "Connecting…", "", "");

    const shown = this.#shown ?? table.moves.length;
    const last = table.moves[shown - 1];
    const hint = this.#advice === "awaited" ? undefined : this.#advice?.hint;
    const review = this.#review();
    const mistake = review?.mistakes.find(({ moves }) => moves === this.#shown);
    const marks = new Map(table.start);
    for (const [ply, cell] of table.moves.slice(0, shown).entries()) marks.set(cell, mover(table, ply));
    this.#board.show(table, {
      marks,
      mover: table.wants_move ? table.turn : null,
      last,
      isMistake: !!mistake,
      better: hint ? [hint.cell] : (mistake?.better ?? []),
      won: shown === table.moves.length ? table.won : [],
      lines: shown === table.moves.length ? table.lines : [],
    });

    const own = table.players.findIndex(({ you }) => you);
    const cheer = !table.winner || own < 0 ? "" : own === +(table.winner === "o") ? "You win!" : "You lose.";
    const thinking = this.#advice === "awaited" ? "Thinking…" : undefined;
    const note = thinking ?? hint?.text ?? picture.note ?? review?.summary ?? cheer;
    if (this.#shown === undefined)
      this.#say(picture.status, note, (table.wants_move ? table.turn : table.winner) ?? "");
    else if (!last) this.#say("The start of the game", note, "");
    else {
      const side = mover(table, shown - 1);
      this.#say(`Move ${shown} of ${table.moves.length}: ${side.toUpperCase()} ${last}`, mistake?.text ?? note, side);
      if (mistake) write(find("#spoken"), mistake.text);
    }

    for (const button of find("#game").querySelectorAll("button")) {
      if (button.value)
        button.hidden = !table.choices.includes(button.value) || (button.value === "review" && !!review);
    }
    if (table.choices.includes("accept")) find("[value=rematch]").hidden = true;
    find("#another").hidden = !table.over || ["rematch", "accept", "seat"].some((it) => table.choices.includes(it));
    find("#change").hidden = !table.choices.includes("rematch") || this.#shown !== undefined;
    find("#game").classList.toggle("playing", !table.watching && !table.over);
    find("[value=hint]").disabled = !table.wants_move;
    find("#mistake").hidden = !review?.mistakes.length;
    find("#back").disabled = shown === 0;
    find("#on").disabled = this.#shown === undefined;
    find("#talk").hidden = table.practice && !find("#log").firstChild;
    this.#drawPlayers(table);
    drawMoves(table, shown);
  }

  /**
   * @param {string} status
   * @param {string} note
   * @param {string} side whose colour the status has
   */
  #say(status, note, side) {
    write(find("#status"), status);
    find("#status").className = side;
    write(find("#note"), note);
  }

  /** @param {Table} table */
  #drawPlayers(table) {
    for (const [index, player] of table.players.entries()) {
      const side = index ? "o" : "x";
      find(`.player.${side}`).classList.toggle("turn", table.turn === side);
      write(find(`.player.${side} bdi`), player.name);
    }
    const score = table.players.map(({ wins }) => wins).join(" – ");
    find("#score").replaceChildren(score, make("small", table.draws ? `${table.draws} drawn` : ""));
    this.#drawClocks();
  }

  #drawClocks() {
    for (const [index, { clock, you, here }] of this.#picture?.table?.players.entries() ?? []) {
      const left = clock ? Math.max(0, clock.left_ms - (clock.running ? performance.now() - this.#received : 0)) : 0;
      const seconds = Math.ceil(left / 1000);
      const face = clock && `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      const element = find(`.player.${index ? "o" : "x"} small`);
      write(element, [face, you && "you", !here && "away"].filter(Boolean).join(" · "));
      element.className = !clock ? "" : clock.running && left <= clock.low_ms ? "timed low" : "timed";
    }
  }
}

/**
 * @param {Table} table
 * @param {number} shown
 */
function drawMoves(table, shown) {
  const list = find("#moves");
  const state = `${table.first} ${table.moves} ${shown}`;
  if (list.dataset.state === state) return;
  list.dataset.state = state;
  const items = table.moves.map((cell, ply) => make("li", cell, mover(table, ply)));
  list.replaceChildren(...items);
  items[shown - 1]?.classList.add("shown");
  list.scrollTop = (items[shown - 1]?.offsetTop ?? 0) - list.offsetTop - list.clientHeight / 2;
}

/** @param {{ link: string, qr: string }} invitation */
function drawInvitation({ link, qr }) {
  if (find("#link").value === link) return;
  find("#link").value = link;
  const rows = qr.split("\n");
  const squares = rows.flatMap((row, y) => [...row].map((module, x) => (module === " " ? "" : `M${x} ${y}h1v1h-1z`)));
  find("#qr").toggleAttribute("hidden", !qr);
  find("#qr").setAttribute("viewBox", `-2 -2 ${rows.length + 4} ${rows.length + 4}`);
  find("#qr path").setAttribute("d", squares.join(""));
}

/** @param {object} record */
function save(record) {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(record)}\n`], { type: "application/json" }));
  Object.assign(make("a"), { href, download: "game.json" }).click();
}
