// The other player: whether they are there, when they last moved, and what to do once their time is up.
import { $, nameOf } from "./cards.js";
import { duration, word } from "./words.js";

let report = null;
let received;

// With null, the clock is hidden.
export function showClock(fresh) {
  if (fresh !== report) received = Date.now();
  report = fresh;
  tick();
}

function tick() {
  $("#clock").hidden = $("#late").hidden = !report?.deadline;
  if (!report?.deadline) return;
  const { view, deadline, present, last_moved } = report;
  const now = report.now + (Date.now() - received) / 1000; // this device's own clock may be wrong
  const other = view.viewer === null ? view.to_act : 1 - view.viewer;
  const [late, mine] = [now >= deadline, view.to_act === view.viewer];
  $("#clock").className = present[other] ? "here" : "";
  $("#clock").textContent = [
    word(present[other] ? "here" : "away", nameOf(report, other)),
    last_moved[other] && word("moved", duration(now - last_moved[other])),
    late ? word(mine ? "yourTimeIsUp" : "timeIsUp") : word(mine ? "yourTimeLeft" : "timeLeft", duration(deadline - now)),
  ].filter(Boolean).join(" · ");
  $("#late").hidden = !late || mine || view.viewer === null;
}

setInterval(tick, 1000);
