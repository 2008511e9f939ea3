"""Find the menu's dishes and options among the terms of a message. Sets of terms are the bits of a number."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from orderbot.engines.reader.food import NEVER, Food, Meaning, Mention
from orderbot.engines.reader.naming import option_cost
from orderbot.engines.reader.options import dishes_by_group, is_size
from orderbot.engines.reader.spans import Span, Spans
from orderbot.ordering.matching.foods import SIZES
from orderbot.ordering.matching.lookup import Entry, Fit, Lookup
from orderbot.ordering.matching.option_words import LEADS
from orderbot.ordering.matching.terms import terms
from orderbot.ordering.menu import Menu, per_menu

_LONGEST_OPTION, _LONGEST_STRANGE = 5, 7
_MOST_UNSAID = 2  # words of an option's name
_STRANGE, _STRANGE_WORD, _KNOWN_WORD = 1.2, 0.3, 1.4


class Names:
    def __init__(self, spans: Spans, match: Callable[[str, int], list[Span]], spend: Callable[[int], None]) -> None:
        self._spans, self._menu, self._match, self._spend = spans, spans.menu, match, spend
        self.dishes, self.fits, self.dishes_with_word = cache(self._dishes), cache(self._fits), cache(self._with_word)

    def _dishes(self, places: int) -> frozenset[str]:
        """Those that have all of these terms."""
        holding: dict[int, set[str]] = {}
        for sense in self._spans.senses_in(places):
            holding.setdefault(sense.places, set()).update(_dishes_holding(self._menu, sense.key))
        whole = holding.pop(places, set())
        return frozenset(whole.union(set.intersection(*holding.values()) if sum(holding) == places else ()))

    def _with_word(self, at: int) -> frozenset[str]:
        stretches = self._spans.stretches(at) if self._spans.is_food(at) else ()
        return frozenset().union(*(self.dishes(places) for _, places in stretches))

    def _fits(self, places: int, dishes: frozenset[str]) -> list[Fit]:
        self._spend(len(dishes) * (2 + places.bit_count()) // 12)
        return self._menu.dish_lookup.covering(self._spans.senses_in(places), places, dishes)

    def options(self, start: int) -> Iterator[Span]:
        spans, lookup = self._spans, _all_options(self._menu)[0]
        paths = [*spans.stretches(start)]
        for end, places in paths:  # which grows
            fits = lookup.covering(spans.senses_in(places), places)
            self._spend(1 + len(fits) // 3)
            after = [end, *(link.end for link in self._match("within_a_name", end))] if fits else []
            if places.bit_count() < _LONGEST_OPTION:
                paths += [(stop, places | more) for at in after for stop, more in spans.stretches(at)]
            yield from self._mention(fits, places, start, end)
            for shared in self._match("shared_head", end) if fits else ():  # the "red" of "red and green peppers"
                for both in [places | head for _, head in spans.stretches(shared.end)[:1]]:
                    yield from self._mention(lookup.covering(spans.senses_in(both), both), both, start, end, 0.05)

    def _mention(self, fits: Sequence[Fit], places: int, start: int, end: int, cost: float = 0) -> Iterator[Span]:
        menu, said = self._menu, self._spans.terms_in(places)
        is_an_adjective = bool(fits and not said[1:] and self._match("describing", start))
        meanings = []
        for fit in fits:
            if len(fit.entry.words) <= len(said) + _MOST_UNSAID and (price := option_cost(fit, said)) < NEVER:
                among = _all_options(menu)[1][fit.entry]
                if is_an_adjective and not fit.has_head:  # "green" hardly names one, though "white" may be the bread
                    price += 0.1 if all(menu.groups[name].min for name in among) else 0.9
                meanings.append(Meaning(price, fit.entry.thing, among))
        if meanings := sorted(meanings):
            groups = {group for meaning in meanings for group in meaning.groups}
            dishes = frozenset().union(*(dishes_by_group(menu).get(group, ()) for group in groups))
            is_exclusive = all(menu.groups[name].max == 1 for name in meanings[0].groups)
            keys = frozenset(term.key for term in said)
            is_a_size = bool(keys & SIZES) or all(map(is_size, meanings[0].groups))
            yield Span(
                end, cost, Mention(self._spans.text(start, end), meanings, keys, dishes, is_exclusive, is_a_size)
            )

    def strange(self, start: int) -> Iterator[Span]:
        """Words that would be a dish, if the menu had it. Those that it has are dear to pass over."""
        spans, ends = self._spans, {start: _STRANGE}
        for at in range(start, min(start + _LONGEST_STRANGE, len(spans.words))):
            if at in ends and not spans.is_plain(at):
                ends[at + 1] = cost = ends[at] + _STRANGE_WORD + _KNOWN_WORD * spans.is_food(at)
                ends |= {link.end: cost + link.cost for link in self._match("within_a_strange_name", at + 1)}
                is_near = any(map(self.dishes_with_word, range(start, at + 1)))
                yield Span(at + 1, cost, Food(start, at + 1, spans.text(start, at + 1), is_near=is_near))


@per_menu
def _dishes_holding(menu: Menu, key: str) -> frozenset[str]:
    return frozenset(entry.thing for entry, _ in menu.dish_lookup.holders.get(key, ()))


@per_menu
def _all_options(menu: Menu) -> tuple[Lookup, dict[Entry, frozenset[str]]]:
    """Each name once, with the groups that have it. "Ranch dressing" says its group's name too."""
    groups: dict[tuple[str, str, str], set[str]] = {}
    for key, option in menu.options.items():
        for name in (option.name, *option.aliases):
            groups.setdefault((option.name, name, menu.groups[key.group].label), set()).add(key.group)
    entries = {
        Entry.of(thing, name, [term for term in terms(label)[-1:] if term.key not in LEADS]): frozenset(each)
        for (thing, name, label), each in groups.items()
    }
    return Lookup(entries), entries
