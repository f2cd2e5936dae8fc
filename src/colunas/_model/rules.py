"""The switches."""

from typing import Any, Final, Literal, final, get_args

from attrs import field, fields, frozen

from colunas._model.coerce import DRAWS, Range, to_flag, to_instance, to_word
from colunas._model.fields import declare, declared, in_range, in_range_or_none

CancelTiming = Literal["own_turn", "response", "both"]


def _to_cancel_timing(value: CancelTiming) -> CancelTiming:
    return to_word(value, CancelTiming, "cancel_timing")


@final
@frozen(kw_only=True, repr=False)
class Rules:
    """The expansion and the house rules. Each field is a switch, and all combinations are valid.

    :raises ArgumentError: for a value that a switch does not have.

    >>> colunas.Rules(crazy_odds=True, cancel_timing="both", ace_high=False)
    Rules(crazy_odds=True, cancel_timing='both')
    """

    #: The expansion: a joker may also be played to roll the die.
    crazy_odds: bool = field(default=False, converter=to_flag)
    #: When players may cancel: on their own turn, as a response to a card being played, or both.
    cancel_timing: CancelTiming = field(default="own_turn", converter=_to_cancel_timing)
    #: Cancelling and a roll of 3 reach only the top card of a column.
    top_card_only: bool = field(default=False, converter=to_flag)
    #: An ace counts 14, not 1, when columns are compared. It keeps its effects.
    ace_high: bool = field(default=False, converter=to_flag)
    #: Turn 2 also starts without a draw.
    both_skip_first_draw: bool = field(default=False, converter=to_flag)
    #: The most cards, from 0 to 99, that a player draws in one turn, besides the turn's own draw.
    #: None sets no limit.
    max_draws: int | None = field(
        default=None, converter=in_range_or_none, metadata=declare(DRAWS, since=2)
    )
    #: Where ``cancel_timing`` allows answers, only a card played for its effect can be answered.
    answer_effects_only: bool = field(default=False, converter=to_flag, metadata=declare(since=2))
    #: A card that is placed from the discard pile earns no draw.
    no_revive_draw: bool = field(default=False, converter=to_flag, metadata=declare(since=2))
    #: Both jokers outrank the piles only in a column of exactly those two cards.
    jokers_alone: bool = field(default=False, converter=to_flag, metadata=declare(since=2))
    #: With ``crazy_odds``, a joker's only effect is the roll. You can still place it and cancel
    #: with it.
    joker_rolls_only: bool = field(default=False, converter=to_flag, metadata=declare(since=2))
    #: A roll of 2 swaps only two columns that face each other.
    swap_facing_only: bool = field(default=False, converter=to_flag, metadata=declare(since=2))
    #: How many cards each player is dealt, from 1 to 20.
    starting_hand: int = field(
        default=5, converter=in_range, metadata=declare(Range("a starting hand", 1, 20), since=3)
    )
    #: How many cards, from 0 to 5, are drawn as a turn starts. ``max_draws`` does not count them.
    turn_draws: int = field(
        default=1, converter=in_range, metadata=declare(Range("a turn's draw", 0, 5), since=3)
    )
    #: The most cards, from 0 to 54, with which a player may end their turn. While they hold more,
    #: they may discard. None sets no limit.
    hand_limit: int | None = field(
        default=None,
        converter=in_range_or_none,
        metadata=declare(Range("a hand limit", 0, 54), since=3),
    )

    def __repr__(self) -> str:
        settings = [(each, getattr(self, each.name)) for each in fields(Rules)]
        changed = [f"{each.name}={value!r}" for each, value in settings if value != each.default]
        return f"Rules({', '.join(changed)})"


DEFAULT_RULES: Final = Rules()


def _settings(switch: Any) -> tuple[Any, ...]:
    if numbers := declared(switch).range:
        assert numbers.high is not None
        values: Any = range(numbers.low, numbers.high + 1)
    else:
        values = (False, True) if switch.type is bool else get_args(switch.type)
    return (switch.default, *[value for value in values if value != switch.default])


#: Every value of each switch, its default first. Flags, strategies and adapters are made from it.
SETTINGS: Final = {switch.name: _settings(switch) for switch in fields(Rules)}


def to_rules(value: Rules) -> Rules:
    return to_instance(value, Rules, "Rules")
