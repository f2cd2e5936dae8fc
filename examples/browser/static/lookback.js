// Stepping through a game that has ended, or a saved log. The server sends a frame for each move.
import { show } from "./board.js";
import { $, make, nameOf } from "./cards.js";
import { showClock } from "./clock.js";
import { ending, tell } from "./story.js";
import { word } from "./words.js";

let game = null;
let index, reload, leave, query;

export const lookingBack = () => game !== null;

// `load` takes the query that names a file's game and seat. A `first` of 0 marks a file.
export async function openLookBack(load, first, onLeave) {
  const answer = await load({});
  if (answer.error) return;
  if (!game) history.pushState(history.state, ""); // so that the browser's Back closes it
  [game, reload, leave, query] = [answer, load, onLeave, {}];
  for (const id of ["#lobby", "#invite", "#watch", "#watching", "#mine"]) $(id).hidden = true;
  $("#steps").hidden = false;
  $("#file").hidden = first !== 0;
  showClock(null);
  go(first);
}

// Loads another game of the file, another seat or another language. If that is refused, all stays as it is.
async function change(wanted, step) {
  const answer = await reload(wanted);
  if (!game) return;
  if (!answer.error) [game, query, index] = [answer, wanted, step];
  go(index);
}

function go(wanted) {
  const last = game.frames.length - 1;
  index = Math.max(0, Math.min(wanted, last));
  const frame = game.frames[index];
  const scene = { ...frame, names: game.names, result: index === last ? game.result : null, choices: [], refusals: {} };
  tell([...game.frames.slice(0, index + 1).flatMap(({ events }) => events), ...ending(scene)], frame.view);
  const move = index ? frame.events.map(({ text }) => text).join(" ") : word("dealt");
  show({ ...scene, prompt: scene.result ? frame.prompt : move }, null, () => []);
  Object.assign($("#steps input"), { max: last, value: index, ariaLabel: word("lookBack") });
  $("#steps output").textContent = word("move", index, last);
  for (const each of $("#steps").querySelectorAll("[data-key]")) each.ariaLabel = each.title = word(each.dataset.key);

  const sides = [0, 1].map((seat) => [seat, nameOf({ names: game.names, view: { viewer: null } }, seat)]);
  $("#seat").replaceChildren(...[["", word("spectator")], ...sides].map(([value, name]) => Object.assign(make("option", "", name), { value })));
  $("#seat").value = query.seat ?? "";
  Object.assign($("#number"), { max: game.games, value: query.game ?? 1 });
  $("#number").parentElement.hidden = game.games === 1;
  $("#number + span").textContent = `/ ${game.games}`;
  $("#unknown").textContent = sides.filter(([seat]) => !frame.hands[seat]).map(([, name]) => word("unknownHand", name)).join(" ");
}

addEventListener("popstate", () => {
  if (!game) return;
  game = null;
  $("#steps").hidden = $("#file").hidden = true;
  leave();
});

const KEYS = {
  Home: () => go(0),
  ArrowLeft: () => go(index - 1),
  ArrowRight: () => go(index + 1),
  End: () => go(Infinity),
  Escape: () => history.back(),
};

for (const each of $("#steps").querySelectorAll("[data-key]")) each.onclick = KEYS[each.dataset.key];
$("#steps input").oninput = ({ target }) => go(target.valueAsNumber);
$("#seat").onchange = ({ target: { value } }) => change({ game: query.game ?? 1, ...(value && { seat: value }) }, index);
$("#number").onchange = ({ target }) => (target.validity.valid ? change({ game: target.valueAsNumber }, 0) : go(index));
addEventListener("keydown", (event) => {
  if (!game || !KEYS[event.key] || event.altKey || event.metaKey || $("dialog[open]")) return;
  if (event.key === "Escape" ? event.repeat : event.target.closest("#file")) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("translate", () => game && change(query, index));
