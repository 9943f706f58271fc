import {
  type Command,
  type ConsoleLine,
  type DevState,
  type Exchange,
  type KeyedPart,
  LOG_LENGTH,
  type Update,
} from "../protocol";

const RETRY_MS = 1000;

export interface View {
  connected: boolean;
  state: DevState;
  parts: KeyedPart[];
  exchanges: Exchange[];
  lines: ConsoleLine[];
}

export type Answer = Omit<NonNullable<Update["answer"]>, "id">;

export interface Call {
  /** Undefined if the dev server went away first. */
  answer: Promise<Answer | undefined>;
  cancel(): void;
}

let socket: WebSocket;
let lastCallId = 0;
const waiting = new Map<number, (answer?: Answer) => void>();

function merged<Entry extends { key: unknown }>(known: Entry[], news: Entry[] = []): Entry[] {
  if (news.length === 0) return known;
  const byKey = new Map([...known, ...news].map((entry) => [entry.key, entry]));
  return [...byKey.values()].slice(-LOG_LENGTH);
}

/** Follows the dev server, also across its restarts, and calls `draw` after each change. */
export function connect(draw: (view: View) => void): void {
  let view: View | undefined;
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = ({ data }) => {
    const { state, parts, exchanges, lines, answer }: Update = JSON.parse(data);
    if (answer) {
      waiting.get(answer.id)?.(answer);
      waiting.delete(answer.id);
      return;
    }
    view = {
      connected: true,
      // The first update on a socket holds the whole state.
      state: { ...view?.state, ...state } as DevState,
      parts: merged(view?.parts ?? [], parts),
      exchanges: merged(view?.exchanges ?? [], exchanges),
      lines: merged(view?.lines ?? [], lines),
    };
    draw(view);
  };
  socket.onclose = () => {
    waiting.forEach((settle) => settle());
    waiting.clear();
    if (view) draw({ ...view, connected: false });
    setTimeout(() => connect(draw), RETRY_MS);
  };
}

/** Says whether the command went out. None is queued: a late one would move the board by surprise. */
export function send(command: Command): boolean {
  const open = socket.readyState === WebSocket.OPEN;
  if (open) socket.send(JSON.stringify(command));
  return open;
}

export function callTool(name: string, args: Record<string, unknown>): Call {
  const id = ++lastCallId;
  return {
    answer: new Promise((settle) =>
      send({ type: "call", id, name, args }) ? waiting.set(id, settle) : settle(undefined),
    ),
    cancel: () => send({ type: "cancel", id }),
  };
}
