import pytest

import colunas
from tests.support import position
from tests.views.corpus import VIEWERS, all_transitions, every_phase_and_rule_set

STATE = position(
    hands=("7D KS", "2C QH 9S"),
    shown=("KS", "QH"),
    columns=(["7S JK1=7H", "5C"], ["3D 9D", "6C"]),
    discard="4C AH",
)


def test_a_view_reads_back_equal():
    for state in every_phase_and_rule_set():
        for viewer in VIEWERS:
            view = colunas.view(state, viewer)
            assert colunas.loads(colunas.dumps(view), colunas.View) == view


def test_every_viewers_events_read_back_equal():
    samples = {type(event): event for each in all_transitions() for event in each.events}
    for viewer in VIEWERS:
        for event in colunas.view_events(list(samples.values()), viewer):
            assert colunas.loads(colunas.dumps(event), colunas.events.Event) == event


def test_a_view_is_a_versioned_document():
    data = colunas.to_data(colunas.view(STATE, 0))
    assert list(data.items())[:2] == [("format", "colunas.view"), ("version", 1)]


FORGERIES = {
    "a card twice in the hand": (0, ["hand"], ["KS", "KS"]),
    "a card in the hand and in a column": (0, ["hand"], ["7S", "KS"]),
    "a card twice in the discard pile": (None, ["discard"], ["4C", "4C"]),
    "a shown card that is discarded": (0, ["players", 1, "shown"], ["4C"]),
    "too large a deck": (0, ["deck_size"], 42),
    "too small a hand size": (None, ["players", 1, "hand_size"], 2),
    "a hand shorter than its size": (0, ["hand"], ["KS"]),
    "a hand longer than its size": (0, ["hand"], ["2H", "7D", "KS"]),
    "more shown cards than the hand has": (0, ["players", 1, "shown"], ["2C", "2H", "9S", "QH"]),
    "an own shown card outside the hand": (0, ["players", 0, "shown"], ["2H"]),
    "a spectator with a hand": (None, ["hand"], ["7D"]),
    "a spectator with shown cards": (None, ["players", 1, "shown"], ["QH"]),
    "a false lane leader": (0, ["lanes", 0, "leader"], 1),
    "a false criterion": (0, ["lanes", 0, "criterion"], "size"),
    "a false overall leader": (0, ["leader"], 0),
    "a false winner": (0, ["winner"], 0),
    "a win without two lanes": (0, ["phase"], {"type": "over", "winner": 0}),
    "the wrong player to act": (0, ["to_act"], 1),
    "a mixed pile": (0, ["players", 0, "columns", 0, "cards", 1, "face"], "8H"),
    "a shield without the expansion": (0, ["players", 0, "columns", 0, "shield_until"], 1),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_view_that_no_state_gives_is_refused(name):
    viewer, (*path, last), value = FORGERIES[name]
    data = place = colunas.to_data(colunas.view(STATE, viewer))
    for key in path:
        place = place[key]
    assert place[last] != value
    place[last] = value
    with pytest.raises(colunas.ProtocolError):
        colunas.from_data(data, colunas.View)
