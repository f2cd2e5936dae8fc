// Stepping through a game that has ended, or a saved log. The server sends a frame for each move.
import { show } from "./board.js";
import { $ } from "./cards.js";
import { ending, tell } from "./story.js";
import { word } from "./words.js";

let game = null;
let index, reload, leave;

export const lookingBack = () => game !== null;

export async function openLookBack(load, first, onLeave) {
  const answer = await load();
  if (answer.error) return;
  [game, reload, leave] = [answer, load, onLeave];
  for (const id of ["#lobby", "#invite", "#watch", "#resign"]) $(id).hidden = true;
  $("#steps").hidden = false;
  go(first);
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
}

function close() {
  game = null;
  $("#steps").hidden = true;
  leave();
}

const KEYS = {
  Home: () => go(0),
  ArrowLeft: () => go(index - 1),
  ArrowRight: () => go(index + 1),
  End: () => go(Infinity),
  Escape: close,
};

for (const each of $("#steps").querySelectorAll("[data-key]")) each.onclick = KEYS[each.dataset.key];
$("#steps input").oninput = ({ target }) => go(target.valueAsNumber);
addEventListener("keydown", (event) => {
  if (!game || !KEYS[event.key] || event.altKey || event.metaKey || $("dialog[open]")) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("translate", async () => {
  const answer = game && (await reload());
  if (!game || answer.error) return;
  game = answer;
  go(index);
});
