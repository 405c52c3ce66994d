// The socket to the server, which replaces itself whenever it may have died.

/** How often a page in view asks for a picture, and how long any answer may take. */
const HEARTBEAT = 5000;
const LONGEST_PAUSE = 3000;

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  /** The last socket that worked. It stays open until another does, so that nobody sees a gap. @type {WebSocket | undefined} */
  #proven;
  #pause = 200;
  #timer = 0;
  #awaitsAnswer = false;
  #listener;

  /**
   * @param {{ opened(): void, lost(): void, heard(picture: Picture, isFirst: boolean): void }} listener
   *   `opened` must send something, since only an answer shows that a socket works.
   */
  constructor(listener) {
    this.#listener = listener;
    // A phone freezes a page that is out of view, and its socket may then be dead but look open.
    const wake = () => this.#socket && !document.hidden && this.connect();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
  }

  connect() {
    if (this.#socket !== this.#proven) this.#socket?.close();
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#awaitsAnswer = true;
    this.#after(HEARTBEAT, () => this.#retry());
    socket.onopen = () => this.#listener.opened();
    socket.onclose = () => socket === this.#socket && this.#retry();
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      const isFirst = socket !== this.#proven;
      if (isFirst) this.#proven?.close();
      this.#proven = socket;
      this.#pause = 200;
      this.#awaitsAnswer = false;
      /** @type {Picture} */
      const picture = JSON.parse(data);
      this.#after(picture.counting ? 1000 : HEARTBEAT, () => document.hidden || this.send("look"));
      this.#listener.heard(picture, isFirst);
    };
  }

  /**
   * Says whether it could be sent.
   * @param {Message} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    if (!this.#awaitsAnswer) this.#after(HEARTBEAT, () => this.#check());
    this.#awaitsAnswer = true;
    return true;
  }

  /** Closes the socket, and opens no other until `connect`. */
  stop() {
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = undefined;
  }

  /** Not every message has an answer, so this sends one that has. */
  #check() {
    this.send("look");
    this.#after(HEARTBEAT / 2, () => this.#retry());
  }

  #retry() {
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
    this.#listener.lost();
    // The pauses vary, so that a restarted server is not met by everyone at once.
    this.#after(this.#pause * (0.5 + Math.random() / 2), () => this.connect());
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
  }

  /**
   * @param {number} delay
   * @param {() => unknown} action replaces whatever was due
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}
