// The socket to the server, which replaces itself whenever it may have died.

/** How often a page in view asks for a picture, and how long any answer may take. */
const HEARTBEAT = 5000;
const LONGEST_PAUSE = 3000;
const SOCKET_BLOCKED = "the server answers, but its WebSocket does not get through; a proxy must pass on Upgrade";

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  /** The last socket that worked. It stays open until another does, so that nobody sees a gap. @type {WebSocket | undefined} */
  #proven;
  #pause = 200;
  #timer = 0;
  #awaitsAnswer = false;
  /** Ends the question that is on its way to the server, if there is one. */
  #question = new AbortController();
  #listener;

  /**
   * @param {object} listener
   * @param {() => void} listener.opened must send something, since only an answer shows that a socket works
   * @param {(picture: Picture, isFirst: boolean) => void} listener.heard
   * @param {(cause?: string) => void} listener.lost is told of each failure, after which the link tries again
   * @param {(cause: string) => void} listener.turnedAway is told of a refusal that waiting would not mend
   */
  constructor(listener) {
    this.#listener = listener;
    // A phone freezes a page that is out of view, and its socket may then be dead but look open.
    const wake = () => this.#socket && !document.hidden && this.connect();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
  }

  /** @param {string} [causeOfFailure] what it means if this socket does not open */
  connect(causeOfFailure) {
    if (this.#socket !== this.#proven) this.#socket?.close();
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#awaitsAnswer = true;
    this.#after(HEARTBEAT, () => this.#retry(causeOfFailure));
    socket.onopen = () => {
      causeOfFailure = undefined;
      this.#listener.opened();
    };
    socket.onclose = () => socket === this.#socket && this.#retry(causeOfFailure);
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      const isFirst = socket !== this.#proven;
      if (isFirst) this.#proven?.close();
      this.#proven = socket;
      this.#pause = 200;
      this.#awaitsAnswer = false;
      /** @type {Picture} */
      const picture = JSON.parse(data);
      // Another release's picture may have no scene.
      this.#after(picture.scene?.is_counting ? 1000 : HEARTBEAT, () => document.hidden || this.send("look"));
      this.#listener.heard(picture, isFirst);
    };
  }

  /**
   * Says whether it could be sent.
   * @param {PageMessage} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    if (!this.#awaitsAnswer) this.#after(HEARTBEAT, () => this.#check());
    this.#awaitsAnswer = true;
    return true;
  }

  /** Closes the socket, and opens no other until the page comes back into view. */
  rest() {
    this.#cancel();
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
  }

  /** Closes the socket, and opens no other until `connect`. */
  stop() {
    this.#cancel();
    this.#socket?.close();
    this.#socket = undefined;
  }

  /** Not every message has an answer, so this sends one that has. */
  #check() {
    this.send("look");
    this.#after(HEARTBEAT / 2, () => this.#retry());
  }

  /** @param {string} [cause] */
  #retry(cause) {
    this.rest();
    this.#listener.lost(cause);
    // The pauses vary, so that a restarted server is not met by everyone at once.
    this.#after(this.#pause * (0.5 + Math.random() / 2), () => this.#ask());
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
  }

  /**
   * Asks over HTTP whether a socket would be let in, and opens one only if so. A browser does not
   * tell a page why a socket was refused, and Firefox delays each new one after a failure.
   */
  async #ask() {
    this.#after(HEARTBEAT, () => this.#retry());
    const { signal } = this.#question;
    const headers = { "page-origin": location.origin };
    const response = await fetch("admission", { headers, signal }).catch(() => undefined);
    const text = await response?.text().catch(() => undefined);
    if (signal.aborted) return;
    // Any other text is a proxy's own, which means that the server is down.
    const cause = text?.match(/^Error: (.*)/)?.[1];
    // Release 0.2 does not know the question.
    if (response?.ok || (cause && response?.status === 404)) return this.connect(SOCKET_BLOCKED);
    // On a full server, the old socket may hold the very place that the new one needs.
    if (cause) this.#proven?.close();
    if (cause && response?.status === 403) this.#listener.turnedAway(cause);
    else this.#retry(cause);
  }

  /**
   * @param {number} delay
   * @param {() => unknown} action replaces whatever was due
   */
  #after(delay, action) {
    this.#cancel();
    this.#timer = setTimeout(action, delay);
  }

  /** Drops whatever was due or awaited. */
  #cancel() {
    clearTimeout(this.#timer);
    this.#question.abort();
    this.#question = new AbortController();
  }
}
