"""Other words for the same food, on any menu: "shrimp" for "prawn", and "scallion" for "spring onion"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from orderbot.ordering.matching.english import ENGLISH
from orderbot.ordering.matching.terms import Term, terms


class Synonym(NamedTuple):
    phrase: str
    is_same: bool
    before: Sequence[str]  # if there are any, one of them must be the next word


def _phrases(listing: str) -> list[str]:
    """Keys with spaces between them. A plural stays as written, since the key of "fries" is that of "fry"."""
    each = (terms(phrase) for phrase in listing.split(",") if phrase.strip())
    return [" ".join(word.text if word.text.endswith("s") else word.key for word in words) for words in each]


def _read() -> dict[str, list[Synonym]]:
    found = defaultdict(list)
    for strength in ("same", "close"):
        for line in ENGLISH["synonyms"][strength].splitlines():
            listing, _, before = line.partition(":")
            said, _, meant = listing.partition(">")
            for phrase, other in product(_phrases(said), _phrases(meant or said)):
                if phrase != other:
                    found[phrase].append(Synonym(other, strength == "same", _phrases(before)))
    # The longest first, so that "coke" is all of "Coca Cola".
    return {phrase: sorted(others, key=lambda other: -other.phrase.count(" ")) for phrase, others in found.items()}


SYNONYMS = _read()
OTHER_MEANINGS = [phrase.split() for phrase in _phrases(ENGLISH["synonyms"]["other_meanings"])]
_KNOWN = {*SYNONYMS, *(other.phrase for others in SYNONYMS.values() for other in others)}
_BEGINNINGS = {phrase[:at] for phrase in _KNOWN for at, letter in enumerate(phrase) if letter == " "}


def is_same(phrase: str, other: str) -> bool:
    return any(each.is_same and each.phrase == other for each in SYNONYMS.get(phrase, ()))


def phrases(words: Sequence[Term]) -> Iterator[tuple[int, str]]:
    """The runs of words that have a synonym or are one, with their places. Of two that overlap, the longer is first."""
    for start, word in enumerate(words):
        for form in word.forms:
            yield from _from(words, start, start + 1, form)


def _from(words: Sequence[Term], start: int, end: int, phrase: str) -> Iterator[tuple[int, str]]:
    is_a_list = words[end - 1].text.endswith("s") and not phrase.endswith("s")  # "tomatoes ketchup"
    if phrase in _BEGINNINGS and end < len(words) and not is_a_list:
        for form in words[end].forms:
            yield from _from(words, start, end + 1, f"{phrase} {form}")
    # "Bacon, Egg & Cheese" is one thing, but "greens and onion" has no green onion.
    if phrase in _KNOWN and not (end - start == 2 and words[end - 1].links):
        yield (1 << end) - (1 << start), phrase
