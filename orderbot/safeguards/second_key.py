"""Whether a message that is not wholly a yes may place an order, once a model has taken it for one."""

import re
from collections.abc import Iterator, Sequence

from orderbot.ordering.matching.spelling import is_very_common
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import bare
from orderbot.safeguards.consent import is_yes
from orderbot.safeguards.phrasebook import Phrasebook, load

_BOOK = Phrasebook(load("second_key.toml")["words"], {})
_CLAUSES = re.compile(r"[^,.!;:\n，。！、–—]+")
_UNFINISHED = re.compile(r"[?？¿…\d👎]|\.\.")
_MOST_WORDS, _LONGEST_YES = 40, 5


def turns(menu: Menu, message: str, *, firm: bool) -> bool:
    """It needs a yes-word, and no refusal, hesitation, question, number or dish."""
    words = [word.text for word in bare(message)]
    if len(words) > _MOST_WORDS or _UNFINISHED.search(message) or _names_food(menu, message):
        return False
    kinds = set(_kinds(words))
    has_yes = any(is_yes(clause, firm=firm) or _starts_with_yes(clause) for clause in _CLAUSES.findall(message))
    return "doubt" not in kinds and (has_yes or "yes" in kinds)


def _kinds(words: Sequence[str]) -> Iterator[str]:
    """Of the longest phrases, so that "can't wait" is no "wait"."""
    at = 0
    while at < len(words):
        at, kind = max(_BOOK.phrases(words, at), default=(at + 1, ""))
        yield kind


def _names_food(menu: Menu, message: str) -> bool:
    """Not by the "good" of Good Fortune Soup, which is a yes too."""
    words = menu.spell(message)
    telling = [word for word in words if not is_very_common(word.text)]
    is_named = any(hit.whole for at in range(len(words)) for hit in menu.dish_names.hits(words, at))
    return is_named or any(
        each.related(telling, 1) for each in (menu.dish_names, menu.option_names, menu.category_names)
    )


def _starts_with_yes(clause: str) -> bool:
    starts = (clause[: word.end] for word in bare(clause)[:_LONGEST_YES])
    return any(is_yes(start, firm=True) and _BOOK.kind_of(_folded(start)) != "weak" for start in starts)


def _folded(text: str) -> str:
    return " ".join(word.text for word in bare(text))
