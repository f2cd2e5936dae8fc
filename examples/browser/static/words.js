// The page's own words. Those of the game come from the server, in the same language.
const WORDS = {
  otherLanguage: ["Português", "English"],
  pitch: ["Three columns each. Lead two of the three lanes when your turn starts, and you win.",
          "Três colunas para cada lado. Comece seu turno liderando duas das três retas e você vence."],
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
  seen: ["seen by both players", "revelada"],
  draw: ["Draw when stacking", "Comprar ao empilhar"],
  place: ["Place here", "Colocar aqui"],
  stack: ["Stack here", "Empilhar aqui"],
  destroy_column: ["Destroy", "Destruir"],
  swap_columns: ["Swap column", "Trocar coluna"],
  yourOpponent: ["Your opponent", "O oponente"],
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
    `Two facing columns are a lane. You win if you lead two lanes when your turn starts, so your opponent always has one turn to stop you.\n
     Tap a card to see all that it can do. Play as many as you like, then end your turn.\n
     Stack cards of one rank, or of one suit. Each stacking earns a card.\n
     Both jokers beat a rank pile, which beats a suit pile, which beats a single card. Then more cards win, then the higher card. The ace is the lowest, unless a house rule makes it high.\n
     The same rank in the other colour cancels a card.\n
     Ace: draw 2. Ace to 4: revive a card from the discard pile. Jack: draw 3, discard 2. Queen: see the other hand and trade a card. King: destroy a column, discard 1. A joker is any card.`,
    `Duas colunas frente a frente formam uma reta. Você vence se liderar duas retas quando o seu turno começar; assim, o oponente sempre tem um turno para impedir.\n
     Toque em uma carta para ver tudo o que ela faz. Jogue quantas quiser e encerre o turno.\n
     Empilhe cartas do mesmo número ou do mesmo naipe. Cada vez que empilha, você pode comprar uma carta.\n
     Dois coringas vencem uma pilha de número, que vence uma de naipe, que vence uma carta única. Depois vale ter mais cartas e, por fim, a carta mais alta. O Ás é a mais baixa, salvo regra da casa.\n
     O mesmo número na cor oposta cancela uma carta.\n
     Ás: compra 2. Do Ás ao 4: recupera uma carta do descarte. Valete: compra 3 e descarta 2. Dama: vê a outra mão e troca uma carta. Rei: destrói uma coluna e descarta 1. O coringa faz o papel de qualquer uma.`,
  ],
  responses: ["Cancelling a card as it is played", "Cancelar uma carta quando ela é jogada"],
  responsesText: [
    "Under this house rule each play waits: the other player allows it or cancels its card. That answer can be cancelled too, and so on.",
    "Com esta regra da casa, cada jogada espera: o outro lado deixa passar ou cancela a carta. A resposta também pode ser cancelada, e assim por diante.",
  ],
  dieText: [
    `1: your turn ends.
     2: swap one of your columns with one of your opponent's.
     3: destroy a card in each opposing column.
     4: your opponent discards 3.
     5: draw 5.
     6: place the joker, and its column gets a shield until your next turn ends.\n
     A shielded column beats any unshielded one, and cannot be destroyed, swapped or lose a card.`,
    `1: o seu turno acaba na hora.
     2: troque uma coluna sua por uma do oponente.
     3: destrua uma carta de cada coluna do oponente.
     4: o oponente descarta 3.
     5: compre 5.
     6: coloque o coringa, e a coluna dele ganha um escudo até o fim do seu próximo turno.\n
     Uma coluna com escudo vence qualquer uma sem escudo e não pode ser destruída, ser trocada nem perder carta.`,
  ],
};

export const lang = localStorage.lang ?? (navigator.language.startsWith("pt") ? "pt" : "en");
export const word = (key) => WORDS[key]?.[lang === "pt" ? 1 : 0];
