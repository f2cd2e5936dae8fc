// The page's own words. Those of the game come from the server, in the same language.
import { recall, remember } from "./storage.js";

const WORDS = {
  // The lobby
  otherLanguage: ["Português", "English"],
  help: ["How to play", "Como jogar"],
  pitch: ["Three columns each. Lead two of the three lanes when your turn starts, and you win.",
          "Três colunas para cada lado. Comece seu turno ganhando em duas das três retas e você vence."],
  name: ["Your name", "Seu nome"],
  opponent: ["Opponent", "Oponente"],
  random: ["Bot: easy", "Bot: fácil"],
  greedy: ["Bot: medium", "Bot: médio"],
  digger: ["Bot: hard (the digger)", "Bot: difícil (o cavador)"],
  search: ["Bot: hardest (it searches)", "Bot: muito difícil (com busca)"],
  friend: ["A friend, by link", "Outra pessoa, por link"],
  author: ["The author's rules", "Regras do autor"],
  balanced: ["Balanced rules", "Regras equilibradas"],
  whyBalanced: ["Under the author's rules, an expert who starts can win in one turn. The balanced rules all but end that.",
                "Nas regras do autor, quem começa e joga bem pode vencer em um turno. As equilibradas quase acabam com isso."],
  moveTime: ["Time for each move", "Tempo para cada jogada"],
  asWritten: ["No expansion and no house rules.", "Sem expansão nem regras da casa."],
  houseRules: ["Crazy Odds and house rules", "Crazy Odds e regras da casa"],
  howMany: ["How many", "Quantas"],
  start: ["Play", "Jogar"],
  myGames: ["Your games", "Suas partidas"],
  invitation: ["Your invitation", "Seu convite"],
  theirMove: ["waiting", "esperando"],
  youWon: ["you won", "você venceu"],
  youLost: ["you lost", "você perdeu"],
  noWinner: ["ended with no winner", "terminou sem vencedor"],
  offersRematch: ["offers a rematch", "propõe uma revanche"],
  yourMove: ["your move", "sua vez"],
  openLog: ["Open a saved log", "Abrir um registro salvo"],
  badLog: ["{} cannot be opened. {}", "Não dá para abrir {}. {}"],
  skipped: ["Part of the file was left out. {}", "Parte do arquivo ficou de fora. {}"],
  seenBy: ["Seen by", "Visto por"],
  spectator: ["a spectator", "quem assiste"],
  gameNumber: ["Game", "Partida"],
  unknownHand: ["{}: the hand was not written down.", "{}: a mão não foi anotada."],
  // Invitations and links
  timing: ["Time for each move: {}. After that, the other player may claim the game.",
           "Tempo para cada jogada: {}. Depois disso, o outro lado pode pedir a vitória."],
  withdraw: ["Withdraw the invitation", "Retirar o convite"],
  sureWithdraw: ["Withdraw the invitation and call the game off?", "Retirar o convite e cancelar a partida?"],
  calledOff: ["The game was called off.", "A partida foi cancelada."],
  device: ["Continue on another device", "Continuar em outro aparelho"],
  deviceNote: ["This link is private. Whoever opens it sees your cards and plays your seat.",
               "Este link é só seu. Quem o abrir vê as suas cartas e joga no seu lugar."],
  record: ["Copy my record", "Copiar meu registro"],
  recordNote: ["The game as you have seen it. It shows your hand, so keep it from your opponent.",
               "A partida como você a viu. O texto mostra a sua mão; não o passe ao oponente."],
  forgets: ["This browser cannot remember your seat. Before you close the tab, save the link under “Continue on another device”.",
            "Este navegador não guarda o seu lugar. Antes de fechar a aba, salve o link de “Continuar em outro aparelho”."],
  invite: ["Waiting for your friend. Send them this link; it works once.", "Falta a outra pessoa. Envie este link; ele vale uma vez."],
  invites: ["{} invites you to a game.", "{} convida você para uma partida."],
  someone: ["A friend", "Alguém"],
  ownInvite: ["This is your own invitation. Send it to your friend.", "Este convite é seu. Envie-o a quem vai jogar com você."],
  backToGame: ["Back to your game", "Voltar à sua partida"],
  playBoth: ["Take the other seat too, and play both sides", "Ocupar o outro lugar também e jogar dos dois lados"],
  waiting: ["Waiting for the second player", "Esperando a segunda pessoa"],
  waitForFriend: ["Wait for your friend to join: the next move is theirs.", "Espere a outra pessoa entrar: a vez é dela."],
  watch: ["Link for spectators", "Link para assistir"],
  copy: ["Copy", "Copiar"],
  copied: ["Copied", "Copiado"],
  // The clock
  here: ["{} is here", "{} está aqui"],
  away: ["{} is away", "{} saiu"],
  moved: ["moved {} ago", "jogou há {}"],
  timeLeft: ["has {}", "tem {}"],
  yourTimeLeft: ["you have {}", "você tem {}"],
  timeIsUp: ["out of time", "tempo esgotado"],
  yourTimeIsUp: ["your time is up", "seu tempo acabou"],
  claim: ["Claim the win", "Pedir a vitória"],
  callOff: ["Call the game off", "Cancelar a partida"],
  // The table
  watching: ["You are watching", "Você está assistindo"],
  undo: ["Undo", "Desfazer"],
  die1: ["turn ends", "fim do turno"],
  die2: ["swap columns", "troca colunas"],
  die3: ["destroy 1 per column", "destrói 1 por coluna"],
  die4: ["they discard 3", "oponente descarta 3"],
  die5: ["draw {}", "compra {}"],
  die6: ["shield a column", "coluna invencível"],
  player: ["Player {}", "Jogador {}"],
  you: ["You", "Você"],
  yourOpponent: ["Your opponent", "O oponente"],
  turn: ["Turn {}", "Turno {}"],
  drawsLeft: ["Draws left: {}", "Compras restantes: {}"],
  deck: ["Deck", "Baralho"],
  discard: ["Discard", "Descarte"],
  more: ["▼ Scroll for more", "▼ Role para ver mais"],
  seen: ["seen by both players", "revelada"],
  seenKey: ["Blue dot: both players have seen it", "Ponto azul: os dois já viram"],
  cancelKey: ["Red outline: cancel it, and both are discarded", "Borda vermelha: cancele, e as duas vão ao descarte"],
  tradeKey: ["Red outline: can be taken", "Borda vermelha: dá para pegar"],
  draw_three: ["Cost: discard 2", "Custo: descartar 2"],
  destroy: ["Cost: discard 1", "Custo: descartar 1"],
  confirmTrade: ["Confirm: give {}, take {}", "Confirmar: dar {}, pegar {}"],
  draw: ["Draw when stacking", "Comprar ao empilhar"],
  place: ["Place here", "Colocar aqui"],
  stack: ["Stack here", "Empilhar aqui"],
  destroy_column: ["Destroy", "Destruir"],
  swap_columns: ["Swap column", "Trocar coluna"],
  face: ["Which card is the joker?", "Qual carta o coringa representa?"],
  threat: ["Careful: {} is about to win.", "Cuidado: {} está para vencer."],
  joker: ["Joker", "Coringa"],
  S: ["of spades", "de espadas"],
  H: ["of hearts", "de copas"],
  D: ["of diamonds", "de ouros"],
  C: ["of clubs", "de paus"],
  back: ["Back", "Voltar"],
  hint: ["Hint", "Dica"],
  advice: ["Hint: {} (about {}% to win).", "Dica: {} (cerca de {}% de chance de vencer)."],
  story: ["What happened", "O que aconteceu"],
  // The end, and afterwards
  resign: ["Resign", "Desistir"],
  sure: ["Resign this game?", "Desistir desta partida?"],
  resigned: ["{} resigned.", "{} desistiu."],
  youResigned: ["You resigned.", "Você desistiu."],
  again: ["New game", "Nova partida"],
  download: ["Download the log", "Baixar o registro"],
  rematch: ["Rematch", "Revanche"],
  rematchAsked: ["Rematch offered. Waiting for an answer…", "Revanche proposta. Falta a resposta…"],
  rematchOffered: ["Your opponent offers a rematch.", "O oponente propõe uma revanche."],
  acceptRematch: ["Accept the rematch", "Aceitar a revanche"],
  decline: ["Decline", "Recusar"],
  rematchDeclined: ["Your opponent declined the rematch.", "O oponente recusou a revanche."],
  toRematch: ["Go to the rematch", "Ir para a revanche"],
  lookBack: ["Look back", "Rever a partida"],
  dealt: ["The cards are dealt.", "As cartas foram dadas."],
  move: ["Move {} of {}", "Jogada {} de {}"],
  Home: ["To the start", "Ir ao começo"],
  ArrowLeft: ["Previous move", "Jogada anterior"],
  ArrowRight: ["Next move", "Próxima jogada"],
  End: ["To the end", "Ir ao fim"],
  Escape: ["Close", "Fechar"],
  // The connection, and the server's refusals
  pending: ["Waiting for the server…", "Esperando o servidor…"],
  reconnecting: ["No connection. Trying again…", "Sem conexão. Tentando de novo…"],
  offline: ["The server does not answer.", "O servidor não responde."],
  stale: ["The game had moved on. Try again.", "A partida já tinha avançado. Tente de novo."],
  gone: ["This server has no game with this link.", "Este servidor não tem partida com este link."],
  used: ["This invitation has already been used.", "Este convite já foi usado."],
  over: ["This invitation was withdrawn.", "Este convite foi retirado."],
  too_late: ["The time for that move is up, so it stands.", "O tempo daquela jogada acabou, e ela fica valendo."],
  not_late: ["Your opponent still has time.", "O oponente ainda tem tempo."],
  no_rematch: ["No rematch is on offer.", "Não há revanche proposta."],
  no_record: ["This game cannot be written as text.", "Não dá para escrever esta partida como texto."],
  unknown_seat: ["This game was played at a real table, and some cards that this player saw were not written down.",
                 "Esta partida foi jogada com cartas de verdade, e nem todas as que essa pessoa viu foram anotadas."],
  full: ["The server is full. Try later.", "O servidor está cheio. Tente mais tarde."],
  storage: ["The server could not save that. Try again.", "O servidor não conseguiu salvar. Tente de novo."],
  too_large: ["A log may have up to 512 KiB and 2,000 moves.", "Um registro pode ter até 512 KiB e 2.000 jogadas."],
};

export let lang = recall("lang") ?? (navigator.language.startsWith("pt") ? "pt" : "en");

export function switchLanguage() {
  lang = lang === "pt" ? "en" : "pt";
  remember("lang", lang);
}

export const translated = (both) => both[lang === "pt" ? 1 : 0];

// Each {} takes the next of the facts.
export const word = (key, ...facts) => WORDS[key] && translated(WORDS[key]).replace(/{}/g, () => facts.shift());

// The largest unit of which there are two, or exactly one.
function inUnits(seconds) {
  const units = [["day", 86_400], ["hour", 3600], ["minute", 60]];
  const [unit, size] = units.find(([, size]) => seconds >= 2 * size || seconds === size) ?? ["second", 1];
  return [Math.floor(Math.max(0, seconds) / size), unit];
}

export function duration(seconds, unitDisplay = "short") {
  const [count, unit] = inUnits(seconds);
  return count.toLocaleString(lang, { style: "unit", unit, unitDisplay });
}

export const date = (seconds) => new Date(seconds * 1000).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
