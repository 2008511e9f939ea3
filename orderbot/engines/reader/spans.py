"""Step 1: the words of a message, and every way to read each of them. Nothing is chosen here."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from orderbot.engines.reader.language import Rule, english
from orderbot.ordering.matching.foods import FOODS
from orderbot.ordering.matching.lookup import Sense, senses
from orderbot.ordering.matching.spelling import english as dictionary
from orderbot.ordering.matching.terms import Term, terms, words_and_signs
from orderbot.ordering.matching.vocabulary import Likeness
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import Word, is_punctuation

_MOST_WORDS, _MOST_UNKNOWN = 600, 50
_PAUSE = re.compile(r"\s[-–—/]+\s|:\s|[•*…|]")
_MARKS = {",": "comma", "(": "comma", "?": "query"}
_SHORTHAND, _TYPO = 0.05, 0.4


class TooTangledError(Exception):
    """The message can be read in more ways than can be weighed in time."""


class Span(NamedTuple):
    end: int
    cost: float = 0
    value: Any = None
    rule: Rule | None = None


def without(message: str, taken: Sequence[tuple[int, int]]) -> str:
    for start, end in taken:
        message = message[:start] + ".".ljust(end - start) + message[end:]
    return message


class Spans:
    """A word has a number, and so has a term: a word or a measure that can be part of a name on the menu."""

    def __init__(self, menu: Menu, message: str, taken: Sequence[tuple[int, int]] = ()) -> None:
        """`taken` holds stretches that have been read already, such as an allergy. Each ends a sentence."""
        message = without(message, taken)
        self.menu, self.message, self.language = menu, message, english()
        pauses = (Word(",", ",", found.start(), found.start() + 1) for found in _PAUSE.finditer(message))
        self.words = sorted([*words_and_signs(message), *pauses], key=lambda word: word.start)
        self._require_few_enough()
        self._starts = [word.start for word in self.words]
        self._marks = [
            "comma" if message.startswith(".,", word.start) else _MARKS.get(word.text, "stop" * is_punctuation(word))
            for word in self.words
        ]
        self._plain = [bool(mark) or self._is_plain(word) for word, mark in zip(self.words, self._marks, strict=True)]
        self.terms = terms(message)
        self.terms_at: dict[int, list[int]] = {}
        for place, term in enumerate(self.terms):
            self.terms_at.setdefault(first := self.index(term.start), []).append(place)
            for unit in range(first + 1, self.index(term.end)) if term.is_amount else ():
                self._plain[unit] = True
        self._senses: list[list[Sense]] = [[] for _ in self.terms]  # by their first term
        self._on_menu: set[int] = set()
        for sense in (*senses(menu.vocabulary, self.terms), *self._with_units()):
            self._keep(sense)
        self.forms = [*map(self._forms, range(len(self.words))), {}]  # how the grammar may read each, with the cost
        self.known = [frozenset(self.language.words.intersection(forms)) for forms in self.forms]
        self.stretches = cache(self._stretches)

    def _require_few_enough(self) -> None:
        """Each unknown word has to be tried as a slip for many."""
        strange = {word for word in self.words if word.key not in self.menu.dish_lookup.holders and word.key.isalpha()}
        unknown = {word.text for word in strange if not dictionary()[word.text]} - self.language.words
        if len(self.words) > _MOST_WORDS or len(unknown) > _MOST_UNKNOWN:
            raise TooTangledError

    def _is_plain(self, word: Word) -> bool:
        """The "box" of a Family Box is food, but the "can" of "can I" is too common to be."""
        language = self.language
        is_food = word.key in FOODS or (word.key in language.nouns and word.key in self.menu.dish_lookup.holders)
        return not word.key.isalpha() or (
            language.spellings.get(word.text, word.text) in language.plain_words and not is_food
        )

    def _with_units(self) -> Iterator[Sense]:
        numbers = ((1 << place, term.key) for place, term in enumerate(self.terms) if term.key.isdigit())
        return (
            Sense(Likeness.CLOSE, place, key + unit) for place, key in numbers for unit in self.language.unsaid_units
        )

    def _keep(self, sense: Sense) -> None:
        """ "Want" is no slip for a wonton."""
        if sense.key in self.menu.dish_lookup.holders or sense.key in self.menu.option_words:
            words = [self.index(term.start) for term in self.terms_in(sense.places)]
            is_plain = all(self._plain[at] for at in words)
            is_chat = is_plain and any(self.words[at].text in self.language.spellings for at in words)
            if not is_plain or sense.likeness < (Likeness.SAME if is_chat else Likeness.GUESS):
                self._senses[next(_bits(sense.places))].append(sense)
            if sense.likeness <= Likeness.SAME and not is_plain:
                self._on_menu.update(words)

    def _forms(self, at: int) -> dict[str, float]:
        word = self.words[at]
        as_typed = self.message[word.start : word.end].lower()  # the "no" of "no 2" may be no number
        may_be_food = any(self._senses[place] for place in self.terms_at.get(at, ()))
        follows_an_article = at > 0 and self.words[at - 1].text in self.language.trees["article"].words
        is_a_thing = at in self._on_menu or (follows_an_article and dictionary()[word.text])  # "a flan" is no plan
        mended = () if is_a_thing else self.language.mended(word.text)
        slips = dict.fromkeys(mended, _TYPO * (1 + 2 * bool(may_be_food or dictionary()[word.text])))
        spelt_out = {self.language.spellings.get(word.text, word.text): _TYPO if word.key.isdigit() else _SHORTHAND}
        return slips | spelt_out | {word.text: 0, as_typed: 0}

    def index(self, character: int) -> int:
        return bisect_left(self._starts, character)

    def opening(self, at: int) -> int:
        """Where a word begins, with the sign of a currency."""
        start = self.words[at].start
        return start - (self.message[start - 1 : start] in ("$", "£", "€"))

    def text(self, start: int, end: int) -> str:
        return self.message[self.opening(start) : self.words[end - 1].end] if end > start else ""

    def as_said(self, places: int) -> str:
        said = self.terms_in(places)
        if not places & (places + (places & -places)):  # they are next to each other
            return self.message[said[0].start : said[-1].end]
        return " ".join(dict.fromkeys(self.message[term.start : term.end] for term in said))

    def mark(self, at: int) -> str:
        """ "comma", "stop" or "query", or nothing for a word. The end of the message is a stop."""
        return self._marks[at] if at < len(self._marks) else "stop"

    def is_plain(self, at: int) -> bool:
        """Whether the word is mere English or a number, and names no food, person or place."""
        return self._plain[at]

    def is_food(self, at: int) -> bool:
        return not self._plain[at] and (at in self._on_menu or self.words[at].key in FOODS)

    def has_food(self, start: int, end: int) -> bool:
        return any(map(self.is_food, range(start, end)))

    def is_within_a_word(self, at: int) -> bool:
        """ "L39" and "5AB" are a word each, though "2x" and "2chips" are two."""
        if not at or self.mark(at - 1) or self.mark(at) or self.words[at - 1].end < self.words[at].start:
            return False
        letters = self.words[at if self.words[at - 1].text[0].isdigit() else at - 1].text
        return len(letters) <= 2 and letters not in self.language.trees["times"].words

    def terms_in(self, places: int) -> list[Term]:
        return [self.terms[place] for place in _bits(places)]

    def senses_in(self, places: int) -> list[Sense]:
        found = (sense for place in _bits(places) for sense in self._senses[place] if not sense.places & ~places)
        return sorted(found, key=lambda sense: sense.likeness)

    def _stretches(self, at: int) -> list[tuple[int, int]]:
        """The end and the terms of each word of the menu that may begin here: "xl" is two, and "won ton" may be one."""
        own = self.terms_at.get(at, [])
        found = {sum(1 << place for place in own) | sense.places for place in own[:1] for sense in self._senses[place]}
        return [(self.index(self.terms[places.bit_length() - 1].end), places) for places in sorted(found)]


def _bits(places: int) -> Iterator[int]:
    while places:
        yield (places & -places).bit_length() - 1
        places &= places - 1
