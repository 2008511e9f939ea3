"""Read a dish with its wishes, from left to right. A reading ends when no dish of the menu is left for it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from orderbot.engines.reader.drafts import Draft
from orderbot.engines.reader.food import NEVER, Food, Wish
from orderbot.engines.reader.kinds import numbered
from orderbot.engines.reader.names import Names
from orderbot.engines.reader.naming import PARTLY, choose
from orderbot.engines.reader.options import cost_on_any
from orderbot.engines.reader.spans import Span, Spans
from orderbot.ordering.matching.foods import FOODS, FORMS, SERVINGS
from orderbot.ordering.matching.lookup import Entry, Fit
from orderbot.ordering.words import keys

_KEPT, _HOPELESS, _RIVAL = 5, 1.5, 0.3
_LONGEST_GAP = 9
_UNMARKED = 0.8  # what a dish's number costs with no "number" before it
_VAGUENESS_FORGIVEN, _MERE_ENGLISH = 0.4, 1.2

Longer = list[tuple[int, Draft]]


class Dishes:
    def __init__(
        self, spans: Spans, names: Names, match: Callable[[str, int], list[Span]], spend: Callable[[int], None]
    ):
        self._spans, self._names, self._menu, self._match, self._spend = spans, names, spans.menu, match, spend
        self._readings, self._gaps = cache(self._read), cache(self._gaps_at)

    def find(self, kind: str, at: int) -> list[Span]:
        """A `dish` is one to order. One that is `named` may be vague, as the cart will tell. `wishes` have no name."""
        found: list[Span] = []
        for end, readings in self._readings(at).items():
            costs = sorted(((draft.cost + self._cost(kind, draft, food), food) for draft, food in readings), key=_first)
            found += [Span(end, cost, food) for cost, food in costs[:2] if cost < min(NEVER, costs[0][0] + _RIVAL)]
        return found

    def deals(self, at: int) -> Iterator[Span]:
        for span in self._match("dish", at) if self._menu.deals else ():
            named = span.value.alone
            yield from [span._replace(value=named.dishes[0].name)] if named.is_sure and named.dishes[0].parts else ()

    def _cost(self, kind: str, draft: Draft, food: Food) -> float:
        if kind == "wishes":
            is_alone = not draft.is_named and all(map(self._stands_alone, food.wishes))
            return cost_on_any(self._menu, food.wishes, draft.dishes) if is_alone else NEVER
        cost = food.alone.cost if food.alone else NEVER
        return cost - _VAGUENESS_FORGIVEN if kind == "named" and draft.is_named and PARTLY <= cost < NEVER else cost

    def _stands_alone(self, wish: Wish) -> bool:
        """With no dish beside it, "more cheese" is a wish, and "more checks" is not."""
        said = keys(wish.stuff)
        if not wish.stuff or wish.is_an_ingredient or wish.amount == "none":
            return not wish.describes and FORMS.isdisjoint(said[:-1])
        return FORMS.isdisjoint(said) and any(key in FOODS or key in self._menu.option_words for key in said)

    def _read(self, start: int) -> dict[int, list[tuple[Draft, Food]]]:
        """By where they end."""
        ahead, done = {start: [Draft()]}, {}
        while ahead:
            at = min(ahead)
            drafts = _cheapest([draft for draft in ahead.pop(at) if not draft.is_too_long])
            longer = [each for draft in drafts for each in self._next(draft, at, is_first=at == start)]
            self._spend(2 * len(drafts) + len(longer))
            for end, draft in longer:
                ahead.setdefault(end, []).append(draft)
            ending = {(each.places, each.wishes, each.code): each for each in reversed(drafts) if at > start}
            if whole := [draft for draft in ending.values() if self._may_end(draft, at, longer)]:
                done[at] = [(draft, self._food(draft, start, at)) for draft in whole]
        return done

    def _next(self, draft: Draft, at: int, *, is_first: bool) -> Iterator[tuple[int, Draft]]:
        for here, cost, joint in [(at, 0.0, "")] if is_first else self._gaps(at):
            if here > at and draft.last.describes and not draft.is_named:  # it stands next to the name
                continue
            so_far = draft._replace(cost=draft.cost + cost) if cost else draft
            if not (draft.ends_in_name and joint):  # words between a wish and the name after it cost more still
                yield from self._named(so_far._replace(cost=so_far.cost + 2 * cost * (not draft.is_named)), here, joint)
            wished = [(span, longer) for span in self._match("wish", here) if (longer := so_far.wishing(span, joint))]
            yield from (
                (span.end, longer) for span, longer in wished if not any(_says_more(s, span) for s, _ in wished)
            )
            yield from () if draft.code or joint else self._numbered(so_far, here)
        for link in self._match("within_a_name", at) if draft.ends_in_name else ():
            yield from self._named(draft, link.end, "")

    def _named(self, draft: Draft, at: int, joint: str) -> Iterator[tuple[int, Draft]]:
        for end, places in self._spans.stretches(at):
            if longer := draft.naming(places, self._names.dishes(places), self._spans.terms_in(places), joint):
                yield end, longer

    def _numbered(self, draft: Draft, at: int) -> Iterator[tuple[int, Draft]]:
        """After a name a bare number is more likely how many, and after a section's "combo" more likely which."""
        said = self._spans.terms_in(draft.places)
        for span in self._match("dish_number", at) if not said or not all(term.is_amount for term in said) else ():
            exact = draft.among(frozenset(dish.name for dish in self._menu.dishes_by_code.get(span.value, ())))
            if dishes := exact or (said and draft.among(numbered(self._menu)[span.value])):
                is_a_section = all(term.key in SERVINGS for term in said)
                doubt = span.cost * (1 if not said else 0.5 if is_a_section else 2.5)
                yield span.end, draft._replace(cost=draft.cost + doubt, dishes=dishes, code=span, ends_in_name=False)

    def _gaps_at(self, start: int) -> list[tuple[int, float, str]]:
        """Where the next piece may begin, with the last joint before it: "and", "please" or ", but with the"."""
        gaps = {(start, ""): 0.0}
        for at in range(start, start + _LONGEST_GAP):
            for joint, cost in [(joint, cost) for (end, joint), cost in gaps.items() if end == at]:
                joints = [
                    (span, joint if span.value == "comma" and joint else span.value)
                    for span in self._match("joint", at)
                ]
                for span, last in (*joints, *((span, joint) for span in self._match("padding", at))):
                    gaps[span.end, last] = min(gaps.get((span.end, last), NEVER), cost + span.cost + 0.01)
        return [(end, cost, joint) for (end, joint), cost in gaps.items() if not self._spans.mark(end)]

    def _may_end(self, draft: Draft, at: int, longer: Longer) -> bool:
        """Not within a name, as at the "sweet" of "sweet and sour", and not within a list of mere options."""
        is_unfinished = (draft.last.is_a_size and self._match("of", at)) or (
            draft.last.taken and self._match("apart", at)
        )
        if draft.has_an_empty_half or is_unfinished:
            return False
        if not draft.ends_in_name:
            return not any(self._is_mere_option(at, *each) for each in longer)
        goes_on = any(each.ends_in_name and each.places & draft.places == draft.places for _, each in longer)
        if not goes_on or self._spans.mark(at) or self._match("one", at) or self._match("number", at):
            return True
        return any(fit.has_head or fit.has_aside for fit in self._names.fits(draft.places, draft.dishes))

    def _is_mere_option(self, start: int, end: int, draft: Draft) -> bool:
        if draft.ends_in_name or not draft.last.is_bare or draft.last.is_a_size:
            return False
        around = range(start, min(end + 2, len(self._spans.words)))
        return not any(self._names.dishes_with_word(at) or self._match("ends_a_list", at) for at in around)

    def _food(self, draft: Draft, start: int, end: int) -> Food:
        spans, code, said = self._spans, draft.code, self._spans.terms_in(draft.places)
        fits = self._names.fits(draft.places, draft.dishes) if said else []
        is_plain = bool(said) and all(spans.is_plain(spans.index(term.start)) and not term.is_amount for term in said)
        if is_plain:  # "a can" may be a dish, and "do" is not a part of one
            fits = [fit for fit in fits if fit.is_complete]
        if self._match("question", start):  # "can I"
            fits = []
        if code and not fits:
            fits = [Fit(Entry(name, [])) for name in draft.dishes or ()]
        words = spans.as_said(draft.places) if said else code.value if code else spans.text(start, end)
        is_doubtful = bool(code and not said and code.cost >= _UNMARKED and len(code.value) == 1)
        food = Food(start, end, words, said, fits, draft.wishes, bool(code), is_doubtful, draft.is_qualified)
        self._spend((4 + len(fits)) * (3 + len(draft.wishes)) // 6)
        alone = choose(self._menu, food)
        if is_plain and not any(wish.is_bare for wish in draft.wishes):
            alone = alone._replace(cost=alone.cost + _MERE_ENGLISH)
        return replace(food, alone=alone)


def _says_more(one: Span, other: Span) -> bool:
    """Of the same words, an option is better than mere stuff, and "brown sauce" than a "brown" that is a sauce."""
    if one.end != other.end or not (option := one.value.option):
        return False
    lesser = other.value.option if one.value._replace(option=None) == other.value._replace(option=None) else None
    return bool(other.value.stuff or (lesser and lesser.keys < option.keys and option.meanings[0].cost < _RIVAL))


def _first(pair: tuple[float, object]) -> float:
    return pair[0]


def _cheapest(drafts: Sequence[Draft]) -> list[Draft]:
    ranked = sorted(((draft.outlook, draft) for draft in drafts), key=_first)
    hopeful = {draft[1:]: draft for outlook, draft in reversed(ranked) if outlook < ranked[0][0] + _HOPELESS}
    return sorted(hopeful.values(), key=lambda draft: draft.outlook)[:_KEPT]
