// The rules in force, in words: the switches that the server offers, and the page "How to play".
import { insist } from "./api.js";
import { $, make } from "./cards.js";
import { translated, word } from "./words.js";

export let offered; // the server's switches and presets
let rules = {};

export async function loadSwitches() {
  offered = await insist("lobby");
}

// The words of each switch that is not at its default.
export const inForce = (some) =>
  Object.entries(offered.switches).flatMap(([name, settings]) => settings.find(({ value }) => value === some[name])?.text ?? []);

export function setRules(some) {
  rules = some;
  $("#rules").textContent = inForce(rules).join(" · ") || word("author");
}

// A paragraph is a list of sentences, each in English and Portuguese. Those that do not hold are false.
function paragraphs() {
  const { crazy_odds, cancel_timing = "own_turn", top_card_only, max_draws, turn_draws = 1, hand_limit } = rules;
  const answers = cancel_timing !== "own_turn";
  const [cards, cartas] = turn_draws === 1 ? ["a card", "uma carta"] : [`${turn_draws} cards`, `${turn_draws} cartas`];
  return [
    [["Two facing columns are a lane. You win if you lead two lanes when your turn starts, so your opponent always has one turn to stop you.",
      "Duas colunas frente a frente formam uma reta. Você vence se estiver ganhando em duas retas quando o seu turno começar; assim, o oponente sempre tem um turno para impedir."]],
    [turn_draws > 0 && (rules.both_skip_first_draw
      ? [`Each turn starts by drawing ${cards}, except each player's first.`, `Todo turno começa com a compra de ${cartas}, menos o primeiro de cada jogador.`]
      : [`Each turn starts by drawing ${cards}, except the game's first.`, `Todo turno começa com a compra de ${cartas}, menos o primeiro da partida.`]),
     ["Tap a card to see all that it can do. Play as many as you like, then end your turn.",
      "Toque em uma carta para ver tudo o que ela faz. Jogue quantas quiser e encerre o turno."],
     hand_limit !== undefined && [`To end it, play or discard until you hold at most ${hand_limit}.`,
      `Para encerrar, jogue ou descarte até ficar com no máximo ${hand_limit} na mão.`],
     max_draws !== undefined && [`Stacking and effects draw at most ${max_draws} in all each turn; the rest is lost.`,
      `Empilhamentos e efeitos compram no máximo ${max_draws} por turno, ao todo; o resto se perde.`]],
    [["Stack cards of one rank, or of one suit. A suit pile cannot hold the same rank twice. Each stacking earns a card.",
      "Empilhe cartas do mesmo número ou do mesmo naipe. Uma pilha de mesmo naipe não pode repetir número. Cada vez que empilha, você pode comprar uma carta."],
     rules.no_revive_draw && ["Stacking a revived card earns none.", "A carta recuperada do descarte não dá essa compra."]],
    [rules.jokers_alone
      ? ["Both jokers, alone in a column, beat a rank pile,", "Os dois coringas, sozinhos na coluna, ganham de uma pilha de mesmo número,"]
      : ["Both jokers in a column beat a rank pile,", "Os dois coringas na mesma coluna ganham de uma pilha de mesmo número,"],
     ["which beats a suit pile, which beats a single card. Then more cards win, then the higher card.",
      "que ganha de uma de mesmo naipe, que ganha de uma carta única. Depois vale ter mais cartas e, por fim, o maior número."],
     rules.ace_high ? ["The ace is the highest.", "O Ás é a carta mais alta."] : ["The ace is the lowest.", "O Ás é a carta mais baixa."]],
    [["The same rank in the other colour cancels a card, and so does a joker. Both cards are discarded.",
      "O mesmo número na cor oposta cancela uma carta, e o coringa também. As duas cartas vão para o descarte."],
     cancel_timing !== "response" && (top_card_only
      ? ["On your turn, you can cancel the top card of an opposing column.", "No seu turno, você pode cancelar a carta do topo de uma coluna do oponente."]
      : ["On your turn, you can cancel any card in an opposing column.", "No seu turno, você pode cancelar qualquer carta das colunas do oponente."]),
     answers && (rules.answer_effects_only
      ? ["A card that is played for its effect waits:", "A carta jogada pelo efeito espera:"] : ["Each play waits:", "Cada jogada espera:"]),
     answers && ["the other player allows it or cancels its card. That answer can be cancelled too, and so on.",
      "o outro lado deixa passar ou cancela a carta. A resposta também pode ser cancelada, e assim por diante."]],
    [["Ace: draw 2. Ace to 4: revive a card from the discard pile. Jack: draw 3, then discard 2. Queen: see the other hand and trade a card. King: destroy a column, then discard 1.",
      "Ás: compra 2. Cartas Baixas (do Ás ao 4): recupera uma carta do descarte. Valete: compra 3 e descarta 2. Dama: vê a outra mão e troca uma carta. Rei: destrói uma coluna e descarta 1."],
     crazy_odds && rules.joker_rolls_only
      ? ["A joker is placed as any card, but its only effect is the die.", "O coringa é colocado como qualquer carta, mas o único efeito dele é o dado."]
      : ["A joker is any card.", "O coringa faz o papel de qualquer uma."]],
    crazy_odds && [
      ["Crazy Odds: a joker may roll the die.\n1: your turn ends.", "Crazy Odds: o coringa pode rolar o dado.\n1, Falha Total: o seu turno acaba na hora."],
      rules.swap_facing_only
        ? ["\n2: swap one of your columns with the one that faces it.", "\n2, Troca Tática: troque uma coluna sua pela que está de frente para ela."]
        : ["\n2: swap one of your columns with one of your opponent's.", "\n2, Troca Tática: troque uma coluna sua por uma do oponente."],
      top_card_only
        ? ["\n3: destroy the top card of each opposing column.", "\n3, Disparo Direcionado: destrua a carta do topo de cada coluna do oponente."]
        : ["\n3: destroy a card in each opposing column.", "\n3, Disparo Direcionado: destrua uma carta de cada coluna do oponente."],
      ["\n4: your opponent discards 3.\n5: draw 5.", "\n4, Vantagem Numérica: o oponente descarta 3.\n5, Lucky number 5: compre 5."],
      ["\n6: place the joker, and its column gets a shield until your next turn ends. A shielded column beats any unshielded one, and cannot be destroyed, swapped or lose a card.",
       "\n6, Sorte Grande: coloque o coringa, e a coluna dele fica invencível até o fim do seu próximo turno. Ela ganha de qualquer coluna comum e não pode ser destruída, ser trocada nem perder carta."]],
  ];
}

export function showHelp() {
  const text = (sentences) => sentences.filter(Boolean).map(translated).join(" ");
  $("#help small").textContent = inForce(rules).length ? `${offered.opening}…` : word("asWritten");
  $("#help ul").replaceChildren(...inForce(rules).map((rule) => make("li", "", rule)));
  $("#help div").replaceChildren(...paragraphs().filter(Boolean).map((each) => make("p", "", text(each))));
  $("#help").showModal();
}
