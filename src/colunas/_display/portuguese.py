"""Brazilian Portuguese templates.

Things have the names that the game's author gave them: a shielded column is *invencível*, and each
die face has its title. No word agrees with a player's gender, which is unknown.
"""

from typing import Final

_RANKS: Final = {1: "Ás", 11: "Valete", 12: "Dama", 13: "Rei"}

WORDS: Final[dict[str, str]] = {
    # Refusals
    "refusal.cannot_undo": (
        "Você só pode desfazer a sua última jogada, "
        "e só se ela não comprou carta, não rolou o dado nem mostrou uma mão."
    ),
    "refusal.game_over": "A partida já terminou.",
    "refusal.spectator": "Quem assiste não pode jogar.",
    "refusal.not_your_move": "Não é a sua vez de jogar.",
    "refusal.wrong_phase": "Você não pode fazer isso agora. É preciso {phase}.",
    "refusal.not_in_hand": "{card} não está na sua mão.",
    "refusal.not_in_discard": "{card} não está no descarte.",
    "refusal.not_in_opponent_hand": "{card} não está na mão do oponente.",
    "refusal.not_in_opponent_column": "{target} não está em nenhuma coluna do oponente.",
    "refusal.not_the_rolled_joker": (
        "Você precisa colocar {expected}, que usou para rolar o dado, e não {card}."
    ),
    "refusal.face_required": "Diga qual carta {card} vai representar.",
    "refusal.face_not_allowed": "{card} não pode representar outra carta: só um coringa pode.",
    "refusal.mixed_pile": (
        "Não dá para empilhar {face} na sua {column} coluna: "
        "uma pilha é toda do mesmo número ou toda do mesmo naipe."
    ),
    "refusal.repeated_rank": (
        "Não dá para empilhar {face} na sua {column} coluna: "
        "em uma pilha de mesmo naipe, os números não se repetem."
    ),
    "refusal.fits_no_column": "{card} não cabe em nenhuma das suas colunas.",
    "refusal.no_draw_to_decline": (
        "Sua {column} coluna está vazia: como você não vai empilhar, não há compra para recusar."
    ),
    "refusal.response_only": (
        "Com estas regras, só dá para cancelar uma carta na hora em que ela é jogada."
    ),
    "refusal.response_only.effects": (
        "Com estas regras, só dá para cancelar uma carta na hora em que ela é jogada como efeito."
    ),
    "refusal.not_the_last_card": (
        "Você só pode cancelar {expected}, a última carta jogada, e não {target}."
    ),
    "refusal.no_match": (
        "{card} não cancela {face}: um coringa cancela qualquer carta, "
        "e as outras só cancelam o mesmo número na cor oposta."
    ),
    "refusal.not_top_card": (
        "Com estas regras, só dá para atingir a carta do topo, e há outra em cima {target:de}."
    ),
    "refusal.shielded_column": "Essa coluna está invencível.",
    "refusal.empty_column": "A {column} coluna do oponente está vazia.",
    "refusal.column_already_hit": "A {column} coluna do oponente já perdeu uma carta.",
    "refusal.no_such_effect": "{card} não serve para {effect}.",
    "refusal.no_such_effect.joker": "Com estas regras, o único efeito do coringa é rolar o dado.",
    "refusal.crazy_odds_off": "Só dá para rolar o dado com a expansão Crazy Odds.",
    "refusal.nothing_to_revive": "Nenhuma carta do descarte cabe nas suas colunas.",
    "refusal.no_other_card": "Você precisa de mais uma carta na mão para {effect}.",
    "refusal.opponent_hand_empty": "O oponente não tem carta para trocar.",
    "refusal.nothing_to_destroy": "Todas as colunas do oponente estão vazias ou invencíveis.",
    "refusal.no_revive_draw": (
        "Com estas regras, a carta que volta do descarte não dá direito a compra."
    ),
    "refusal.not_facing": "Com estas regras, a Troca Tática só vale entre colunas da mesma reta.",
    "refusal.die_not_rolled": (
        "A jogada informa um resultado de dado, mas o dado não é rolado nela."
    ),
    "refusal.draw_not_in_deck": (
        "A jogada informa a compra {card:de}, mas essa carta não está no baralho."
    ),
    "refusal.die_not_named": "A jogada rola o dado, mas não informa quanto saiu.",
    "refusal.over_hand_limit": (
        "A sua mão passou do limite, que é {limit}. Jogue ou descarte uma carta primeiro."
    ),
    "refusal.too_few_draws": "A jogada compra mais cartas do que informa ({named}).",
    "refusal.too_many_draws": "A jogada informa mais cartas ({named}) do que compra ({drawn}).",
    "column.0": "primeira",
    "column.1": "segunda",
    "column.2": "terceira",
    "effect.draw_two": "comprar duas cartas",
    "effect.revive": "recuperar uma carta do descarte (Cartas Baixas)",
    "effect.draw_three": "comprar três cartas",
    "effect.trade": "trocar uma carta",
    "effect.destroy": "destruir uma coluna",
    "effect.roll": "rolar o dado",
    "phase.main": "continuar o seu turno",
    "phase.responding": "cancelar a última carta jogada ou deixar passar",
    "phase.discarding": "descartar uma carta primeiro",
    "phase.reviving": "colocar uma carta do descarte em uma coluna primeiro",
    "phase.trading": "escolher as cartas da troca primeiro",
    "phase.destroying_column": "escolher primeiro qual coluna destruir",
    "phase.swapping_columns": "escolher primeiro quais colunas trocar",
    "phase.destroying_cards": "escolher primeiro qual carta destruir",
    "phase.shielding": "colocar o coringa em uma coluna primeiro",
    # One line for each switch, or for each word that it can be set to. `value` is its number.
    "switch.crazy_odds": "o coringa pode rolar o dado (Crazy Odds)",
    "switch.cancel_timing.response": "só dá para cancelar em resposta, na hora da jogada",
    "switch.cancel_timing.both": "também dá para cancelar em resposta, na hora da jogada",
    "switch.top_card_only": "o cancelamento e o Disparo Direcionado só atingem a carta do topo",
    "switch.ace_high": "o Ás vale 14",
    "switch.both_skip_first_draw": "o segundo turno também começa sem compra",
    "switch.max_draws": "o limite por turno é de {value} {value:compra extra|compras extras}",
    "switch.answer_effects_only": "quando há respostas, elas só valem contra efeitos",
    "switch.no_revive_draw": "a carta que volta do descarte não dá direito a compra",
    "switch.jokers_alone": "os dois coringas só ganham das pilhas se estiverem sozinhos na coluna",
    "switch.joker_rolls_only": "com Crazy Odds, o único efeito do coringa é rolar o dado",
    "switch.swap_facing_only": "a Troca Tática só vale entre colunas da mesma reta",
    "switch.starting_hand": "cada jogador recebe {value} {value:carta|cartas}",
    "switch.turn_draws": "o turno começa com a compra de {value} {value:carta|cartas}",
    "switch.hand_limit": "só dá para encerrar o turno com até {value} {value:carta|cartas} na mão",
    "rules.standard": "Regras normais, sem expansão nem regras da casa.",
    "rules.changed": "Regras normais, só que {changes}.",
    # Draws that `max_draws` cuts short, or may cut short
    "effect.draw_two.fewer": "comprar {count} {count:carta|cartas} em vez de 2",
    "effect.draw_two.at_most": "comprar até {count} {count:carta|cartas}",
    "effect.draw_three.fewer": (
        "comprar {count} {count:carta|cartas} em vez de 3 e descartar mesmo assim"
    ),
    "effect.draw_three.at_most": "comprar até {count} {count:carta|cartas}",
    "die.5.fewer": "Lucky number 5: {count} {count:carta|cartas} em vez de 5",
    "die.5.at_most": "Lucky number 5: até {count} {count:carta|cartas} a mais",
    "draws.some": "{who} ainda pode comprar {count} {count:carta|cartas} neste turno.",
    "draws.none": "{who} não pode mais comprar neste turno.",
    # Cards, people and places
    **{f"rank.{rank}": _RANKS.get(rank, str(rank)) for rank in range(1, 14)},
    "suit.S": "espadas",
    "suit.H": "copas",
    "suit.D": "ouros",
    "suit.C": "paus",
    "card": "{rank} de {suit}",
    "joker": "coringa {number}",
    "the.card": "o {card}",
    "the.queen": "a {card}",
    "the.joker": "o {card}",
    "declared": "{card} como {face}",
    "list": "{most} e {last}",
    "you": "você",
    "opponent": "o oponente",
    "player": "jogador {number}",
    "the.player": "o jogador {number}",
    "your.column": "a sua {nth} coluna",
    "their.column": "a {nth} coluna {who:de}",
    "your.hand": "sua mão",
    "their.hand": "a mão {who:de}",
    "your.turn": "seu turno",
    "their.turn": "o turno {who:de}",
    # Columns and lanes
    "kind.empty": "coluna vazia",
    "kind.single": "carta única",
    "kind.suit_pile": "pilha de mesmo naipe",
    "kind.rank_pile": "pilha de mesmo número",
    "shielded": "{kind}, invencível até o fim do turno {turn}",
    "criterion.shield": "coluna invencível",
    "criterion.jokers": "dois coringas",
    "criterion.kind": "tipo de coluna mais forte",
    "beats.suit_pile": "número vence naipe",
    "beats.single": "pilha vence carta",
    "beats.empty": "a outra está vazia",
    "criterion.size": "mais cartas",
    "criterion.rank": "maior número",
    "criterion.tie": "empate",
    "lane.led": "{who} está ganhando: {criterion}.",
    "lane.tied": "Reta empatada.",
    # Actions and choices. Those that can be answered also follow "quer".
    "action.place": "colocar {card} na {column} coluna",
    "action.place.no_draw": "empilhar {card} na {column} coluna sem comprar",
    "action.cancel": "cancelar {target} com {card}",
    "action.play_effect": "jogar {card} para {effect}",
    "action.end_turn": "encerrar o turno",
    "action.allow": "deixar passar",
    "action.discard": "descartar {card}",
    "action.trade": "trocar {give} {take:por}",
    "action.trade.hidden": "trocar uma carta",
    "action.destroy_column": "destruir a {column} coluna do oponente",
    "action.destroy_card": "destruir {card}",
    "action.swap_columns": "trocar a sua {mine} coluna pela {theirs} do oponente",
    "choice.place": "colocar na {column} coluna",
    "choice.stack": "empilhar na {column} coluna",
    "choice.cancel": "cancelar {target}",
    "choice.play_effect": "{effect}",
    "choice.trade": "trocar {take:por}",
    # Events
    "event.turn_ended": "{turn_of} terminou.",
    "event.turn_began": "Turno {turn}: {who} joga.",
    "event.won": "{who} venceu com as colunas mais fortes nas retas {lanes}.",
    "event.drew": "{who} comprou {cards}.",
    "event.drew.hidden": "{who} comprou {count} {count:carta|cartas}.",
    "event.draw_lost": (
        "{who} ficou sem comprar {count} {count:carta|cartas}: o baralho e o descarte acabaram."
    ),
    "event.draw_limited": (
        "{who} ficou sem comprar {count} {count:carta|cartas}: acabaram as compras deste turno."
    ),
    "event.reshuffled": "O descarte virou um novo baralho de {count} {count:carta|cartas}.",
    "event.placed": "{who} colocou {card} na {column} coluna.",
    "event.placed.revived": "{who} pegou {card} do descarte e colocou na {column} coluna.",
    "event.cancelled": "{who} cancelou {target} {other_column:em} com {card}.",
    "event.effect_began": "{who} jogou {card} para {effect}.",
    "event.fizzled": "{card} não teve efeito.",
    "event.discarded": "{who} descartou {card}.",
    "event.discarded.held": "{card} foi para o descarte.",
    "event.announced": "{who} quer {play}.",
    "event.answered": "{who} respondeu com {card} para cancelar {target}.",
    "event.allowed": "{who} deixou passar.",
    "event.voided": "A jogada com {card} foi cancelada.",
    "event.hand_shown": "{other} viu {hand_of}: {names}.",
    "event.hand_shown.hidden": "{other} viu {hand_of}.",
    "event.traded": "{who} trocou {give} {take:por}.",
    "event.traded.hidden": "{who} trocou uma carta com {other}.",
    "event.column_destroyed": "{who} destruiu {other_column}: {names}.",
    "event.card_destroyed": "{who} destruiu {card} {other_column:em}.",
    "event.columns_swapped": "{who} entregou a {mine} coluna e ficou com {other_theirs}.",
    "event.rolled": "{who} tirou {die} no dado. {outcome}.",
    "event.shield_raised": "{own_column} ficou invencível até o fim do turno {shield_until}.",
    "event.shield_ended": "{own_column} deixou de ser invencível.",
    "die.1": "Falha Total: {who} passa a vez",
    "die.2": "Troca Tática: duas colunas mudam de lado",
    "die.3": "Disparo Direcionado: {other} perde uma carta de cada coluna",
    "die.4": "Vantagem Numérica: {other} precisa descartar",
    "die.5": "Lucky number 5: mais cinco cartas",
    "die.6": "Sorte Grande: o coringa torna uma coluna invencível",
    # What to do now, and what others are told meanwhile
    "do.main": "Sua vez: jogue uma carta ou encerre o turno.",
    "do.main.over_limit": (
        "Sua vez: jogue ou descarte {count} {count:carta|cartas} antes de encerrar o turno."
    ),
    "do.responding": "{other} quer {play}. {answer}",
    "do.responding.answered": "{other} respondeu com {card}. {answer}",
    "answer": "Cancele essa carta ou deixe passar.",
    "answer.forced": "Você não tem como cancelar: deixe passar.",
    "do.discarding": "Descarte {count} {count:carta|cartas}.",
    "do.reviving": "Cartas Baixas: escolha uma carta do descarte para colocar em uma coluna.",
    "do.reviving.no_draw": (
        "Cartas Baixas: escolha uma carta do descarte para colocar, sem direito a compra."
    ),
    "do.trading": "Escolha a carta que vai dar e, depois, a que vai pegar.",
    "do.destroying_column": "Escolha uma coluna para destruir.",
    "do.swapping_columns": "Troca Tática: escolha uma coluna sua e uma do oponente.",
    "do.swapping_columns.facing": (
        "Troca Tática: escolha uma coluna sua para trocar pela do oponente na mesma reta."
    ),
    "do.destroying_cards": (
        "Disparo Direcionado: escolha uma carta para destruir na {columns} coluna do oponente."
    ),
    "do.shielding": "Sorte Grande: coloque o coringa na coluna que vai ficar invencível.",
    "either": "{most} ou {last}",
    "wait.main": "{who} está jogando.",
    "wait.responding": "{who} está decidindo se cancela {card}.",
    "wait.discarding": "{who} precisa descartar {count} {count:carta|cartas}.",
    "wait.reviving": "{who} está escolhendo uma carta do descarte.",
    "wait.trading": "{who} está escolhendo as cartas da troca.",
    "wait.destroying_column": "{who} está escolhendo uma coluna para destruir.",
    "wait.swapping_columns": "{who} está escolhendo duas colunas para trocar.",
    "wait.destroying_cards": "{who} está escolhendo uma carta para destruir.",
    "wait.shielding": "{who} está escolhendo a coluna que vai ficar invencível.",
    "threat": "{who} vence se ninguém jogar mais nenhuma carta.",
    # Endings
    "result.won": "{who} venceu {ending}",
    "result.no_winner": "a partida terminou {ending}, sem vencedor",
    "ending.columns": "por ganhar a maioria das retas",
    "ending.resignation": "por desistência",
    "ending.timeout": "por tempo",
    "ending.agreement": "por acordo",
    "ending.adjudication": "por decisão da arbitragem",
    "ending.limit": "pelo limite de jogadas",
    # Reports
    "report.valid": "O registro é válido: {end}.",
    "report.valid.unseeded": "O registro é válido: {end}. Nem todo sorteio veio de uma semente.",
    "report.won": "{who} venceu depois de {moves} {moves:jogada|jogadas}",
    "report.open": "não há resultado depois de {moves} {moves:jogada|jogadas}",
    "report.claimed": (
        "depois de {moves} {moves:jogada|jogadas}, consta que {claim}. Não há como comprovar isso"
    ),
    "report.false_claim": "O registro é inválido: consta que {claim}, mas {end}.",
    "report.bad_move": 'O registro é inválido: a jogada {number} não é permitida. "{why}"',
    "report.bad_move.by": (
        'O registro é inválido: {who} não podia fazer a jogada {number}. "{why}"'
    ),
    "report.unreadable": "Não foi possível ler o registro: {error}",
    # Boards
    "board.title": "Colunas, turno {turn}",
    "board.turn": "Turno {turn}",
    "board.you": "{who} (você)",
    "board.to_act": "joga agora",
    "board.winner": "venceu",
    "board.about_to_win": "prestes a vencer",
    "board.hand_size": "{count} {count:carta|cartas} na mão",
    "board.draws_left": "{count:resta|restam} {count} {count:compra|compras}",
    "board.hand": "Mão",
    "board.known": "Cartas reveladas",
    "board.seen": "Reveladas ao oponente",
    "board.deck": "Baralho: {count}",
    "board.discard": "Descarte: {count}",
    "board.held": "Em jogo",
    "board.shield": "INVENCÍVEL até o turno {turn}",
    "board.lane": "Reta {number}",
    "board.empty": "vazia",
    # colunas replay
    "replay.game": "Partida {number}",
    "replay.illegal": "Jogada ilegal (moves[{index}]{by}): {action}.",
    "replay.illegal.hidden": "Jogada ilegal (moves[{index}]{by}).",
    "replay.game_over": "A partida já tinha terminado.",
    "replay.not_your_move": "A jogada foi feita fora da vez.",
    "replay.wrong_phase": "Esse tipo de jogada não era possível naquele momento.",
    "replay.withheld": "O motivo pode revelar uma carta secreta. Para vê-lo, use colunas validate.",
    "replay.unknown_seat": (
        "Não dá para contar a partida como {name} a viu: ela foi jogada com cartas de verdade, e "
        "nem todas as que essa pessoa viu foram anotadas. Tire o --as para apenas assistir."
    ),
    "review.legend": "?? marca a jogada que tirou {points} pontos ou mais da chance de quem a fez.",
    "review.unknown": "{who}: sem análise, porque faltam no registro cartas que essa pessoa viu.",
    "review.mark": "Esta jogada baixou a chance de vitória de {was}% para {now}%.",
    "review.better": "Melhor seria: {action}.",
    "replay.open": "A partida não terminou.",
    "replay.false_claim": "As jogadas não confirmam o resultado informado no registro: {claim}",
}
