"""Seeded archives of four logs, one of them damaged, and what a reader must make of them.

python -m tests.protocol.damage [COUNT]    counts the misreads
"""

import io
import json
import random
import sys
from collections import Counter
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

import colunas


class Layout(NamedTuple):
    indent: int | str | None = None
    between: str = "\n"
    opening: str = ""
    closing: str = "\n"
    margin: str = ""


LAYOUTS = {
    "JSON Lines": Layout(),
    "blank lines and BOMs": Layout(between="\n\n\ufeff"),
    "no separator": Layout(between="", closing=""),
    "indented": Layout(2),
    "tabs": Layout("\t"),
    "not indented": Layout(0),
    "one-line array": Layout(None, ",", "[", "]"),
    "array of lines": Layout(None, ",\n", "[\n", "\n]\n"),
    "indented array": Layout(2, ",\n  ", "[\n  ", "\n]\n", "  "),
}
FIRST_KEYS = ["format", "$schema", "moves", "meta", "seed", "sorted"]
DAMAGES = ["cut", "cut and appended to", "head lost", "mark lost", "mark added", "overwritten"]


def log_data(seed, first_key="format", moves=1, meta=None):
    played = [colunas.Move(colunas.EndTurn(), meta={"ms": 1}), *[colunas.EndTurn()] * moves]
    data = colunas.to_data(colunas.record(colunas.new_game(seed), played, meta=meta))
    return dict(sorted(data.items())) if first_key == "sorted" else {first_key: "log.json"} | data


INNER = log_data("inner")
INNER_TEXT = json.dumps(INNER, separators=(",", ":"))
METAS = {
    "plain": {"players": ["Ana", "Rui"], "rounds": [{"seed": 1}, {"result": 2}]},
    "marks in text": {"note": '}{"\\[\n{', "copy": json.dumps(INNER)[:60]},
    "a log": {"previous": INNER, "note": "rematch"},
    "a list of logs": {"previous": [INNER, INNER], "last": [1, INNER]},
    "lists of logs": {"rounds": [[INNER, INNER, None], [INNER]]},
}


class Archive(NamedTuple):
    text: str
    #: The seeds of the logs that the damage did not touch.
    intact: list[str]
    #: Those of them that the rule does not find again, and that the error covers.
    forfeit: list[str]
    #: The logs before the damage that cannot be told from logs in the meta of a headless one.
    like_parts: list[str]
    #: Whether a log in meta now stands where the rule finds logs: it ends a cut line, or its own
    #: log lost its head in the middle of a line.
    ambiguous: bool


def archive(rng, layout, damage, first_key, meta):
    form = LAYOUTS[layout]
    separators = (",", ":") if form.indent is None and rng.random() < 0.7 else None
    texts = [
        json.dumps(
            log_data(seed, first_key, rng.choice([0, 1, 1, 1, 3]), METAS[meta]),
            indent=form.indent,
            separators=separators,
        ).replace("\n", "\n" + form.margin)
        for seed in "abcd"
    ]
    joints = [form.between] * 3 + [form.closing]
    victim = rng.randrange(4)
    text = texts[victim]
    marks = [at for at, char in enumerate(text) if char in '{}[]:,"']
    at = rng.choice([rng.randrange(1, len(text)), rng.choice(marks[:-1]) + 1])
    if damage == "cut and appended to":
        joints[victim] = ""
    texts[victim] = {
        "cut": text[:at],
        "cut and appended to": text[:at],
        "head lost": text[rng.choice([1, at]) :],
        "mark lost": text[: (mark := rng.choice(marks))] + text[mark + 1 :],
        "mark added": text[:at] + rng.choice('{}[]:,"x') + text[at:],
        "overwritten": text[:at] + "\0" * 8 + text[at + 8 :],
    }[damage]
    later, forfeit = list("abcd"[victim + 1 :]), []
    if "\n" not in form.between or form.indent == 0:
        forfeit = later
    elif damage == "cut and appended to" and layout not in ("JSON Lines", "blank lines and BOMs"):
        forfeit = later[:1]  # It neither opens a line, nor is whole at the end of the broken one.
    pieces = [form.opening, *map(str.__add__, texts, joints)]
    whole, ends = "".join(pieces), [*accumulate(map(len, pieces))]
    return Archive(
        whole,
        [seed for number, seed in enumerate("abcd") if number != victim],
        forfeit,
        [seed for n, seed in enumerate("abcd"[:victim]) if could_be_a_part(whole, ends[n], form)],
        (damage.startswith("cut") and "".join(text[:at].split()).endswith(INNER_TEXT))
        or (damage == "head lost" and "\n" not in form.between),
    )


def could_be_a_part(text, start, form):
    """Whether some lost start of its line would make the log at `start` part of a sound object."""
    if form.indent or (form.indent is None and "\n" in form.between):
        return False  # Its line, or its indentation, shows that it is none.
    for head in '{"a":', '{"a":[', '{"a":[[':
        with suppress(ValueError):
            line = text.rfind("\n", 0, start) + 1
            if json.JSONDecoder().raw_decode(head + text[line:])[1] > len(head) + start - line:
                return True
    return False


def is_json(text):
    """A mark inside a string, or one that may stand between logs, is no damage to a reader."""
    try:
        while text := text.lstrip("\ufeff \n[],"):
            text = text[json.JSONDecoder().raw_decode(text)[1] :]
    except ValueError:
        return False
    return True


def misreads(case):
    """The kinds of misreading, and a count of what the damage cost."""
    entries = list(colunas.read_logs(io.BytesIO(case.text.encode())))
    seeds = [entry.log.seed for entry in entries if entry.log]
    lost = [seed for seed in case.intact if seed not in seeds + case.forfeit]
    faults = {
        "damage is not reported": len(seeds) == len(entries) and not is_json(case.text),
        "an intact log is lost": set(lost) - set(case.like_parts),
        "a part is a game": "inner" in seeds and not case.ambiguous,
    }
    counts = {
        "intact logs": len(case.intact),
        "lost as the rule allows": len(set(case.forfeit) - set(seeds)),
        "lost, since they read as part of a headless log": len(set(lost) & set(case.like_parts)),
        "lost beyond the rule": len(set(lost) - set(case.like_parts)),
        "a log in meta stands where logs do, and is read": "inner" in seeds and case.ambiguous,
        "more than one error": len(entries) - len(seeds) > 1,
    }
    return [name for name, found in faults.items() if found], counts


if __name__ == "__main__":
    rng, tally, count = random.Random(0), Counter(), int(sys.argv[1]) if sys.argv[1:] else 5000
    for _ in range(count):
        kind = [rng.choice([*each]) for each in (LAYOUTS, DAMAGES, FIRST_KEYS, METAS)]
        found, counts = misreads(archive(rng, *kind))
        tally.update(counts)
        tally.update(f"{fault}: {kind[0]}, {kind[1]}" for fault in found)
    print(f"{count} archives", *(f"{n:6} {name}" for name, n in tally.most_common()), sep="\n")
