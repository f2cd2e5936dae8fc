// The page's own words. Those of the game come from the server, in the same language.
const WORDS = {
  otherLanguage: ["Português", "English"],
  pitch: ["Three columns each. Lead two of them when your turn starts, and you win.",
          "Três colunas para cada lado. Comece seu turno liderando duas e você vence."],
  name: ["Your name", "Seu nome"],
  opponent: ["Opponent", "Oponente"],
  random: ["Bot: easy", "Bot: fácil"],
  greedy: ["Bot: medium", "Bot: médio"],
  search: ["Bot: hard", "Bot: difícil"],
  friend: ["A friend, by link", "Outra pessoa, por link"],
  crazy_odds: ["Crazy Odds: a joker may roll the die", "Crazy Odds: o coringa pode rolar o dado"],
  houseRules: ["House rules", "Regras da casa"],
  cancel_timing: ["Cancel a card", "Cancelar uma carta"],
  own_turn: ["On your own turn", "No seu turno"],
  response: ["As it is played", "Quando ela é jogada"],
  both: ["Either way", "Dos dois jeitos"],
  top_card_only: ["Only top cards can be hit", "Só a carta do topo pode ser atingida"],
  ace_high: ["The ace is high", "O Ás é a carta mais alta"],
  both_skip_first_draw: ["Neither first turn draws", "Ninguém compra no seu primeiro turno"],
  start: ["Play", "Jogar"],
  invite: ["Send this link to your friend. It works once.", "Envie este link a quem vai jogar. Ele vale uma vez."],
  watch: ["Link for spectators", "Link para assistir"],
  story: ["What happened", "O que aconteceu"],
  resign: ["Resign", "Desistir"],
  sure: ["Resign this game?", "Desistir desta partida?"],
  again: ["New game", "Nova partida"],
  download: ["Download the log", "Baixar o registro"],
  player: ["Player", "Jogador"],
  deck: ["Deck", "Baralho"],
  discard: ["Discard", "Descarte"],
  seen: ["seen by both players", "vista pelos dois jogadores"],
  draw: ["Draw when stacking", "Comprar ao empilhar"],
  swap: ["Swap this column", "Trocar esta coluna"],
  column: ["Column", "Coluna"],
  face: ["Which card is the joker?", "Qual carta o coringa representa?"],
  joker: ["Joker", "Coringa"],
  S: ["of spades", "de espadas"],
  H: ["of hearts", "de copas"],
  D: ["of diamonds", "de ouros"],
  C: ["of clubs", "de paus"],
  back: ["Back", "Voltar"],
  stale: ["The game had moved on. Try again.", "A partida já tinha avançado. Tente de novo."],
  gone: ["This link has expired or was already used.", "Este link expirou ou já foi usado."],
  full: ["The server is full. Try later.", "O servidor está cheio. Tente mais tarde."],
  offline: ["The server does not answer.", "O servidor não responde."],
  help: ["How to play", "Como jogar"],
  helpText: [
    `Tap a card to see all that it can do. Play as many as you like, then end your turn.\n
     Stack cards of one rank, or of one suit. Each stacking earns a card.\n
     Both jokers beat a rank pile, which beats a suit pile, which beats a single card. Then more cards win, then the higher card.\n
     The same rank in the other colour cancels a card.\n
     Ace: draw 2. Ace to 4: place a card from the discard pile. Jack: draw 3, discard 2. Queen: see the other hand and trade a card. King: destroy a column, discard 1. A joker is any card.`,
    `Toque em uma carta para ver tudo o que ela faz. Jogue quantas quiser e encerre o turno.\n
     Empilhe cartas do mesmo número ou do mesmo naipe. Cada vez que empilha, você pode comprar uma carta.\n
     Dois coringas vencem uma pilha de número, que vence uma de naipe, que vence uma carta única. Depois vale ter mais cartas e, por fim, a carta mais alta.\n
     O mesmo número na cor oposta cancela uma carta.\n
     Ás: compra 2. Do Ás ao 4: traz uma carta do descarte. Valete: compra 3 e descarta 2. Dama: vê a outra mão e troca uma carta. Rei: destrói uma coluna e descarta 1. O coringa faz o papel de qualquer uma.`,
  ],
};

export const lang = localStorage.lang ?? (navigator.language.startsWith("pt") ? "pt" : "en");
export const word = (key) => WORDS[key]?.[lang === "pt" ? 1 : 0];
