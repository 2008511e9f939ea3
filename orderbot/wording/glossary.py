"""Put a customer's phrases into the English that the reader and the safeguards know, from `locales/*.toml`.

It is no translator. Words that the glossary lacks, and the menu's own names, stay as they are.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from orderbot.ordering.menu import Menu
from orderbot.ordering.words import expand, keys
from orderbot.wording.catalogue import LANGUAGES, LOCALES, food_names
from orderbot.wording.phrases import Phrases, Token, menu_names, texts_of, tokens

GLOSSED = tuple(language for language in LANGUAGES if (LOCALES / f"{language}.toml").exists())
CLAUSE_ENDS = frozenset(",.;!?\n")
_MARKS = {"。": ".", "、": ",", **dict.fromkeys("¿¡«»„“”", "")}
_NO_CLOSING = "."  # such a frame ends with its clause
_LONGEST_FRAME = 30  # words

Kind = Literal["phrase", "food", "name", "word", "mark"]  # a name is the menu's, and a word is not in the glossary


class Piece(NamedTuple):
    english: str
    start: int  # in the message
    end: int
    kind: Kind
    is_proper: bool = False

    @property
    def is_translated(self) -> bool:
        return self.kind in ("phrase", "food")


class Translation:
    def __init__(self, message: str, pieces: Sequence[Piece]) -> None:
        self.message, self.pieces, self.english = message, pieces, ""
        self._places: list[tuple[int, int]] = []  # of each piece, in the English
        for before, piece in zip((None, *pieces), pieces, strict=False):
            if before and piece.english:
                is_untouched = before.english and not (before.is_translated or piece.is_translated)
                self.english += message[before.end : piece.start] if is_untouched else " "
            self._places.append((len(self.english), len(self.english) + len(piece.english)))
            self.english += piece.english

    def span_of(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of the English stands in the message, with the words after it that have no English."""
        within = [
            piece
            for piece, (first, last) in zip(self.pieces, self._places, strict=True)
            if last > start and (first < end or first == last == end)
        ]
        return within[0].start, within[-1].end

    def as_written(self, english: str) -> str:
        """The customer's own words for a stretch of the English."""
        found = re.search(rf"(?<!\w){re.escape(english)}(?!\w)", self.english, re.I) if english.strip() else None
        return self.message[slice(*self.span_of(*found.span()))] if found else english


class Glossary:
    def __init__(self, language: str) -> None:
        data = tomllib.loads((LOCALES / f"{language}.toml").read_text(encoding="utf-8"))
        self.street = re.compile(data["street"], re.I | re.X)
        self._compound = re.compile(rf"(\w{{2,}}?)({data.get('endings', '(?!)')})")
        self._phrases, self._foods = Phrases(data["phrases"]), Phrases(data["foods"])
        for english, name in food_names(language).items():
            self._foods.add(english, [name])
        self._openings, self._frames = Phrases(), dict[str, Phrases]()  # the closings of each opening
        for english, listing in data["frames"].items():
            for opening, _, closing in (" ".join(frame).partition("*") for frame in expand(listing)):
                key = " ".join(texts_of(opening))
                self._openings.add(key, [opening])
                self._frames.setdefault(key, Phrases()).add(english, [closing.strip() or _NO_CLOSING])

    def translate(self, message: str, menu: Menu | None = None) -> Translation:
        words = [part for word in tokens(message) for part in self._apart(word)]
        return Translation(message, list(self._pieces(message, words, menu, may_frame=True)))

    def _apart(self, word: Token) -> list[Token]:
        """ "Erdnussallergie" is two words."""
        if not (halves := self._compound.fullmatch(word.text)):
            return [word._replace(text=_MARKS.get(word.text, word.text))]
        middle = max(word.start, word.end - len(halves[2]))
        return [word._replace(text=halves[1], end=middle), Token(halves[2], middle, word.end)]

    def _pieces(self, message: str, words: Sequence[Token], menu: Menu | None, may_frame: bool) -> Iterator[Piece]:
        at = 0
        while at < len(words):
            end, piece = self._piece(message, words, at, menu)
            frame = self._frame(words, at, end) if may_frame else None
            if frame:
                inside, closing, end, english = frame
                before, after = map(str.strip, english.split("*"))
                first, last = words[inside].start, words[closing - 1].end
                yield Piece(before, words[at].start, first, "phrase")
                yield from self._pieces(message, words[inside:closing], menu, may_frame=False)
                yield Piece(after, last, words[end - 1].end, "phrase")
            else:
                yield piece
            at = end

    def _piece(self, message: str, words: Sequence[Token], at: int, menu: Menu | None) -> tuple[int, Piece]:
        """The longest reading. Of equals, the menu's name wins, and a food that the menu has a word for is left."""
        word, end = words[at], at + 1
        as_typed = message[word.start : word.end]
        piece = Piece(as_typed, word.start, word.end, "word", word.is_proper)
        if not word.text[:1].isalnum():
            piece = piece._replace(english=word.text if word.text.isascii() else as_typed, kind="mark")
        food = self._foods.longest(words, at)
        if food and menu and food[0] == end and keys(as_typed)[0] in menu.dish_lookup.holders:
            food = None
        name = menu_names(menu).longest(words, at) if menu else None
        readings: dict[Kind, tuple[int, str] | None] = {
            "food": food,
            "phrase": self._phrases.longest(words, at),
            "name": name,
        }
        for kind, found in readings.items():
            if found and found[0] >= end:
                end, stop = found[0], words[found[0] - 1].end
                english = message[word.start : stop] if kind == "name" else found[1]
                piece = Piece(english, word.start, stop, kind, word.is_proper)
        return end, piece

    def _frame(self, words: Sequence[Token], at: int, plain_end: int) -> tuple[int, int, int, str] | None:
        """Where its inside and its closing begin, its end, and its English. One with no opening opens a clause."""
        opening = self._openings.longest(words, at)
        starts = [opening] if opening and opening[0] >= plain_end else []
        starts += [(at, "")] if "" in self._frames and (not at or words[at - 1].text in {*CLAUSE_ENDS, ""}) else []
        for inside, key in starts:
            for closing in range(inside + 1, min(inside + _LONGEST_FRAME, len(words)) + 1):
                if words[closing - 1].text in CLAUSE_ENDS:
                    break
                if closing == len(words) or words[closing].text in CLAUSE_ENDS:
                    found = self._frames[key].longest([Token(_NO_CLOSING, 0, 0)], 0)
                    found = found and (closing, found[1])
                else:
                    found = self._frames[key].longest(words, closing)
                if found:
                    return inside, closing, *found
        return None


@cache
def glossary(language: str) -> Glossary:
    return Glossary(language)


def in_english(message: str, language: str, menu: Menu | None = None) -> Translation:
    if language in GLOSSED:
        return glossary(language).translate(message, menu)
    return Translation(message, [Piece(each, at, at + 1, "word") for at, each in enumerate(message)])


def wordings(message: str) -> list[str]:
    """The message, and its English by each glossary that has any of its words."""
    translations = (glossary(language).translate(message) for language in GLOSSED)
    return [message, *(each.english for each in translations if any(piece.is_translated for piece in each.pieces))]
