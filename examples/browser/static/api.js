// The conversation with the server.
import { $, toast } from "./cards.js";
import { lang, word } from "./words.js";

export const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

// Gives the server's answer. A refusal has an `error`. A body may be data, or a file.
// Whatever is private goes in `headers`, since a proxy logs every address.
export function ask(path, { query, headers, body } = {}, patience = 15_000) {
  const [type, bytes] = body instanceof Blob ? ["octet-stream", body] : ["json", JSON.stringify(body)];
  const post = body && { method: "POST", headers: { ...headers, "Content-Type": `application/${type}` }, body: bytes };
  return fetch(`api/${path}?${new URLSearchParams({ lang, ...query })}`, { headers, ...post, signal: AbortSignal.timeout(patience) })
    .then((response) => response.json())
    .catch(() => ({ error: "offline" }));
}

// Asks until the server answers. The page says meanwhile that it is out of touch.
export async function insist(path, parts) {
  for (;;) {
    const answer = await ask(path, parts);
    $("#offline").hidden = !["offline", "storage"].includes(answer.error);
    if ($("#offline").hidden) return answer;
    await sleep(1000);
  }
}

export const explain = ({ error, text }) => text ?? word(error) ?? error;

const pending = new Set();

// Asks for something that the player clicked. The page shows a slow answer as pending, and shows a refusal.
export async function act(path, parts) {
  if (pending.has(path)) return { error: "pending" };
  pending.add(path);
  const slow = setTimeout(() => ($("#pending").hidden = false), 300);
  const answer = await ask(path, parts, 60_000);
  clearTimeout(slow);
  pending.delete(path);
  if (!pending.size) $("#pending").hidden = true;
  if (answer.error) toast(explain(answer));
  return answer;
}

// Calls `heard` whenever the game has news, or some may have been missed. Gives a function that stops it.
export function listen(key, heard) {
  let socket, timer;
  function reconnectIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  }
  function connect() {
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    socket = new WebSocket(new URL("api/seat/news", location).href.replace(/^http/, "ws"));
    socket.onopen = ({ target }) => target.send(key); // a page cannot give a WebSocket headers
    socket.onmessage = () => {
      reconnectIn(30_000); // the server speaks every 20 seconds, so a longer silence is a dead line
      heard();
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
