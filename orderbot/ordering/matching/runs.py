"""Find the things that a run of words names, in whole or in part."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

from orderbot.ordering.matching.spelling import Spelling, is_everyday
from orderbot.ordering.words import bare

T = TypeVar("T", bound=Hashable)

_LINKS = frozenset({"and", "n", "the", "a", "of", "with", "in"})
_NUMBERED = re.compile(r"(\d+)[.)]\s")
_ASIDE = re.compile(rf"\([^()]*\)|^{_NUMBERED.pattern}")  # "(2 pieces)", or "14. " before a name
_FEW = 12
_SHORTEST_CLIPPING = 4


@dataclass(frozen=True)
class Hit(Generic[T]):
    end: int
    whole: Set[T]  # things that have these words as a name
    part: Set[T]  # things that have these words in a name
    in_order: bool


class Names(Generic[T]):
    def __init__(self, things: Iterable[tuple[T, Iterable[str]]]) -> None:
        """Each thing comes with its names, the proper one first."""
        self._typed: dict[tuple[str, ...], set[T]] = defaultdict(set)
        self._joined: dict[str, set[T]] = defaultdict(set)
        self._clipped: dict[str, set[T]] = defaultdict(set)  # the starts of one-word names
        self._holders: dict[str, set[T]] = defaultdict(set)
        self._forms: dict[T, list[tuple[str, ...]]] = defaultdict(list)
        for thing, names in things:
            for name in names:
                self._add(thing, name)
                if numbered := _NUMBERED.match(name):
                    self._joined[f"number{numbered[1]}"].add(thing)
        self._sorted = sorted(self._joined)

    def _add(self, thing: T, name: str) -> None:
        words = bare(name)
        self._typed[tuple(word.text for word in words)].add(thing)
        short = bare(_ASIDE.sub(" ", name))
        for form in (words, short, [word for word in short if word.text not in _LINKS]):
            if form is words or not all(word.key.isdigit() for word in form):
                self._joined["".join(word.key for word in form)].add(thing)
        if len(short) == 1:
            for length in range(_SHORTEST_CLIPPING, len(short[0].key) - 2):
                self._clipped[short[0].key[:length]].add(thing)
        self._joined["".join(word.text for word in words)].add(thing)
        keys = tuple(word.key for word in words)
        self._forms[thing].append(keys)
        for key in keys:
            self._holders[key].add(thing)
        for first, second in pairwise(words):  # two words may be typed as one
            if first.text.isalpha() and second.text.isalpha():
                self._holders[first.text + " " + second.key].add(thing)

    @property
    def words(self) -> Iterator[str]:
        return (key.replace(" ", "") for key in self._holders)

    def holding(self, key: str) -> Set[T]:
        if key in self._holders:
            return self._holders[key]
        splits = (self._holders.get(f"{key[:cut]} {key[cut:]}") for cut in range(2, min(len(key) - 1, 20)))
        return next(filter(None, splits), frozenset())

    def hits(self, words: Sequence[Spelling], start: int) -> Iterator[Hit[T]]:
        """Every run that begins at `start` and names something."""
        trails: list[tuple[tuple[str, ...], Set[T] | None, bool]] = [((), None, False)]
        for end in range(start + 1, len(words) + 1):
            word = words[end - 1]
            longer = list(trails) if word.key == "the" and end > start + 1 else []  # people add it to names
            for keys, holders, guessed in trails:
                for key in (word.key, *(() if guessed else word.near)):
                    found = self.holding(key)
                    shared = frozenset() if key in keys else found if holders is None else holders & found
                    if shared or self._begins_a_name("".join((*keys, key))):
                        longer.append(((*keys, key), shared, guessed or key != word.key))
            trails = longer
            if not trails:
                return
            safe = (trail for trail in trails if word.key != "the" and (not trail[2] or len(trail[0]) > 1))
            hits = (self._hit(words[start:end], keys, part or frozenset(), end, guess) for keys, part, guess in safe)
            if best := max(filter(None, hits), key=lambda hit: bool(hit.whole), default=None):
                yield best

    def _begins_a_name(self, joined: str) -> bool:
        at = bisect_left(self._sorted, joined)
        return at < len(self._sorted) and self._sorted[at].startswith(joined)

    def _hit(
        self, words: Sequence[Spelling], keys: tuple[str, ...], part: Set[T], end: int, guessed: bool
    ) -> Hit[T] | None:
        whole = self._typed.get(tuple(word.text for word in words))
        if not whole and (
            not all(word.plain for word in words) or "the" in (word.key for word in words)
        ):  # ordinary words do not join up to spell a name
            whole = self._joined.get("".join(keys))
        if not whole and len(keys) == 1 and len(self._clipped.get(keys[0], ())) == 1 and not is_everyday(keys[0]):
            whole = self._clipped[keys[0]]
        if whole:
            return Hit(end, whole, part, True)
        if not part or keys[0] in _LINKS or keys[-1] in _LINKS or (keys[-1].isdigit() and len(keys) == 1):
            return None
        if len(keys) == 1:
            return Hit(end, frozenset(), part, True)
        if guessed and len(keys) == 2 and self._rests_on_a_slip(words, keys):
            return None
        in_order = any(_in_order(keys, form) for thing in part for form in self._forms[thing])
        loose = guessed or any(key.isdigit() or key in _LINKS for key in keys[:-2] + keys[:1])
        return None if loose and not in_order else Hit(end, frozenset(), part, in_order)

    def _rests_on_a_slip(self, words: Sequence[Spelling], keys: Sequence[str]) -> bool:
        """Whether a real word, taken for a typo, is all that picks one of many names."""
        (slip, guess), (_, sure) = sorted(zip(words, keys, strict=False), key=lambda pair: pair[0].key == pair[1])
        is_kin = slip.key in guess or guess in slip.key
        return is_everyday(slip.text) and not is_kin and len(self.holding(sure)) > 2

    def best(self, hit: Hit[T]) -> list[T]:
        return list(hit.whole) or self.plainest(list(hit.part))

    def plainest(self, part: list[T]) -> list[T]:
        """Of two names that hold the words, one that only adds to the other is not meant."""
        if len(part) > _FEW:
            return part
        words = {thing: set(self._forms[thing][0]) for thing in part}
        return [thing for thing in part if not any(words[other] < words[thing] for other in part)]

    def ends_with(self, thing: T, key: str) -> bool:
        return any(form[-1:] == (key,) for form in self._forms[thing])

    def spanning(self, words: Sequence[Spelling]) -> Hit[T] | None:
        """The hit that accounts for all of the words."""
        return next((hit for hit in self.hits(words, 0) if hit.end == len(words)), None)

    def related(self, words: Iterable[Spelling], most: int) -> list[T]:
        """Things that share any word, those with the rarest shared words first."""
        scores: dict[T, float] = defaultdict(float)
        for key in {word.key for word in words if not word.plain} - _LINKS:
            holders = () if key.isdigit() else self.holding(key)
            for thing in holders:
                scores[thing] += 1 / len(holders)
        return sorted(scores, key=lambda thing: (-scores[thing], self._forms[thing][0]))[:most]


def _in_order(keys: Sequence[str], form: Sequence[str]) -> bool:
    rest = iter(form)
    return all(key in rest for key in keys)
