// Picks the screen. After the # comes game= and the spectators' key, join= and an invitation,
// or seat= and a seat's key. A link that has only a key counts as the last.
import { $, keepFocus } from "./cards.js";
import { openGame } from "./game.js";
import { loadSwitches, showHelp } from "./help.js";
import { openLobby } from "./lobby.js";
import { keyFor } from "./seats.js";
import { lang, switchLanguage, word } from "./words.js";

// Each screen listens for "translate", so that a change of language loses nothing.
async function translate() {
  document.documentElement.lang = lang;
  for (const each of document.querySelectorAll("[data-word]")) each.textContent = word(each.dataset.word);
  await loadSwitches();
  dispatchEvent(new Event("translate"));
}

for (const link of document.querySelectorAll(".link")) {
  const [input, copy] = link.querySelectorAll("input, textarea, button");
  input.onfocus = () => input.select();
  copy.onclick = async () => {
    input.select();
    // Browsers offer the clipboard only to pages on HTTPS or on this machine.
    const copied = await navigator.clipboard?.writeText(input.value).then(() => true, () => false);
    if (copied || document.execCommand("copy")) copy.textContent = word("copied");
    copy.focus();
    setTimeout(() => (copy.textContent = word("copy")), 3000);
  };
}
for (const each of document.querySelectorAll("dialog")) each.onclose = () => keepFocus();
$("#show-help").onclick = $("#rules").onclick = showHelp;
$("#language").onclick = () => {
  switchLanguage();
  translate();
};
onhashchange = () => location.reload();

const [, kind = "seat", value] = location.hash.match(/^#?(?:(game|join|seat)=)?([\w-]*)/);
if (kind === "seat" && value) history.replaceState({ key: value }, "", "#game="); // before anything can wait

await translate();
const key = history.state?.key ?? (kind === "game" && value && (await keyFor(value)));
if (key) openGame(key, openLobby);
else openLobby(kind === "join" && value);
