"""Find listed phrases in a text of any language, whatever its case and accents."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from orderbot.ordering.menu import Menu, per_menu
from orderbot.ordering.words import UNSPACED, expand, fold

_TOKEN = re.compile(rf"\d+(?:[.,:/]\d+)*|(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f])+|[^\s'’`-]|\n")
_OPENS_A_SENTENCE = ".!?¿¡\n"


class Token(NamedTuple):
    text: str  # folded
    start: int
    end: int
    is_proper: bool = False  # it has a capital that its place does not explain


def tokens(text: str) -> list[Token]:
    """Words, numbers and marks. "D'accord" and "oubliez-moi" are two words each, and so is "好的"."""
    found: list[Token] = []
    for each in _TOKEN.finditer(text):
        is_proper = each[0].istitle() and len(each[0]) > 1 and bool(found) and found[-1].text not in _OPENS_A_SENTENCE
        found.append(Token(fold(each[0]), *each.span(), is_proper))
    return found


def texts_of(phrase: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokens(phrase))


class Phrases:
    """Phrases with what each stands for. A phrase that is given twice keeps its first meaning."""

    def __init__(self, listings: Mapping[str, str] | None = None) -> None:
        """In a listing, commas separate phrases, and "[a|b|] c" stands for "a c", "b c" and "c"."""
        self._meanings: dict[tuple[str, ...], str] = {}
        self._longest: dict[str, int] = {}  # by first word
        for meaning, listing in (listings or {}).items():
            self.add(meaning, map(" ".join, expand(listing)))

    def add(self, meaning: str, phrases: Iterable[str]) -> None:
        for words in filter(None, map(texts_of, phrases)):
            self._meanings.setdefault(words, meaning)
            self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def longest(self, words: Sequence[Token], at: int) -> tuple[int, str] | None:
        """The end and the meaning of the longest phrase that begins here."""
        texts = tuple(word.text for word in words[at : at + self._longest.get(words[at].text, 0)])
        lengths = (length for length in range(len(texts), 0, -1) if texts[:length] in self._meanings)
        return next(((at + length, self._meanings[texts[:length]]) for length in lengths), None)

    def scan(self, words: Sequence[Token]) -> Iterator[tuple[int, int, str]]:
        at = 0
        while at < len(words):
            if found := self.longest(words, at):
                yield at, *found
            at = found[0] if found else at + 1

    def covered(self, words: Sequence[Token]) -> set[int]:
        return {at for start, end, _ in self.scan(words) for at in range(start, end)}


@per_menu
def menu_names(menu: Menu) -> Phrases:
    """Of dishes, options and sections, which are in no language."""
    names = Phrases()
    for dish in menu.dishes.values():
        names.add("dish", (dish.name, *dish.aliases))
    names.add("other", (*(key.name for key in menu.options), *menu.categories))
    return names
