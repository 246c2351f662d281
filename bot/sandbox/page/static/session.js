// The connection to the sandbox, and the latest screen that it sent.

const RECONNECT_MS = 1000;
const listeners = new EventTarget();
let socket;
let clockOffset = 0;

export let screen;

export const word = (key) => screen.words[key];

/** The sandbox's time in seconds. */
export const now = () => Date.now() / 1000 + clockOffset;

export const addressOf = (person, chat) => `?${new URLSearchParams({ person, chat })}`;

export function on(name, listener) {
  listeners.addEventListener(name, (event) => listener(event.detail));
}

/** Whether the action could be sent. */
export function act(name, details = {}) {
  if (socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify({ do: name, ...details }));
  return true;
}

export function connect() {
  socket = new WebSocket(`ws://${location.host}/chat/socket${location.search}`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    emit("offline");
    setTimeout(connect, RECONNECT_MS);
  };
}

function receive(message) {
  if (message.event !== "screen") return emit(message.event, message);
  const moved = screen?.me.id !== message.me.id || screen?.chat !== message.chat;
  screen = message;
  clockOffset = message.now - Date.now() / 1000;
  if (moved) {
    // The address says who this tab is, so that it survives a reload.
    history.replaceState(null, "", addressOf(screen.me.id, screen.chat));
    emit("moved");
  }
  emit("screen");
}

function emit(name, detail) {
  listeners.dispatchEvent(new CustomEvent(name, { detail }));
}
