"""Read the words that are left beside a dish's name as that dish's options."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from orderbot.ordering.dishes import OptionId
from orderbot.ordering.matching.english import ENGLISH, key_set
from orderbot.ordering.matching.foods import CARRIERS
from orderbot.ordering.matching.lookup import Fit, Sense
from orderbot.ordering.matching.terms import Term
from orderbot.ordering.menu import Menu

NEGATIONS = key_set(ENGLISH["options"]["negations"])
LEADS = NEGATIONS | key_set(ENGLISH["options"]["degrees"])
_ADDITIONS = key_set(ENGLISH["options"]["additions"])
MOST_STRAYS = 2
_MOST_WISHES = 12
_LONGEST = 6  # terms in an option's name


class Wish(NamedTuple):
    text: str  # "no onion"
    lead: str  # "no"
    options: list[OptionId]
    is_whole: bool  # not "olives" for Black Olives
    is_clear: bool  # not "green" for Green Peppers


class Rest(NamedTuple):
    wishes: Sequence[Wish] = ()
    strays: Sequence[Term] = ()  # neither name nor option


class WishReader:
    """For one text. Many dishes share their option groups, so nothing is worked out twice."""

    def __init__(self, menu: Menu, text: str, words: Sequence[Term], meant: Sequence[Sense]) -> None:
        self._menu, self._text, self._words, self._meant = menu, text, words, meant
        self.read = cache(self._read)
        self._places = cache(self._places_in)
        self._wish = cache(self._read_wish)

    def _places_in(self, group: str) -> int:
        """Of the words that some option of the group has."""
        holders = self._menu.option_lookups[group].holders
        return reduce(or_, (sense.places for sense in self._meant if sense.key in holders), 0)

    def _read(self, groups: tuple[str, ...], used: int) -> Rest | None:
        """None if too many words stray, or one that asks for a change ("no", "with") leads to no option."""
        wishes: list[Wish] = []
        strays: list[Term] = []
        at, refusal = 0, None
        while at < len(self._words):
            word, end = self._words[at], at + 1
            if used >> at & 1:
                refusal = None
            elif len(wishes) == _MOST_WISHES:
                return None
            elif found := self._longest(groups, used, at):
                wish, end = found
                wishes.append(wish if _ADDITIONS & {*word.links} else _carry_on(refusal, wish))
                refusal = wishes[-1] if wishes[-1].lead in NEGATIONS else None
            elif not (refusal and word.key == "or"):
                strays.append(word)
                if refusal or word.key in LEADS or "with" in word.links or len(strays) > MOST_STRAYS:
                    return None
            at = end
        return Rest(wishes, strays)

    def _longest(self, groups: tuple[str, ...], used: int, start: int) -> tuple[Wish, int] | None:
        """The wish that begins here, and where it ends."""
        words, stop = self._words, start + 1
        while stop < min(len(words), start + _LONGEST) and not used >> stop & 1 and "," not in words[stop].links:
            stop += 1
        lead = words[start].key if words[start].key in LEADS else ""
        for end in range(stop, start, -1):
            if wish := self._wish(self._holding(groups, start, end), start, end):  # "Extra Large" is a name by itself
                return wish._replace(lead=lead), end
            if lead and end > start + 1 and (wish := self._wish(self._holding(groups, start + 1, end), start + 1, end)):
                return _led(lead, wish), end
        return None

    def _holding(self, groups: Iterable[str], start: int, end: int) -> tuple[str, ...]:
        run = (1 << end) - (1 << start)
        return tuple(group for group in groups if self._places(group) & run == run)

    def _read_wish(self, groups: tuple[str, ...], start: int, end: int) -> Wish | None:
        found = self._menu.fit_options(groups, self._words[start:end]) if groups else {}
        first, last = self._words[start], self._words[end - 1]
        enough = [fit for fit in found.values() if self._says_enough(fit)]
        if not found or (first is last and (first.is_amount or first.key in LEADS) and not enough):
            return None  # "2 latte" has no "2 Shots"
        is_whole = any(fit.is_complete for fit in found.values())
        is_clear = any(not fit.is_guess and (fit.has_head or fit in enough) for fit in found.values())
        return Wish(self._text[first.start : last.end], "", [*found], is_whole, is_clear)

    def _says_enough(self, fit: Fit) -> bool:
        """ "oat" does for Oat Milk, `10"` for `Small (10")`, and "12" for "12 Wings" if the text has "wings" anyway."""
        understood = CARRIERS | {word.key for word in (*self._words, *fit.entry.context)}
        return fit.has_aside or all(word.key in understood for word in fit.omitted)


def _led(lead: str, wish: Wish) -> Wish:
    return wish._replace(text=f"{lead} {wish.text}", lead=lead)


def _carry_on(refusal: Wish | None, wish: Wish) -> Wish:
    """ "no onion or olives" is no olives too, but "no onion, large" is large."""
    is_alike = (
        refusal and not wish.lead and {key.group for key in refusal.options} & {key.group for key in wish.options}
    )
    return _led(refusal.lead, wish) if refusal and is_alike else wish
