"""The little grammar that templates need: agreement, contractions and capitals."""

from collections.abc import Mapping
from string import Formatter
from typing import Final

from attrs import field, frozen

_CONTRACTED: Final = {"de": "d", "em": "n", "por": "pel"}


@frozen
class Phrase:
    """Words that fill a field of a template, shaped by the field's format spec.

    ``{who:lead|leads}`` picks the form that agrees with the phrase. ``{card:de}`` puts a
    Portuguese preposition before it, contracted with its article: *do Rei*, *da Dama*.
    """

    text: str
    #: Whether it takes the first of two forms, as the viewer ("you") and a count of one do.
    first_form: bool = field(default=False, kw_only=True)
    #: It starts with a user's name, which is neither capitalised nor taken for an article.
    named: bool = field(default=False, kw_only=True)

    def __format__(self, spec: str) -> str:
        if "|" in spec:
            return spec.split("|")[not self.first_form]
        if spec and not self.named and self.text.startswith(("o ", "a ")):
            return _CONTRACTED[spec] + self.text
        return f"{spec} {self.text}" if spec else self.text

    def capitalised(self) -> str:
        return self.text if self.named else self.text[:1].upper() + self.text[1:]


def count(number: int) -> Phrase:
    return Phrase(str(number), first_form=number == 1)


def fill(template: str, facts: Mapping[str, object]) -> Phrase:
    before, name, spec, _ = next(iter(Formatter().parse(template)))
    first = None if before or spec or name is None else facts[name]
    return Phrase(template.format_map(facts), named=isinstance(first, Phrase) and first.named)
