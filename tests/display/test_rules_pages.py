"""The rules and the rulings cover every switch, and the two languages keep in step."""

import re
from pathlib import Path

import attrs
import pytest

from colunas import Rules

PAGES = Path(__file__).parents[2] / "docs" / "rules"


def page(name):
    return (PAGES / f"{name}.md").read_text("utf-8")


@pytest.mark.parametrize("name", ["english", "portugues", "rulings", "decisoes"])
def test_a_page_names_every_switch(name):
    assert [switch for switch in attrs.fields_dict(Rules) if f"`{switch}`" not in page(name)] == []


def test_both_rules_pages_mark_as_many_rulings_in_each_section():
    english, portuguese = (
        [section.count("†") for section in page(name).split("\n## ")]
        for name in ("english", "portugues")
    )
    assert english == portuguese
    assert sum(english) > 20


def test_both_rulings_pages_have_the_same_rows():
    english, portuguese = (
        [re.findall(r"`\w+`", line) for line in page(name).splitlines() if line.startswith("|")]
        for name in ("rulings", "decisoes")
    )
    assert english == portuguese


@pytest.mark.parametrize("name", ["portugues", "decisoes"])
def test_the_portuguese_pages_use_the_authors_names(name):
    words = " ".join(page(name).split())
    names = ["Cartas Baixas", "Falha Total", "Troca Tática", "Disparo Direcionado"]
    assert all(each in words for each in [*names, "Vantagem Numérica", "Sorte Grande"])
    assert "invencível" in words
    assert "escudo" not in words
