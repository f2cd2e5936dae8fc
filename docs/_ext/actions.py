"""What the catalogue says of each action, beyond the source."""

import colunas

#: An example of each action, and the reasons for which it alone can be refused.
#: A test holds these reasons against the engine.
ACTIONS = {
    colunas.Place("JK1", 0, "7H"): "not_in_hand not_in_discard not_the_rolled_joker face_required "
    "face_not_allowed mixed_pile repeated_rank no_draw_to_decline no_revive_draw",
    colunas.Cancel("7S", "7H"): "not_in_hand not_the_last_card response_only "
    "not_in_opponent_column shielded_column not_top_card no_match",
    colunas.PlayEffect("AS", "revive"): "not_in_hand no_such_effect crazy_odds_off "
    "nothing_to_revive no_other_card opponent_hand_empty nothing_to_destroy",
    colunas.EndTurn(): "over_hand_limit",
    colunas.Allow(): "",
    colunas.Discard("9D"): "not_in_hand",
    colunas.Trade("2C", "KH"): "not_in_hand not_in_opponent_hand",
    colunas.DestroyColumn(1): "empty_column shielded_column",
    colunas.DestroyCard("10S"): "not_in_opponent_column shielded_column column_already_hit "
    "not_top_card",
    colunas.SwapColumns(0, 2): "shielded_column not_facing",
}
