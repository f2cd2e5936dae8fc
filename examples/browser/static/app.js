// Picks the screen. The address after # is a seat's key, or join= and an invitation.
import { $ } from "./cards.js";
import { openGame } from "./game.js";
import { loadSwitches, showHelp } from "./help.js";
import { openLobby } from "./lobby.js";
import { lang, switchLanguage, word } from "./words.js";

// Each screen listens for "translate", so that a change of language loses nothing.
async function translate() {
  document.documentElement.lang = lang;
  for (const each of document.querySelectorAll("[data-word]")) each.textContent = word(each.dataset.word);
  await loadSwitches();
  dispatchEvent(new Event("translate"));
}

for (const link of document.querySelectorAll(".link")) {
  const [input, copy] = link.querySelectorAll("input, button");
  input.onfocus = () => input.select();
  copy.onclick = async () => {
    input.select();
    // Browsers offer the clipboard only to pages on HTTPS or on this machine.
    const copied = await navigator.clipboard?.writeText(input.value).then(() => true, () => false);
    if (copied || document.execCommand("copy")) copy.textContent = word("copied");
    setTimeout(() => (copy.textContent = word("copy")), 3000);
  };
}
$("#show-help").onclick = $("#rules").onclick = showHelp;
$("#language").onclick = () => {
  switchLanguage();
  translate();
};
onhashchange = () => location.reload();

await translate();
const key = location.hash.slice(1);
if (key && !key.startsWith("join=")) openGame(key, openLobby);
else openLobby(key.slice("join=".length));
