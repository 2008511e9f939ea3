"""Tell which words of a menu a word may be another spelling of, whichever of the two is misspelt."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from orderbot.ordering.matching.english import ENGLISH, key_set
from orderbot.ordering.matching.foods import FOODS
from orderbot.ordering.matching.spelling import english, is_everyday, is_very_common, other_tenses
from orderbot.ordering.matching.synonyms import OTHER_MEANINGS, SYNONYMS
from orderbot.ordering.words import keys

_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in {
        "ee|y": "i",  # paneer, panir
        "oo|ou|w": "u",  # tandoori, tanduri
        "sch|z": "s",  # szechuan, schezwan
        "c(?![hei])|q": "k",  # korma, qorma
        "(?<=[^cs])h": "",  # dhal, dal
        r"(.)\1+": r"\1",  # tikka, tika
    }.items()
]
_VOWELS = re.compile("[aeiou]")
_OPPOSITES = ENGLISH["shorthand"]["opposites"].split()
_CHAT = key_set(ENGLISH["shorthand"]["chat"])


class Likeness(IntEnum):
    EXACT = 0
    SAME = 1  # "tika" for "tikka"
    CLOSE = 2  # safe only beside its neighbour in the name: "pao" for the "Po" of "Kung Po"
    GUESS = 3  # worth a question


@lru_cache(maxsize=20_000)
def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = letters.sub(sound, word)
    return word


class Vocabulary:
    def __init__(
        self, words: Iterable[str], pairs: Iterable[str], in_one_name: Callable[[list[str]], bool] = lambda _: False
    ) -> None:
        """`pairs` are the keys that stand for several words: "wonton" for "Won Ton"."""
        self._words = set(words)
        self._keys = self._words.union(pairs)
        self._in_one_name = in_one_name
        self._ambiguous = {phrase[-1] for phrase in OTHER_MEANINGS if in_one_name(phrase)}
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted(filter(str.isalpha, self._keys)):
            self._by_sound[_sound(word)].append(word)
        for sound in self._by_sound:
            self._by_initial[sound[0].replace("c", "k")].append(sound)
        self.spellings = lru_cache(maxsize=4096)(self._spellings)
        self.synonyms = lru_cache(maxsize=4096)(self._synonyms)

    def _synonyms(self, phrase: str, then: tuple[str, ...]) -> dict[str, Likeness]:
        """`then` has the forms of the next word."""
        found: dict[str, Likeness] = {}
        words = phrase.split()
        for other, is_same, before in SYNONYMS.get(phrase, ()):
            neighbour = [form for form in then if form in before][:1]
            if other not in self._keys or (before and not neighbour):
                continue
            if (self._is_own([*words, *neighbour]) and not is_same) or other in self._ambiguous:
                likeness = Likeness.GUESS
            elif other in words:  # or else the "cola" of "coca cola" would match first, and leave "coca" over
                likeness = Likeness.EXACT
            else:
                likeness = Likeness.SAME if is_same else Likeness.CLOSE
            found[other] = min(likeness, found.get(other, likeness))
        return found

    def _is_own(self, words: list[str]) -> bool:
        """A menu with both Fries and Chips means two things. But its White Wine says nothing of "white rice"."""
        return "".join(words) in self._words or (len(words) > 1 and self._in_one_name(words))

    def initials(self, letters: str) -> dict[str, Likeness]:
        """The key of the names that these are the initials of: "efr", or "s&s"."""
        key = ".".join(letters)
        if key not in self._keys or letters in SYNONYMS:
            return {}
        if "&" in letters:
            return {} if self._is_own(letters.split("&")) else {key: Likeness.SAME}
        return {} if self._is_a_word(letters) else {key: Likeness.SAME}

    def _is_a_word(self, text: str) -> bool:
        return is_everyday(text) or any(key in self._words or key in FOODS or key in _CHAT for key in keys(text))

    def homophones(self, key: str) -> dict[str, Likeness]:
        found = self._by_sound.get(_sound(key), ())
        likeness = Likeness.SAME if len(key) > 3 else Likeness.GUESS if key in FOODS else Likeness.CLOSE
        return dict.fromkeys(found, likeness) | {key: Likeness.EXACT}

    def _spellings(self, text: str, key: str) -> dict[str, Likeness]:
        if not key.isalpha() or len(key) < 2:
            return {key: Likeness.EXACT}
        tenses = dict.fromkeys(self._words.intersection(other_tenses(text)), Likeness.SAME)
        same = self.homophones(key)
        slips = self._slips(text, key)
        if len(same) > 1 or self._words & {text, key}:  # a menu with both "Masala" and "Marsala" means two things
            slips = dict.fromkeys(slips, Likeness.GUESS)
        if Likeness.SAME in self.synonyms(key, ()).values():  # "mayo" is Mayonnaise, and so no slip for "Mains"
            slips = {word: like for word, like in slips.items() if like < Likeness.GUESS}
        return slips | dict.fromkeys(self._longer(text, key), Likeness.CLOSE) | tenses | same

    def _longer(self, text: str, key: str) -> list[str]:
        """What the word may be cut short from: "parm"."""
        if len(key) < 3 or is_very_common(text) or key in FOODS:
            return []
        if len(key) == 3 and self._is_a_word(text):
            return []
        longer = (word for word in self._words if len(word) > len(key) + 1 and word.startswith(key))
        return [word for word in longer if word.removeprefix(key) not in _OPPOSITES]

    def _slips(self, text: str, key: str) -> dict[str, Likeness]:
        sound = _sound(key)
        sounds = self._by_initial.get(sound[0].replace("c", "k"), [])  # "ceasar" is near "caesar"
        near = process.extract(sound, sounds, scorer=OSA.distance, score_cutoff=3, limit=None)
        words = [(word, edits) for other, edits, _ in near for word in self._by_sound[other]]
        edits = {word: min(edits, OSA.distance(key, word), OSA.distance(text, word)) for word, edits in words}
        found = {word: like for word in edits if (like := _judge(text, key, word, edits[word]))}
        fewest = min((edits[word] for word in found), default=0)
        return {word: like if edits[word] == fewest else Likeness.GUESS for word, like in found.items()}


def _judge(text: str, key: str, word: str, edits: int) -> Likeness | None:
    """The more ordinary both words are, the less likely it is that one is a slip for the other."""
    length = max(len(key), len(word))
    is_food = not FOODS.isdisjoint(keys(text))
    is_real, is_ordinary = bool(english()[text]), is_everyday(text) or is_food
    differs_in_vowels = _VOWELS.sub("", _sound(key)) == _VOWELS.sub("", _sound(word))
    if length > 4 and sorted(key) == sorted(word) and is_real:  # "pepper stake"
        return Likeness.CLOSE
    if is_ordinary and (is_everyday(word) or word in FOODS):  # "beef" and "beer"
        return Likeness.GUESS if edits == 1 and length > 4 and not is_food else None
    if differs_in_vowels and edits == 2 and min(len(key), len(word)) > 5 and not english()[word]:
        return Likeness.SAME  # each kitchen spells a foreign word its own way: "hummus" and "Hommos"
    if edits > (2 if length > 7 else 1):  # "kabob" and "kebab"
        return Likeness.GUESS if edits == 2 and (length > 6 or (differs_in_vowels and length > 4)) else None
    if length > 4:
        is_unmistakable = not is_real or (length > 6 and edits == 1)  # "lasagne"
        return Likeness.SAME if is_unmistakable else Likeness.CLOSE if edits == 1 else Likeness.GUESS
    if length == 4 and not is_real and is_everyday(word):
        return Likeness.SAME
    # Short foreign words differ by a letter: "toro" is not "taro", though "pao" is "po" and "siu" is "sui".
    if (differs_in_vowels and len(key) != len(word)) or sorted(key) == sorted(word):
        return Likeness.CLOSE
    return Likeness.GUESS if length == 4 or differs_in_vowels else None
