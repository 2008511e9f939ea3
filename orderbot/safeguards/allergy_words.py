"""Cut a message into the pieces that the rules about allergies speak of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from orderbot.ordering import allergens
from orderbot.ordering.matching.spelling import Speller, Spelling, is_everyday
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import Word, is_punctuation, is_unspaced, keys, parts, split
from orderbot.safeguards.phrasebook import Phrasebook, load

_DATA = load("allergies.toml")
_BOOK = Phrasebook(_DATA["kinds"], _DATA["parts"])
_THINGS = {
    key: kind
    for kind, listing in (("food", "foods"), ("diet", "diets"), ("not_food", "not_allergies"))
    for key in keys(_DATA[listing])
}
_COMPOUND = re.compile(_DATA["compound"])
_PUNCTUATION = {",": "comma", "?": "question"}
_SPELLER = Speller(key for words in allergens.WORDS for key in words)

NEVER_A_TASTE = {keys(name) for name in parts(_DATA["never_a_taste"])}
KINDS = {
    *_DATA["kinds"],
    *("allergen", "allergens", "food", "diet", "not_food"),  # "allergens" is one in the plural
    *("dish", "number", "rare", "other", "comma", "question", "stop"),
}


@dataclass(frozen=True)
class Piece:
    kind: str
    name: str
    start: int
    end: int
    is_option: bool  # the menu has it as one
    is_in_option: bool  # or as a part of one's name, such as "Hazelnut Syrup"


def pieces_of(menu: Menu, message: str) -> list[Piece]:
    words = [part for word in split(message) for part in _apart(word)]
    texts, spelled = [_BOOK.mended(word.text) for word in words], [Spelling(word.text, word.key) for word in words]
    pieces, at = [], 0
    while at < len(words):
        phrases = ((end, kind, "") for end, kind in _BOOK.phrases(texts, at))
        readings = [*_foods(words, at), *phrases, *_dishes(menu, spelled, texts, at), _stranger(words, at)]
        end, kind, name = max(readings, key=lambda reading: reading[0])  # the first of the longest
        start, stop = words[at].start, words[end - 1].end
        pieces.append(
            Piece(kind, name or message[start:stop].lower(), start, stop, *_as_option(menu, spelled, at, end))
        )
        at = end
    return pieces


def _as_option(menu: Menu, words: Sequence[Spelling], at: int, end: int) -> tuple[bool, bool]:
    """The "lactose" of "Lactose-Free Milk" counts as its whole name."""
    is_free_of = end < len(words) and _BOOK.kind_of(words[end].text) == "free"
    hit = menu.option_names.spanning(words[at : end + is_free_of])
    return bool(hit and (hit.whole or is_free_of)), hit is not None


def _apart(word: Word) -> list[Word]:
    """ "Nutallergy" is two words, and so is "CMPA"."""
    if word.text in _DATA["abbreviations"]:
        return _in_place_of(word, _DATA["abbreviations"][word.text])
    halves = _COMPOUND.fullmatch(word.text)
    return _in_place_of(word, f"{halves[1]} {halves[2]}") if halves else [word]


def _in_place_of(word: Word, text: str) -> list[Word]:
    return [each._replace(start=word.start, end=word.end) for each in split(text)]


def _foods(words: Sequence[Word], at: int) -> Iterator[tuple[int, str, str]]:
    """An allergen may be misspelt, or typed apart as "shell fish". "Coconut milk" is one food, and no milk."""
    word, pair = words[at], words[at : at + 2]
    for run in (pair, [word]):
        apart, together = " ".join(each.text for each in run), "".join(each.text for each in run)
        kind = "allergen" if run[-1].text == run[-1].key else "allergens"
        if keys(apart) in allergens.LOOK_ALIKES:
            yield at + len(run), kind if allergens.majors(apart) else "food", apart
        elif not any(is_punctuation(each) or _BOOK.kind_of(each.text) for each in run):
            yield from ((at + len(run), kind, name) for name in (apart, together) if keys(name) in allergens.WORDS)
    if word.key in _THINGS:
        yield at + 1, _THINGS[word.key], word.text


def _dishes(menu: Menu, words: Sequence[Spelling], texts: Sequence[str], at: int) -> Iterator[tuple[int, str, str]]:
    """ "Sesame prawn toast" is a dish and names no allergy, but "king prawns" and "sesame oil" may."""
    for names in (menu.dish_names, menu.option_names):
        for hit in names.hits(words, at):
            own = [n for n in range(at, hit.end) if _BOOK.kind_of(texts[n]) is None]
            is_named = bool(hit.whole) or (hit.in_order and names is menu.dish_names and at in own)
            if is_named and any((words[n].key,) not in allergens.WORDS for n in own):
                yield hit.end, "dish", ""


def _stranger(words: Sequence[Word], at: int) -> tuple[int, str, str]:
    word = words[at]
    if is_punctuation(word):
        return at + 1, _PUNCTUATION.get(word.text, "stop"), ""
    if word.key[-1].isdigit() or (at and words[at - 1].end == word.start and words[at - 1].key.isdigit()):  # "4QD"
        return at + 1, "number", ""
    if is_unspaced(word.text):
        return next((end for end in range(at, len(words)) if not is_unspaced(words[end].text)), len(words)), "rare", ""
    if is_everyday(word.text):
        return at + 1, "other", ""
    guess = _SPELLER.spell(word).key
    is_a_typo = (guess,) in allergens.WORDS and len(guess) - len(word.key) < 2  # Hazel is no hazelnut
    return (at + 1, "allergens", guess) if is_a_typo else (at + 1, "rare", "")
