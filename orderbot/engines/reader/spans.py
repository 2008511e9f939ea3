"""Step 1: every way to read each stretch of a message, with what it costs. Nothing is chosen here."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from orderbot.engines.reader.language import Rule, english
from orderbot.ordering.matching import codes
from orderbot.ordering.matching.foods import FOODS, FORMS, MAINS, SIZES
from orderbot.ordering.matching.lookup import Sense, senses
from orderbot.ordering.matching.spelling import english as dictionary
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.matching.terms import Term, terms, words_and_signs
from orderbot.ordering.matching.vocabulary import Likeness
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import Word, is_punctuation

_PAUSE = re.compile(r"\s[-–—/]+\s|:\s|[•*…|]")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_MARKS = {",": "comma", "(": "comma", "?": "query"}
_UNITS = ("in", "oz")  # which may go unsaid: "make it a 12"
_TYPO = 0.4
_USUAL_COUNT = 12


class Span(NamedTuple):
    end: int
    cost: float = 0
    value: Any = None
    rule: Rule | None = None


class Stretch(NamedTuple):
    """Words that the menu has, as one or more terms. Places are the bits of a number, as in `matching.lookup`."""

    end: int
    places: int
    links: tuple[str, ...]  # the empty words before it


class Spans:
    def __init__(self, menu: Menu, message: str, taken: Sequence[tuple[int, int]] = ()) -> None:
        """`taken` holds stretches that have been read already, such as an allergy. Each ends a sentence."""
        for start, end in taken:
            message = message[:start] + ".".ljust(end - start) + message[end:]
        self.menu, self.message, self.language = menu, message, english()
        pauses = (Word(",", ",", found.start(), found.start() + 1) for found in _PAUSE.finditer(message))
        self.words = sorted([*words_and_signs(message), *pauses], key=lambda word: word.start)
        self._starts = [word.start for word in self.words]
        self.terms = terms(message)
        self.senses: list[list[Sense]] = [[] for _ in self.terms]  # by their first term
        self.terms_at: dict[int, list[int]] = {}
        self._on_menu: set[int] = set()
        for place, term in enumerate(self.terms):
            self.terms_at.setdefault(self.index(term.start), []).append(place)
        for sense in senses(menu.vocabulary, self.terms):
            self._keep(sense)
        for place, term in enumerate(self.terms):
            for unit in _UNITS if term.key.isdigit() else ():
                self._keep(Sense(Likeness.CLOSE, 1 << place, term.key + unit))
        self.forms = [self._forms(at, word) for at, word in enumerate(self.words)] + [{}]

    def _keep(self, sense: Sense) -> None:
        """ "Want" is no slip for a wonton."""
        first = (sense.places & -sense.places).bit_length() - 1
        said = self.terms[first : sense.places.bit_length()]
        is_plain = all(term.text in self.language.plain_words and not self._is_also_food(term) for term in said)
        is_held = sense.key in self.menu.dish_lookup.holders or sense.key in self.menu.option_words
        if is_held and (sense.likeness < Likeness.GUESS or not is_plain):
            self.senses[first].append(sense)
            if not is_plain and sense.likeness <= Likeness.SAME:
                self._on_menu.update(self.index(term.start) for term in said)

    def _forms(self, at: int, word: Word) -> dict[str, float]:
        as_typed = self.message[word.start : word.end].lower()  # the "no" of "no 2" may be no number
        forms = dict.fromkeys((word.text, as_typed), 0.0)
        forms.setdefault(self.language.spellings.get(word.text, word.text), 0.05)
        return forms if at in self._on_menu else dict.fromkeys(_mended(word.text), _TYPO) | forms

    def index(self, character: int) -> int:
        return bisect_left(self._starts, character)

    def text(self, start: int, end: int) -> str:
        """With the sign that it may begin with, such as the + of a phone number."""
        return self.message[self._opening(start) : self.words[end - 1].end] if end > start else ""

    def _opening(self, at: int) -> int:
        start = self.words[at].start
        return start - (self.message[start - 1 : start] in ("$", "£", "€"))

    def mark(self, at: int) -> str:
        """ "comma", "stop" or "query", or nothing for a word. The end of the message is a stop."""
        if at >= len(self.words):
            return "stop"
        word = self.words[at]
        return _MARKS.get(word.text) or ("stop" if is_punctuation(word) else "")

    def is_plain(self, at: int) -> bool:
        """Whether the word is mere English, and names no food, person or place."""
        word = self.words[at]
        is_listed = self.language.spellings.get(word.text, word.text) in self.language.plain_words
        return bool(self.mark(at)) or not word.key.isalpha() or (is_listed and not self._is_also_food(word))

    def _is_also_food(self, word: Word | Term) -> bool:
        """The "box" of a Family Box is, and the "can" of "can I" is too common to be."""
        is_held = word.key in self.menu.dish_lookup.holders and word.key in self.language.nouns
        return word.key in FOODS or is_held

    def is_within_a_word(self, at: int) -> bool:
        """ "L39" and "5AB" are a word each, though "2x" and "2chips" are two."""
        first, second = self.words[at - 1], self.words[min(at, len(self.words) - 1)]
        letters = second if first.text[0].isdigit() else first
        is_joined = first.end == second.start and not (self.mark(at - 1) or self.mark(at))
        return is_joined and len(letters.text) <= 2 and letters.text not in self.language.trees["times"].words

    def is_food(self, at: int) -> bool:
        return not self.is_plain(at) and (at in self._on_menu or self.words[at].key in FOODS)

    def terms_in(self, places: int) -> list[Term]:
        return [self.terms[place] for place in _bits(places)]

    def senses_in(self, places: int) -> list[Sense]:
        found = (sense for place in _bits(places) for sense in self.senses[place] if not sense.places & ~places)
        return sorted(found, key=lambda sense: sense.likeness)

    def stretches(self, at: int) -> Iterator[Stretch]:
        """That begin with this word: "xl" is two terms, and "won ton" may be one word of the menu."""
        if own := self.terms_at.get(at):
            alone = sum(1 << place for place in own)
            for places in {alone | sense.places for sense in self.senses[own[0]]}:
                yield Stretch(self.index(self.terms[places.bit_length() - 1].end), places, self.terms[own[0]].links)

    def find(self, kind: str, at: int) -> list[Span]:
        """The spans that a pattern calls by name. Each kind is a shape in `english/phrases.toml`, or a method here."""
        if kind in ("comma", "stop", "query"):
            return [Span(at + 1)] if at < len(self.words) and self.mark(at) == kind else []
        if kind in ("start", "end"):
            return [Span(at)] if (self.mark(at) if kind == "end" else at == 0 or self.mark(at - 1)) else []
        if at >= len(self.words):
            return []
        if shape := self.language.shapes.get(kind):
            found = shape.match(self.message, self._opening(at))
            end = self.index(found.end()) if found else at
            return [Span(end, 0, found[0])] if found and end > at and self.words[end - 1].end <= found.end() else []
        return list(getattr(self, f"_{kind}")(at))

    def _number(self, at: int) -> Iterator[Span]:
        """ "2", "twenty one" and "half a dozen". A number is seldom a count if it is large, or a dish's."""
        said = [(self.index(self.terms[place].end), self.terms[place].key) for place in self.terms_at.get(at, ())]
        for end, key in dict([(at + 1, self.words[at].key), *said]).items():
            if _NUMBER.fullmatch(key) and not (self.find("clock", at) or (at and self.is_within_a_word(at))):
                count = float(key)
                is_odd = count > _USUAL_COUNT or not count.is_integer()
                oddness = 2.5 if is_odd and key in self.menu.dishes_by_code else 0.8 if is_odd else 0.3 * (count > 9)
                yield Span(end, oddness, count)

    def _numeral(self, at: int) -> Iterator[Span]:
        """Of minutes, people or money, where no number is odd."""
        return (span._replace(cost=0) for span in self._number(at))

    def _digit(self, at: int) -> Iterator[Span]:
        return (span for span in self._number(at) if span.value in range(1, 10))

    def _spelt_number(self, at: int) -> Iterator[Span]:
        return (Span(span.end, 0.1, f"{span.value:g}") for span in self._number(at))

    def _measure(self, at: int) -> Iterator[Span]:
        """ "12 oz"."""
        for term in (self.terms[place] for place in self.terms_at.get(at, ())):
            if term.is_amount and term.key[-1].isalpha():
                yield Span(self.index(term.end), 0, self.message[term.start : term.end])

    def _code(self, at: int) -> Iterator[Span]:
        """A dish's number on the menu: "46" or "c3"."""
        for end in range(at + 1, min(at + 3, len(self.words)) + 1) if self.menu.dishes_by_code else ():
            words = self.words[at:end]
            has_a_unit = any(span.end > end for span in (*self._measure(end - 1), *self._number(end - 1)))
            is_whole = not (has_a_unit or self.is_within_a_word(end) or (at and self.is_within_a_word(at)))
            is_spelt_out = any(word.key.isdigit() and word.text.isalpha() for word in words)
            is_an_article = words[1:] and self.is_plain(at) and words[0].end < words[1].start
            if is_whole and not (is_an_article or any(map(self.mark, range(at, end)))):
                code = codes.key(self.text(at, end))
                yield from [Span(end, is_spelt_out, code)] if code in self.menu.dishes_by_code else ()

    def _run(self, at: int, longest: int) -> Iterator[tuple[int, str]]:
        for end in range(at + 1, min(at + longest, len(self.words)) + 1):
            if self.is_plain(end - 1):
                return
            yield end, self.text(at, end)

    def _stuff(self, at: int) -> Iterator[Span]:
        """What may go on a dish or be left off it. "Chips" are more likely a dish."""
        for end, text in self._run(at, 3):
            said = {word.key for word in self.words[at:end]}
            is_a_dish = any(key in self.menu.dish_lookup.holders for key in said - MAINS)
            yield Span(end, 0.3 * (end - at) + (0.8 * len(said) if said & FORMS else 0.7 * is_a_dish), text)

    def _adjective(self, at: int) -> Iterator[Span]:
        is_a_thing = self.words[at].key in FORMS | SIZES
        return (Span(end, 0.3 + 0.8 * self.is_food(at), text) for end, text in self._run(at, 1) if not is_a_thing)

    def _person(self, at: int) -> Iterator[Span]:
        cost = 0.0
        for end in range(at + 1, min(at + 4, len(self.words)) + 1):
            if not self.words[end - 1].key.isalpha() or self.mark(end - 1):
                return
            doubt = 1.2 * self.is_plain(end - 1) + 1.2 * self.is_food(end - 1)
            cost += 0.1 + doubt / (2 if self.text(end - 1, end).istitle() else 1)
            yield Span(end, cost, self.text(at, end))

    def _proper(self, at: int) -> Iterator[Span]:
        """A name that shows itself by its capital."""
        return (Span(end, 0, text) for end, text in self._run(at, 2) if text.istitle() and not self.is_food(end - 1))

    def _word(self, at: int) -> Iterator[Span]:
        """Of the name of a street or a town."""
        word = self.words[at]
        if word.text.isalpha() and not self.mark(at):
            doubt = 1.5 * self.is_plain(at) + 0.8 * self.is_food(at) + 0.2 * is_everyday(word.text)
            yield Span(at + 1, 0.1 + doubt / (4 if self.message[word.start].isupper() else 1), self.text(at, at + 1))

    def _rest(self, at: int) -> Iterator[Span]:
        """Of the sentence."""
        end = next(end for end in range(at, len(self.words) + 1) if self.mark(end) in ("stop", "query"))
        return iter([Span(end, 0, self.text(at, end))] if end > at else [])


def _bits(places: int) -> Iterator[int]:
    while places:
        yield (places & -places).bit_length() - 1
        places &= places - 1


@lru_cache(maxsize=20_000)
def _mended(text: str) -> list[str]:
    """What "wiht" or "pleeease" may be. An everyday word is no slip for another."""
    if len(text) < 3 or not text.isalpha() or is_everyday(text) or text in english().plain_words:
        return []
    if (undrawn := re.sub(r"(.)\1{2,}|(?<=(.))\2$", r"\1", text)) in english().plain_words:
        return [undrawn]
    near = process.extract(undrawn, _spelt(), scorer=OSA.distance, score_cutoff=1, limit=8)
    return sorted((word for word, _, _ in near), key=lambda word: -dictionary()[word])[:3]


@cache
def _spelt() -> list[str]:
    return sorted(word for word in english().plain_words if len(word) > 2)
