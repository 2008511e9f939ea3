"""Lay the terms of a text over many names at once, in any order and any spelling."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from orderbot.ordering.matching.codes import split_name
from orderbot.ordering.matching.english import ENGLISH, key_set
from orderbot.ordering.matching.foods import FORMS, is_rival
from orderbot.ordering.matching.synonyms import is_same, phrases
from orderbot.ordering.matching.terms import Term, terms
from orderbot.ordering.matching.vocabulary import Likeness, Vocabulary

_ASIDE = re.compile(r"\([^()]*\)|(?<=\S) [-–—] [^()]+")  # "Wings (6)", or "Chicken Pho - Pho Ga"
_heading = lru_cache(maxsize=256)(terms)
_TAILS = key_set(ENGLISH["terms"]["tails"])
_ENDINGS = tuple(sorted(form for form in FORMS if len(form) > 3))


@dataclass(eq=False)
class Entry:
    """One name of a thing."""

    thing: str
    words: list[Term]
    aside: Sequence[Term] = ()  # may be said or not: the "6" of "Wings (6)"
    context: Sequence[Term] = ()  # likewise, but no part of the name: the "dressing" of a Ranch
    is_shared: bool = False  # a section's name, which no one dish can claim

    @classmethod
    def of(cls, thing: str, name: str, context: Sequence[Term]) -> "Entry":
        if words := terms(_ASIDE.sub(" ", name)):
            return cls(thing, words, terms(" ".join(_ASIDE.findall(name))), context)
        return cls(thing, terms(name), (), context)

    @property
    def all_words(self) -> list[Term]:
        return [*self.words, *self.aside, *self.context]

    @cached_property
    def keys(self) -> set[str]:
        return {word.key for word in self.words}

    @cached_property
    def head(self) -> int:
        """The place of the word that says what it is: "Rice" in "Egg Fried Rice with Peas"."""
        end = next((at for at, word in enumerate(self.words) if at and _TAILS & {*word.links}), len(self.words))
        return max((at for at in range(end) if not self.words[at].is_amount), default=0)


def dish_entries(name: str, aliases: Iterable[str], section: str, pieces: int | None) -> Iterator[Entry]:
    """A "Margherita" under "Pizzas" is a "margherita pizza", but nothing under "Soups & Salads" is surely a salad."""
    heading = _heading(section)
    yield Entry(name, heading, is_shared=True)
    context = terms(str(pieces or ""))
    if not any(word.links for word in heading):
        own = {word.key for word in terms(name)}
        context += [word for word in heading if word.key not in own and not is_rival(word.key, own)]
    for each in (split_name(name)[1], *aliases):
        yield Entry.of(name, each, context)


class Fit(NamedTuple):
    """How a text lies over an entry. Sets of places are the bits of a number."""

    entry: Entry
    used: int = 0  # of the text
    said: int = 0  # of the entry's `all_words`
    likeness: Likeness = Likeness.EXACT  # of the worst word
    close: int = 0  # the entry's words that need a neighbour
    tied: int = 0  # those of them that go with the next, and share its neighbour: the "Deep" of "Deep Fried"

    @property
    def omitted(self) -> list[Term]:
        return [word for at, word in enumerate(self.entry.words) if not self.said >> at & 1]

    @property
    def is_complete(self) -> bool:
        name = (1 << len(self.entry.words)) - 1
        return not self.entry.is_shared and self.said & name == name != 0

    @property
    def has_head(self) -> bool:
        return bool(self.said >> self.entry.head & 1)

    @property
    def has_aside(self) -> bool:
        return bool(self.said >> len(self.entry.words) & ((1 << len(self.entry.aside)) - 1))

    @property
    def is_named(self) -> bool:
        """The "caffeine" that heads a group does not name its Decaf."""
        return self.has_aside or len(self.omitted) < len(self.entry.words)

    @property
    def is_guess(self) -> bool:
        firm = self.said & ~self.close
        beside = firm << 1 | firm >> 1
        beside |= (beside & self.tied) << 1 | (beside >> 1 & self.tied)
        return self.likeness == Likeness.GUESS or bool(self.close & ~beside)

    @property
    def rank(self) -> tuple[bool, bool, Likeness]:
        is_complete = self.is_complete
        return self.is_guess, not is_complete, self.likeness if is_complete else Likeness.EXACT


class Sense(NamedTuple):
    likeness: Likeness
    places: int  # in the text
    key: str  # of the menu


def joined(words: Sequence[Term]) -> Iterator[tuple[int, str]]:
    """Neighbours as one word, with their places: "won ton" may be "wonton"."""
    for at, (first, second) in enumerate(pairwise(words)):
        if not (first.is_amount or second.is_amount or second.links):
            yield 0b11 << at, first.text + second.key


def senses(vocabulary: Vocabulary, words: Sequence[Term]) -> list[Sense]:
    """All that the words may stand for, the likeliest first."""
    spellings = [(places, vocabulary.homophones(key)) for places, key in joined(words)]
    spellings += [(places, vocabulary.initials(letters)) for places, letters in _letters(words)]
    others = [(places, vocabulary.synonyms(phrase, _after(words, places))) for places, phrase in phrases(words)]
    # Among senses that are as likely, the first takes its words: so phrases come early, and other synonyms last.
    spellings += [each for each in others if each[0].bit_count() > 1]
    spellings += [
        (1 << at, vocabulary.spellings(word.text, key)) for at, word in enumerate(words) for key in word.forms
    ]
    spellings += [each for each in others if each[0].bit_count() == 1]
    found = (Sense(like, places, key) for places, keys in spellings for key, like in keys.items())
    return sorted(found, key=itemgetter(0))


def _after(words: Sequence[Term], places: int) -> tuple[str, ...]:
    end = places.bit_length()
    return words[end].forms if end < len(words) and not words[end].links else ()


def _letters(words: Sequence[Term]) -> Iterator[tuple[int, str]]:
    """What may be initials in a text."""
    for at, word in enumerate(words):
        if len(word.text) > 2 and word.key in (word.text, word.text[:-1]):  # but "lrg" is "large"
            yield 1 << at, word.text
        elif len(word.text) == 1 and at and len(words[at - 1].text) == 1 and word.links == ("and",):
            yield 0b11 << at - 1, f"{words[at - 1].text}&{word.text}"


def _initials(words: Sequence[Term]) -> Iterator[tuple[int, str]]:
    """Those of a name, with dots between them so that none is taken for a word and misspelt."""
    letters = [word.text[0] for word in words]
    if len(words) > 2 and "".join(letters).isalpha():
        yield (1 << len(words)) - 1, ".".join(letters)
    for at, (first, second) in enumerate(pairwise(words)):
        if second.links == ("and",) and not (first.is_amount or second.is_amount):
            yield from ((0b11 << at, f"{letters[at]}.{link}.{letters[at + 1]}") for link in "&n")


class Lookup:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.words: set[str] = set()
        self.holders: dict[str, list[tuple[Entry, int]]] = defaultdict(list)
        for entry in entries:
            words = entry.all_words
            self.words.update(key for word in words for key in word.forms)
            endings = [
                (at, end) for at, word in enumerate(words) if word.key.endswith(_ENDINGS) for end in _endings(word.key)
            ]
            keys = [
                *joined(entry.words),
                *((1 << at, ending) for at, ending in endings if is_same(ending, words[at].key)),  # "Milkshake"
                *((1 << at, key) for at, word in enumerate(words) for key in word.forms),
                # A "Cheeseburger" is a "burger", though that does not say all of its name.
                *((2 << len(words), ending) for _, ending in endings),
                *((places, phrase) for places, phrase in phrases(words) if " " in phrase),
                *(() if entry.is_shared else _initials(entry.words)),
            ]
            for places, key in keys:
                self.holders[key].append((entry, places))

    def in_one_name(self, keys: Iterable[str]) -> bool:
        return bool(set.intersection(*({entry for entry, _ in self.holders.get(key, ())} for key in keys)))

    def covering(self, senses: Sequence[Sense], places: int, among: Container[str] | None = None) -> list[Fit]:
        """Those that have all of these words. A phrase may fit where one word of it, which is likelier, does not."""
        whole = [each for each in senses if each.places == places and (places.bit_count() > 1 or " " in each.key)]
        found = {fit.entry: fit for fit in self.fits(senses, among) if fit.used == places}
        for fit in self.fits(whole, among):
            if fit.entry not in found or fit.is_complete > found[fit.entry].is_complete:
                found[fit.entry] = fit
        return list(found.values())

    def fits(self, senses: Iterable[Sense], among: Container[str] | None = None) -> list[Fit]:
        """For each entry that shares a word with the text. No word of either is used twice."""
        laid: dict[Entry, tuple[int, int, Likeness, int, int]] = {}
        nothing = (0, 0, Likeness.EXACT, 0, 0)
        for likeness, places, key in senses:
            is_close = likeness == Likeness.CLOSE
            for entry, own in self.holders.get(key, ()):
                used, said, _, close, tied = laid.get(entry, nothing)
                if not (used & places or said & own) and (among is None or entry.thing in among):
                    if is_close:
                        close, tied = close | own, tied | (own & own >> 1)
                    laid[entry] = (used | places, said | own, likeness, close, tied)
        fits = (Fit(entry, *how) for entry, how in laid.items())
        return [fit for fit in fits if not (fit.entry.is_shared and fit.omitted)]


def best(fits: Iterable[Fit], words: Sequence[Term]) -> list[Fit]:
    """Those that account for every word: in the nearest spelling, and whole names if there are any."""
    everything = (1 << len(words)) - 1
    fits = [fit for fit in fits if fit.used == everything and fit.likeness < Likeness.GUESS]
    first = min((fit.rank for fit in fits), default=None)
    return plainest(as_written([fit for fit in fits if fit.rank == first], words))


def plainest(fits: Sequence[Fit]) -> list[Fit]:
    """ "wings" are the "Chicken Wings" if every other name only adds to that one, as "Hot Chicken Wings" does."""
    named = [fit for fit in fits if not fit.entry.is_shared]
    if shortest := min(named, key=lambda fit: len(fit.entry.words), default=None):
        base = shortest.entry.keys
        longer = {fit.entry.thing for fit in named if base < fit.entry.keys}
        if shortest.has_head and all(
            fit.entry.thing in longer for fit in fits if fit.entry.thing != shortest.entry.thing
        ):
            return [fit for fit in named if fit.entry.thing == shortest.entry.thing]
    return list(fits)


def as_written(fits: Sequence[Fit], words: Sequence[Term]) -> list[Fit]:
    """Tell "Chocolate Milk" from "Milk Chocolate", and "Wings" from "Wings (12)"."""
    keys = [word.key for word in words]
    same = [fit for fit in fits if fit.is_complete and [word.key for word in fit.entry.words] == keys]
    return [fit for fit in same if not fit.entry.aside] or same or list(fits)


def _endings(key: str) -> list[str]:
    return [ending for ending in _ENDINGS if key.endswith(ending) and len(key) > len(ending) + 2]
