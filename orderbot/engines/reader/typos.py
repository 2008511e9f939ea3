"""Spell each word as the customer meant it. Some slips show only beside their neighbours."""

from collections.abc import Sequence
from typing import Any

from rapidfuzz.distance import OSA

from orderbot.engines.reader.vocabulary import ABBREVIATIONS, CLASSES, PAIRS, PLAIN_WORDS, SOUNDALIKES, role_of
from orderbot.ordering.matching.runs import Names
from orderbot.ordering.matching.spelling import Speller, Spelling, is_everyday
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import Word, keys

_ENGLISH = Speller(word for word in PLAIN_WORDS if len(word) > 3)
_PAIRED = {word for pair in PAIRS for word in pair}


def spell_all(menu: Menu, words: Sequence[Word]) -> list[Spelling]:
    spelled = [_spell(menu, word) for word in words]
    edge = Spelling("", "")
    for at, word in enumerate(spelled):
        last, following = spelled[at - 1] if at else edge, spelled[at + 1 : at + 6] or [edge]
        if (
            word.text in SOUNDALIKES
            and role_of(last.text) in ("want", "verb", "talk", "and")
            and _is_plural(menu, following)
        ):
            spelled[at] = Spelling(SOUNDALIKES[word.text], keys(SOUNDALIKES[word.text])[0], plain=True)
        elif word.text == "x" and not last.key.isdigit() and menu.speller.knows(f"extra{following[0].key}"):
            spelled[at] = Spelling("extra", "extra", plain=True)
        elif word.text in ("no", "not") and following[0].key and menu.speller.knows(f"non{following[0].key}"):
            spelled[at] = Spelling("non", "non")
        elif word.text == "4" and last.text != "x" and role_of(following[0].text) in ("pickup", "delivery"):
            spelled[at] = Spelling("for", "for", plain=True)
        elif number := _misspelt_number(menu, words[at], following[0]):
            spelled[at] = Spelling(number, keys(number)[0], plain=True)
        elif not (word.plain or menu.speller.knows(words[at].key) or word.text in _PAIRED):
            spelled[at] = _in_english(last, word, following[0], menu.speller.knows(word.key)) or word
        if spelled[at] is word and word.near and not _is_in_a_name(menu, last, word, following[0]):
            guesses = (Spelling(word.text, key) for key in word.near)
            spelled[at] = next((each for each in guesses if _fits_the_menu(menu, last, each, following[0])), word)
    return spelled


def _spell(menu: Menu, word: Word) -> Spelling:
    if not menu.speller.knows(word.key) and menu.speller.knows(ABBREVIATIONS.get(word.text, "")):
        return Spelling(ABBREVIATIONS[word.text], ABBREVIATIONS[word.text])
    spelling = menu.speller.spell(word, plain=word.text in PLAIN_WORDS)
    if spelling.plain or spelling.key != word.key or menu.speller.knows(word.key) or word.text in _PAIRED:
        return spelling
    if len(word.text) > 3 and not is_everyday(word.text):  # a typo in ordinary English
        guess = _ENGLISH.spell(word._replace(key=word.text)).key
        if guess != word.text and abs(len(guess) - len(word.text)) < 2:
            return Spelling(guess, guess, plain=True)
    return spelling


def _is_plural(menu: Menu, words: Sequence[Spelling]) -> bool:
    """Whether the words start with a dish in the plural, after any options, and the menu names it in the singular."""
    for at, word in enumerate(words):
        if hit := next((hit for hit in menu.dish_names.hits(words, at) if hit.whole), None):
            last = words[hit.end - 1]
            return last.text != last.key and last.text.endswith("s") and not min(hit.whole).endswith("s")
        if word.plain or word.key.isdigit() or not menu.option_names.holding(word.key):
            break
    return False


def _misspelt_number(menu: Menu, word: Word, following: Spelling) -> str | None:
    if len(word.text) < 4 or menu.speller.knows(word.key) or not menu.speller.knows(following.key):
        return None
    close = [number for number in CLASSES["count"] if OSA.distance(number, word.text) == 1]
    return close[0] if len(close) == 1 and not (is_everyday(word.text) or word.key.isdigit()) else None


def _in_english(last: Spelling, word: Spelling, following: Spelling, may_be_food: bool) -> Spelling | None:
    """A rare word that is one slip away from a phrase of the vocabulary. Against the menu, both neighbours must fit."""
    if len(word.text) < 3 or is_everyday(word.text):
        return None
    close = (each for each in _PAIRED if each[0] == word.text[0] and OSA.distance(each, word.text) == 1)
    fits = [each for each in close if ((last.text, each) in PAIRS) + ((each, following.text) in PAIRS) > may_be_food]
    fits = [each for each in fits if each.startswith(word.text)] or fits
    return Spelling(fits[0], fits[0], plain=True) if len(fits) == 1 else None


def _is_in_a_name(menu: Menu, last: Spelling, word: Spelling, following: Spelling) -> bool:
    """Whether the word is a name as it stands, or shares one with a neighbour."""
    indexes: list[Names[Any]] = [menu.dish_names, menu.option_names, menu.category_names]
    return any(
        ((hit := names.spanning([word])) and hit.whole)
        or any(names.holding(word.key) & names.holding(each.key) for each in (last, following))
        for names in indexes
    )


def _fits_the_menu(menu: Menu, last: Spelling, guess: Spelling, following: Spelling) -> bool:
    """A real word where a name belongs: an option without its "-ed", or a counted dish with a letter wrong."""
    option, dish = menu.option_names.spanning([guess]), menu.dish_names.spanning([guess])
    if option and option.whole and guess.key.endswith("ed") and guess.key.startswith(guess.text):
        is_measured = role_of(last.text) in ("no", "not", "without", "extra", "light", "less", "more", "the")
        return not is_measured and last.text != "of"
    is_counted = role_of(last.text) == "a" or last.key.isdigit() or bool(menu.option_names.holding(last.key))
    ends = role_of(following.text) in ("with", "and") or following.text in ("", "please")
    return bool(dish and dish.whole) and len(guess.key) > 4 and is_counted and ends
