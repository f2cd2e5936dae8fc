// The seats that this browser has taken. A key is the only way back to its game, so none is ever dropped.
// A seat is { key, game, invite, hosts, isRematch, sawEnd }, where `game` is the spectators' key.
import { ask } from "./api.js";
import { recall, remember } from "./storage.js";

export const savedSeats = () => JSON.parse(recall("seats") ?? "[]");

export function saveSeat(facts) {
  const seats = savedSeats();
  const known = seats.find(({ key }) => key === facts.key);
  if (known) Object.assign(known, facts);
  remember("seats", JSON.stringify(known ? seats : [facts, ...seats]));
}

// A key never stands in the address. It is kept with the tab's history entry, which outlives a reload.
export function goTo(key, how = "pushState") {
  history[how]({ key }, "", "#game=");
  location.reload();
}

// Gives the server's summary of each saved seat, and saves the seats of rematches that began meanwhile.
// Gives null if the server cannot be reached.
export async function summaries() {
  const found = {};
  const keys = savedSeats().map(({ key }) => key);
  while (keys.length) {
    const { games } = await ask("summaries", { body: new Blob([keys.splice(0, 50).join("\n")]) });
    if (!games) return null;
    Object.assign(found, games);
    const seats = savedSeats();
    for (const [key, { watch, rematch }] of Object.entries(games)) {
      if (!seats.find((seat) => seat.key === key)?.game) saveSeat({ key, game: watch });
      if (rematch && !seats.some((seat) => seat.key === rematch)) {
        saveSeat({ key: rematch, isRematch: true });
        keys.push(rematch);
      }
    }
  }
  return found;
}

// The key of this browser's own seat in a game, or else the spectators' key.
export async function keyFor(game) {
  const own = () => savedSeats().find((seat) => seat.game === game)?.key;
  if (!own()) await summaries();
  return own() ?? game;
}

// What a guest joins with. It is made before the request, so that a lost reply can be asked for again.
export const joiningSecret = (invite) => history.state?.secret ?? recall(`joining ${invite}`);

export function makeJoiningSecret(invite) {
  const secret = joiningSecret(invite) ?? crypto.getRandomValues(new Uint32Array(6)).join("-");
  history.replaceState({ secret }, "");
  remember(`joining ${invite}`, secret);
  return secret;
}
