"""The ways in which people really save and type a document."""

import json

import colunas


def _each_value(data, change):
    if isinstance(data, dict):
        return {key: _each_value(value, change) for key, value in data.items()}
    if isinstance(data, list):
        return [_each_value(value, change) for value in data]
    return change(data)


def _respelled(spell):
    codes = {card.value for card in colunas.Card}

    def form(data):
        data = _each_value(data, lambda value: spell(value) if value in codes else value)
        return json.dumps(data, ensure_ascii=False).encode()

    return form


def _symbols(after):
    symbols = dict(zip("SHDC", "♠♥♦♣", strict=True))
    return lambda code: code if code[:2] == "JK" else code[:-1] + symbols[code[-1]] + after


def _indented(newline="\n", indent=2, encoding="utf-8", bom=""):
    def form(data):
        text = json.dumps(data, indent=indent, ensure_ascii=False) + "\n"
        return (bom + text.replace("\n", newline)).encode(encoding)

    return form


def _floats(data):
    return json.dumps(_each_value(data, lambda n: float(n) if type(n) is int else n)).encode()


FORMS = {
    "clean": lambda data: json.dumps(data).encode(),
    "indented": _indented(),
    "lines without indentation": _indented(indent=0),
    "tabs and CRLF": _indented("\r\n", "\t"),
    "CR": _indented("\r"),
    "no-break spaces": _indented(indent="\xa0"),
    "Unicode line ends": _indented("\u2028"),
    "UTF-8 with a BOM": _indented(bom="\ufeff"),
    "UTF-16 LE": _indented("\r\n", encoding="utf-16-le", bom="\ufeff"),
    "UTF-16 BE": _indented(encoding="utf-16-be", bom="\ufeff"),
    "blank lines around": lambda data: b"\n \n" + json.dumps(data).encode() + b"\n\n\t",
    "sorted keys": lambda data: json.dumps(data, sort_keys=True).encode(),
    "$schema": lambda data: json.dumps({"$schema": "log.json"} | data).encode(),
    "floats": _floats,
    "lower case": _respelled(str.lower),
    "padded cards": _respelled(lambda code: f" {code}\t"),
    "widely padded cards": _respelled(lambda code: code.center(50)),
    "T for ten": _respelled(lambda code: code.replace("10", "t")),
    "suit symbols": _respelled(_symbols("")),
    "suit emoji": _respelled(_symbols("\ufe0f")),
}
