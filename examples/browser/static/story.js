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

  const routine = ["turn_began", "turn_ended", "allowed", "announced", "result"];
  if (view.phase.type === "responding") routine.push("answered"); // the prompt tells it
  $("#latest").textContent = lines.filter(({ type }) => !routine.includes(type)).slice(-2).map(({ text }) => text).join(" ");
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
