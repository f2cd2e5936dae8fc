"""Building a refusal from its reason and its facts."""

from colunas._model.cards import Card
from colunas._model.refusals import IllegalAction, Reason
from colunas._wording.refusal_sentences import PHRASES, SENTENCES

#: What a check gives: a refusal, or None for a legal action.
Verdict = IllegalAction | None


def refusal(reason: Reason, **facts: Card | str | int) -> IllegalAction:
    details = {key: fact.value if isinstance(fact, Card) else fact for key, fact in facts.items()}
    words = {key: PHRASES[key][fact] if key in PHRASES else fact for key, fact in details.items()}
    return IllegalAction(reason, details, SENTENCES[reason].format_map(words))
