// The conversation with the server.
import { $, toast } from "./cards.js";
import { lang, word } from "./words.js";

export const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

// Gives the server's answer. A refusal has an `error`. A body may be data, or a file of JSON.
export function ask(path, query, body, patience = 15_000) {
  const text = body instanceof Blob ? body : JSON.stringify(body);
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: text };
  return fetch(`api/${path}?${new URLSearchParams({ lang, ...query })}`, { ...post, signal: AbortSignal.timeout(patience) })
    .then((response) => response.json())
    .catch(() => ({ error: "offline" }));
}

// Asks until the server answers. The page says meanwhile that it is out of touch.
export async function insist(path, query) {
  for (;;) {
    const answer = await ask(path, query);
    $("#offline").hidden = !["offline", "storage"].includes(answer.error);
    if ($("#offline").hidden) return answer;
    await sleep(1000);
  }
}

export const explain = ({ error, text }) => text ?? word(error) ?? error;

const pending = new Set();

// Asks for something that the player clicked. The page shows a slow answer as pending, and shows a refusal.
export async function act(path, query, body) {
  if (pending.has(path)) return { error: "pending" };
  pending.add(path);
  const slow = setTimeout(() => ($("#pending").hidden = false), 300);
  const answer = await ask(path, query, body, 60_000);
  clearTimeout(slow);
  pending.delete(path);
  if (!pending.size) $("#pending").hidden = true;
  if (answer.error) toast(explain(answer));
  return answer;
}

// Calls `heard(version)` at each change of the game, and `heard()` whenever one may have been missed.
// Gives a function that stops it.
export function listen(key, heard) {
  let socket, timer;
  function reconnectIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  }
  function connect() {
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    socket = new WebSocket(new URL(`api/seats/${key}/versions`, location).href.replace(/^http/, "ws"));
    socket.onmessage = ({ data }) => {
      reconnectIn(30_000); // the server speaks every 20 seconds, so a longer silence is a dead line
      heard(Number(data));
    };
    socket.onclose = () => reconnectIn(1000);
    reconnectIn(30_000);
    heard();
  }
  ononline = document.onvisibilitychange = () => document.hidden || connect();
  connect();
  return () => {
    clearTimeout(timer);
    ononline = document.onvisibilitychange = socket.onmessage = socket.onclose = null;
  };
}
