// The lobby, and the conversation with the server. The address after # is the seat's key.
import { show } from "./board.js";
import { $, card, make, toast } from "./cards.js";
import { lang, word } from "./words.js";

const key = location.hash.slice(1);
const invite = key.startsWith("join=") && key.slice(5);
let version = -1;

// Gives the server's answer. A refusal is shown, and has an `error`.
async function call(path, query, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const answer = await fetch(`api/${path}?${new URLSearchParams({ lang, ...query })}`, post)
    .then((response) => response.json())
    .catch(() => ({ error: "offline" }));
  if (answer.error) toast(answer.text ?? word(answer.error) ?? answer.error);
  return answer;
}

async function follow() {
  for (;;) {
    const report = await call(`seats/${key}`, { after: version });
    if (report.error === "gone") return lobby();
    if (report.error) await new Promise((resume) => setTimeout(resume, 2000));
    else if (report.version !== version) update(report);
    if (report.result) return;
  }
}

function update(report) {
  $("#game").hidden = false;
  for (const event of report.events) {
    $("#story").append(make("p", event.type, event.text));
    if (event.type === "rolled" && version >= 0) toast(make("span", "die", "⚀⚁⚂⚃⚄⚅"[event.die - 1]), event.text);
  }
  const routine = ["turn_began", "turn_ended", "allowed", "announced"];
  if (report.view.phase.type === "responding") routine.push("answered"); // the prompt tells it
  const news = [...$("#story").children].filter((line) => !routine.includes(line.className));
  $("#latest").textContent = news.slice(-2).map((line) => line.textContent).join(" ");
  version = $("#game").dataset.version = report.version;

  const { cancel_timing, ...switches } = report.view.rules;
  const rules = Object.keys(switches).filter((name) => switches[name]).map((name) => word(name));
  rules.push(`${word("cancel_timing")}: ${word(cancel_timing).toLowerCase()}`);
  $("#rules").textContent = rules.join(" · ");
  $("#help ul").replaceChildren(...rules.map((rule) => make("li", "", rule)));

  const here = location.href.split("#")[0];
  $("#invite").hidden = !report.invite || Boolean(report.result);
  $("#invite input").value = `${here}#join=${report.invite}`;
  $("#watch input").value = `${here}#${report.watch}`;
  $("#resign").hidden = report.view.viewer === null || Boolean(report.result);
  document.title = report.choices.length ? "● Colunas" : "Colunas";
  // An action names the version that it was picked from, so a second click cannot play twice.
  show(report, (action) => call(`seats/${key}/play/${report.version}`, {}, action));
  $("#story").scrollTop = $("#story").scrollHeight;
}

function lobby() {
  $("#game").hidden = true;
  $("#lobby").hidden = false;
  $("#setup").hidden = Boolean(invite);
  $("#fan").replaceChildren(...["JC", "QH", "JK1", "KD", "AS"].map((code) => card(code)));
  const fields = $("#lobby").elements;
  fields.name.value = localStorage.playerName ?? "";
  $("#lobby").onsubmit = async (event) => {
    event.preventDefault();
    $("#start").disabled = true;
    const name = (localStorage.playerName = fields.name.value);
    const rules = { cancel_timing: fields.cancel_timing.value };
    for (const box of $("#setup").querySelectorAll("[type=checkbox]")) rules[box.name] = box.checked;
    const seat = await (invite
      ? call(`invites/${invite}`, { name }, {})
      : call("games", { name, opponent: fields.opponent.value }, rules));
    $("#start").disabled = false;
    if (seat.error) return;
    if (invite) localStorage[key] = seat.key; // so that the invitation leads back to the seat
    location.hash = seat.key;
  };
}

document.documentElement.lang = lang;
for (const each of document.querySelectorAll("[data-word]")) each.textContent = word(each.dataset.word);
for (const each of document.querySelectorAll("[readonly]")) each.onfocus = () => each.select();
$("#show-help").onclick = $("#rules").onclick = () => $("#help").showModal();
$("#resign").onclick = () => confirm(word("sure")) && call(`seats/${key}/resign/${version}`, {}, {});
$("#language").onclick = () => {
  localStorage.lang = lang === "pt" ? "en" : "pt";
  location.reload();
};
onhashchange = () => location.reload();

if (invite && localStorage[key]) location.replace(`#${localStorage[key]}`);
else if (invite || !key) lobby();
else follow();
