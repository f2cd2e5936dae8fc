// The story beside the table, and its last lines under the table on a phone.
import { $, make, nameOf } from "./cards.js";
import { word } from "./words.js";

let told = [];

// Only the lines that differ from last time are touched, so a screen reader reads just the news.
export function tell(lines, view) {
  let same = 0;
  while (same < told.length && told[same].text === lines[same]?.text) same++;
  while ($("#story").children.length > same) $("#story").lastChild.remove();
  for (const { type, text } of lines.slice(same)) $("#story").append(make("p", type, text));
  told = lines;
  $("#game").hidden = false;
  $("#story").scrollTop = $("#story").scrollHeight;

  $("#latest").textContent = latest(lines, view).map(({ text }) => text).join(" ");
}

const PLAYS = ["placed", "cancelled", "effect_began", "rolled", "traded", "column_destroyed", "card_destroyed", "columns_swapped"];

// The other side's plays stay until the player has moved. Without any, the last two lines of note do.
function latest(lines, { viewer, phase }) {
  const moved = lines.findLastIndex(({ type, player }) => player === viewer && [...PLAYS, "announced", "turn_ended"].includes(type));
  const theirs = lines.slice(moved + 1).filter(({ type }) => PLAYS.includes(type));
  if (viewer !== null && theirs.length) return theirs;
  const routine = ["turn_began", "turn_ended", "allowed", "announced", "result"];
  if (phase.type === "responding") routine.push("answered"); // the prompt tells it
  return lines.filter(({ type }) => !routine.includes(type)).slice(-2);
}

// The lines for an ending outside the rules. They stand in for its event, and say who resigned.
export function ending(scene) {
  const { result, view, prompt } = scene;
  if (!result || result.by === "columns") return [];
  const lines = [{ type: "result", text: prompt }];
  if (result.by !== "resignation" || result.winner === null) return lines;
  const loser = 1 - result.winner;
  return [{ type: "resigned", text: loser === view.viewer ? word("youResigned") : word("resigned", nameOf(scene, loser)) }, ...lines];
}
