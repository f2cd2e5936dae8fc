// The first screen: a new game or an invitation, one's open games, and a saved log.
import { act, ask, explain, insist } from "./api.js";
import { $, card, link, make, toast } from "./cards.js";
import { inForce, offered, setRules } from "./help.js";
import { openLookBack } from "./lookback.js";
import { forgetSeat, savedSeats, saveSeat } from "./saved.js";
import { word } from "./words.js";

const fields = $("#lobby").elements;
let rules = {}; // the switches that are not at their defaults

export function openLobby(invite) {
  const own = invite && savedSeats().find((seat) => seat.invite === invite);
  if (own && !own.hosts) return location.replace(`#${own.key}`);
  $("#game").hidden = true;
  $("#lobby").hidden = false;
  $("#setup").hidden = $("#elsewhere").hidden = Boolean(invite);
  $("#fan").replaceChildren(...["JC", "QH", "JK1", "KD", "AS"].map((code) => card(code)));
  fields.name.value = localStorage.playerName ?? "";
  const draw = invite ? () => drawInvitation(invite, own) : drawSetup;
  addEventListener("translate", draw);
  draw();

  $("#lobby").onsubmit = async (event) => {
    event.preventDefault();
    $("#start").disabled = true;
    const name = (localStorage.playerName = fields.name.value);
    const seat = await (invite
      ? act(`invites/${invite}`, { name }, {})
      : act("games", { name, opponent: fields.opponent.value }, rules));
    $("#start").disabled = !seat.error;
    if (seat.error) return invite && draw();
    if (invite) saveSeat({ key: seat.key, invite, hosts: false });
    location.hash = seat.key;
  };
  $("#upload").onchange = async ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (!file) return;
    const load = async () => {
      const answer = file.size > 512 * 1024 ? { error: "too_large" } : await act("look-back", {}, file);
      if (answer.error) toast(word("badLog", file.name, explain(answer)));
      return answer;
    };
    await openLookBack(load, 0, () => {
      [$("#game").hidden, $("#lobby").hidden] = [true, false];
      setRules(rules);
    });
  };
}

async function drawInvitation(invite, own) {
  $("#joining").hidden = $("#start").hidden = true;
  const invitation = await insist(`invites/${invite}`);
  if (invitation.error) {
    const onward = own ? link("primary", word("backToGame"), `#${own.key}`) : link("primary", word("again"), "./");
    return $("#invitation").replaceChildren(make("h2", "", explain(invitation)), onward);
  }
  setRules(invitation.rules);
  const heading = own ? word("ownInvite") : word("invites", invitation.host ?? word("someone"));
  $("#invitation").replaceChildren(make("h2", "", heading), make("p", "", invitation.text));
  if (own) $("#invitation").append(link("primary", word("backToGame"), `#${own.key}`));
  // The host can still take the other seat, to try the game alone, but only on purpose.
  $("#start").className = own ? "quiet" : "primary";
  $("#start").textContent = word(own ? "playBoth" : "start");
  $("#joining").hidden = Boolean(own);
  $("#start").hidden = false;
}

function drawSetup() {
  const presets = Object.keys(offered.presets).map((name) => {
    const element = Object.assign(make("button", "", word(name)), { type: "button", value: name });
    element.onclick = () => choose(offered.presets[name]);
    return element;
  });
  $("#presets").replaceChildren(...presets);
  const switches = Object.entries(offered.switches).flatMap(([name, settings]) =>
    typeof settings[0].value === "number" ? [numberSwitch(name, settings)] : settings.map((each) => tickBox(name, each)));
  $("#switches").replaceChildren(make("small", "", `${offered.opening}…`), ...switches);
  choose(rules);
  drawOpenGames();
}

// The rules are kept in `rules`, and every control is set from there.
function choose(chosen) {
  rules = chosen;
  if (!$("#lobby").hidden) setRules(rules);
  const summary = (some) => inForce(some).join("; ");
  for (const each of $("#presets").children) each.ariaPressed = String(summary(offered.presets[each.value]) === summary(rules));
  for (const each of $("#switches").querySelectorAll("label")) each.update();
  $("#chosen").textContent = summary(rules) ? `${offered.opening} ${summary(rules)}.` : word("asWritten");
}

function tickBox(name, { value, text }) {
  const box = Object.assign(make("input", ""), { type: "checkbox", name, value });
  box.onchange = () => choose({ ...rules, [name]: box.checked ? value : undefined });
  return Object.assign(make("label", "", box, text), { update: () => (box.checked = rules[name] === value) });
}

function numberSwitch(name, settings) {
  const [min, max] = [settings[0].value, settings.at(-1).value];
  const suggested = Object.values(offered.presets).find((preset) => name in preset)?.[name] ?? min;
  const box = Object.assign(make("input", ""), { type: "checkbox", name });
  const number = Object.assign(make("input", ""), { type: "number", min, max, required: true, value: suggested, ariaLabel: word("howMany") });
  const text = make("span", "");
  const send = () => choose({ ...rules, [name]: box.checked ? number.valueAsNumber : undefined });
  box.onchange = () => {
    if (!number.validity.valid) number.value = suggested;
    send();
  };
  number.oninput = () => {
    box.checked = true;
    if (number.validity.valid) send();
  };
  number.onblur = () => choose(rules); // a number that the switch does not have is put back
  function update() {
    box.checked = rules[name] !== undefined;
    if (box.checked || !number.validity.valid) number.value = rules[name] ?? suggested;
    text.textContent = settings[number.valueAsNumber - min].text;
  }
  return Object.assign(make("label", "", box, text, number), { update });
}

async function drawOpenGames() {
  const links = await Promise.all(savedSeats().map(async ({ key }) => {
    // No game reaches this version, so the report comes without its story.
    const report = await ask(`seats/${key}`, { after: 1e9 });
    if (report.error === "gone") forgetSeat(key);
    if (report.error || report.result) return [];
    const { view, opponent, names, awaits_friend, choices } = report;
    const other = opponent === "friend" ? names[1 - view.viewer] ?? word("someone") : word(opponent);
    const facts = [awaits_friend ? word("waiting") : other, word("turn", view.turn), choices.length && word("yourMove")];
    return [link("", facts.filter(Boolean).join(" · "), `#${key}`)];
  }));
  $("#open-games div").replaceChildren(...links.flat());
  $("#open-games").hidden = !links.flat().length;
}
