"""The transition table, drawn as SVG."""

from colunas._engine.transitions import TRANSITIONS
from colunas._model.fields import type_name
from colunas._model.phases import Main, Responding

_WIDTH, _ROW, _TOP, _BOX = 720, 56, 70, 30
_MIDDLE = [phase for phase in TRANSITIONS if phase not in {Main, Responding}]
_BOTTOM = _TOP + _ROW * len(_MIDDLE)

# Main and responding reach nearly every phase, so each is a tall bar and most arrows are straight.
_LEFT, _RIGHT = {Main: 10, Responding: 600}, {Main: 90, Responding: 710}
_LEFT |= dict.fromkeys(_MIDDLE, 260)
_RIGHT |= dict.fromkeys(_MIDDLE, 420)


def _y(phase):
    return _TOP + _ROW * _MIDDLE.index(phase) + _ROW // 2


def _box(phase):
    top, height = (_y(phase) - _BOX // 2, _BOX) if phase in _MIDDLE else (10, _BOTTOM - 10)
    left, width = _LEFT[phase], _RIGHT[phase] - _LEFT[phase]
    stays = [action for action, each in TRANSITIONS[phase].items() if phase in each.leads_to]
    return (
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="6"/>'
        f'<text class="phase" x="{left + width / 2}" y="{top + height / 2 + 4}">'
        f"{type_name(phase)}{' ↻' if stays else ''}</text>"
    )


def _arrow(start, end, actions):
    label = ", ".join(map(type_name, actions))
    if start in _MIDDLE and end in _MIDDLE:  # around the boxes between them
        x, y, to = _RIGHT[start], _y(start) + 9, _y(end) + 9
        return (
            f'<path d="M{x} {y}h22V{to}h-22"/>'
            f'<text class="aside" x="{x + 26}" y="{y + 6}">{label}</text>'
        )
    rightwards = _LEFT[start] < _LEFT[end]
    x, to = (_RIGHT[start], _LEFT[end]) if rightwards else (_LEFT[start], _RIGHT[end])
    if start in _MIDDLE:
        y, above = _y(start) + 6, False
    elif end in _MIDDLE:
        y, above = _y(end) - 6, True
    else:
        y, above = (30, True) if rightwards else (42, False)
    return (
        f'<path d="M{x} {y}H{to}"/>'
        f'<text x="{(x + to) / 2}" y="{y + (-5 if above else 14)}">{label}</text>'
    )


def svg():
    edges = {}
    for start, by_action in TRANSITIONS.items():
        for action, transition in by_action.items():
            for end in transition.leads_to:
                if end is not start:
                    edges.setdefault((start, end), []).append(action)
    return (
        f'<svg viewBox="0 0 {_WIDTH} {_BOTTOM + 10}" role="img" '
        'aria-label="The phases, and the actions that lead from one to another">'
        '<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" '
        'orient="auto"><polygon points="0,0 8,4 0,8"/></marker>'
        + "".join(map(_box, TRANSITIONS))
        + "".join(_arrow(*ends, actions) for ends, actions in edges.items())
        + "</svg>"
    )
