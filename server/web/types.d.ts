// What the page and its socket say to each other: see src/host/web/picture.rs and socket.rs.

type Mark = "x" | "o";

interface Picture {
  release: string;
  status: string;
  note: string | null;
  counting: boolean;
  waiting: boolean;
  room: string | null;
  invitation?: { link: string; qr: string };
  seeks: [number, string][];
  games: [number, string][];
  table: Table | null;
  log?: { kind: string; text: string }[];
  error?: string;
  needs_password?: boolean;
  goodbye?: string;
  advice?: Advice;
  record?: object;
}

interface Table {
  id: number | null;
  title: string;
  board: string;
  clock: string | null;
  width: number;
  height: number;
  start: [string, Mark][];
  first: Mark;
  moves: string[];
  step: number;
  won: string[];
  lines: [string, string][];
  players: Player[];
  draws: number;
  turn: Mark | null;
  winner: Mark | null;
  watching: boolean;
  practice: boolean;
  over: boolean;
  wants_move: boolean;
  choices: string[];
}

interface Player {
  name: string;
  wins: number;
  you: boolean;
  here: boolean;
  clock: { left_ms: number; low_ms: number; running: boolean } | null;
}

interface Advice {
  hint?: { cell: string; text: string };
  review?: { summary: string; mistakes: { moves: number; better: string[]; text: string }[] };
}

interface Join {
  token: string;
  name: string;
  opponent: "anyone" | "friend" | "hotseat" | { bot: string } | { room: string } | { seek: number };
  board?: string;
  clock?: string;
  side?: string;
}

type Entrance = { join: Join } | { watch: { token: string; name: string; game?: number; room?: string | null } };

type Message =
  | Entrance
  | { resume: { token: string; room: string | null } }
  | { move: { step: number; cell: string } }
  | { choose: string }
  | { say: string }
  | { rematch: { board: string; clock?: string } }
  | { password: [string, string | null] }
  | "browse"
  | "save"
  | "leave"
  | "look";

/** Where one tab is, and how it gets back there. */
interface Place {
  token: string;
  entrance: Entrance;
  room: string | null;
  /** Whether the token holds a seat, and whether that game goes on. */
  seated: boolean;
  live: boolean;
}

/** What the host's page shows: see src/hall/oversight.rs. */
interface Overview {
  counts: { connections: number; games: number };
  waiting: number;
  people: {
    id: number;
    name: string | null;
    kind: string;
    address: string | null;
    sharing: number;
    strikes: number;
    game: number | null;
    doing: string;
  }[];
  games: string[];
  bans: [string, number][];
}

/** A line in a list, and what each of its buttons does. */
interface Row {
  key?: number;
  text: string;
  buttons: Record<string, () => unknown>;
}
