// The lobby's list of this browser's games. It keeps up by itself.
import { sleep } from "./api.js";
import { $, link, make } from "./cards.js";
import { goTo, savedSeats, summaries } from "./seats.js";
import { date, word } from "./words.js";

let games = {};

export async function followMyGames() {
  addEventListener("translate", draw);
  for (;;) {
    if (!document.hidden && !$("#lobby").hidden) games = (await summaries()) ?? games;
    draw();
    await sleep(3000);
  }
}

// How a game stands, and whether that is news or waits for this player.
function standing({ result, awaits_friend, seat, to_act, deadline, now, rematch_offered_by }, sawEnd) {
  if (rematch_offered_by === 1 - seat) return ["offersRematch", true];
  if (result && (awaits_friend || result.winner === null)) return ["noWinner", !sawEnd];
  if (result) return [result.winner === seat ? "youWon" : "youLost", !sawEnd];
  if (to_act === seat) return ["yourMove", true];
  return deadline && now >= deadline ? ["timeIsUp", true] : ["theirMove", false];
}

function line({ key, isRematch, sawEnd }) {
  const game = games[key];
  const friend = game.awaits_friend ? word("invitation") : game.names[1 - game.seat] ?? word("someone");
  const [state, urgent] = standing(game, sawEnd);
  const title = make("bdi", "", game.opponent === "friend" ? friend : word(game.opponent));
  const facts = [isRematch && word("rematch"), !game.result && word("turn", game.turn), date(game.changed)];
  const element = link(urgent ? "urgent" : "", title, `#game=${game.watch}`);
  element.append(` · ${word(state)}`, make("small", "", facts.filter(Boolean).join(" · ")));
  element.onclick = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goTo(key); // one browser may hold both seats of a game
  };
  return { element, rank: urgent ? 0 : game.result ? 2 : 1, changed: game.changed };
}

function draw() {
  const lines = savedSeats().filter(({ key }) => key in games).map(line);
  const fresh = make("div", "", ...lines.sort((a, b) => a.rank - b.rank || b.changed - a.changed).map(({ element }) => element));
  const list = $("#my-games div");
  $("#my-games").hidden = !lines.length;
  if (fresh.innerHTML === list.innerHTML) return;
  const focused = list.contains(document.activeElement) && document.activeElement.href;
  list.replaceChildren(...fresh.children);
  [...list.children].find(({ href }) => href === focused)?.focus();
}
