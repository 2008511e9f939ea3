"""Recommend dishes, from what the owner has recorded and what has been sold."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import cycle, islice
from typing import Annotated, Literal

from orderbot.ordering import allergens, money
from orderbot.ordering.cart import Choice, Line
from orderbot.ordering.dishes import Dish
from orderbot.ordering.items import described
from orderbot.ordering.menu_words import PRAISE
from orderbot.ordering.outcome import Outcome, Price, Said
from orderbot.ordering.pricing import quote
from orderbot.ordering.words import keys
from orderbot.store import sales
from orderbot.tools.browsing import AndMore
from orderbot.tools.descriptions import Fact, From, option_offered, price_of, warning_on
from orderbot.tools.registry import Outcomes, Text, tool
from orderbot.tools.tastes import Taste, head_counts, mains, spread
from orderbot.tools.visit import Visit

Order = Literal["best", "cheapest", "dearest"]

_FEW, _MOST_TIES = 4, 12
_RECENT = timedelta(weeks=4)
_BEST_SELLERS, _LEAST_SOLD = 12, 3  # one stray order makes no best seller


class Advice(Outcome):
    variant: Literal["best", "no_favourites", "nearest", "cheapest", "cheap_meals", "dearest", "shared"]


class NotMarked(Outcome):
    words: Sequence[str]


class NothingToSuggest(Outcome):
    variant: Literal["at_all", "like_that", "for_so_many"]


class OverBudget(Outcome):
    budget: Price


class Suggested(Outcome):
    variant: Literal["one", "several"]
    count: int
    name: str
    price: Outcome
    reasons: Sequence[Outcome]
    warning: Outcome | None

    @property
    def answers(self) -> Sequence[Said]:
        return [self.name]


class SellsWell(Outcome):
    pass


class AskForOption(Outcome):
    option: Said


class ComesTo(Outcome):
    people: int
    total: Outcome


class AllRecordedAs(Outcome):
    needs: Sequence[Said]


class LeftAside(Outcome):
    words: Sequence[str]


@tool("anyone", read_only=True)
def recommend(
    visit: Visit,
    wish: Annotated[Text, described("Words for a kind of dish, a tag or a diet", '"spicy noodles"')] = "",
    people: Annotated[int | None, described("How many will eat", "4")] = None,
    budget: Annotated[float | None, described("The most to spend on them all", "60")] = None,
    order: Annotated[Order, described("Which come first", '"cheapest"')] = "best",
) -> Outcomes:
    """List a few dishes picked by tags, prices and recent sales, without any that hold the customer's allergens."""
    if people and people > visit.rules.max_quantity:
        yield NothingToSuggest("for_so_many")
        return
    taste, limit = Taste.of(visit.menu, wish), money.MOST
    if budget and budget > 0:  # models send 0 for "not given"
        limit = round(min(limit, budget * money.to_minor(1, visit.rules.currency)))
    yield from [NotMarked(taste.unmarked)] if taste.unmarked else ()
    adviser = _Adviser(visit, taste, max(people or 0, 0), limit, order)
    if adviser.dishes:
        yield from adviser.advise()
        yield from [AllRecordedAs(taste.needs.checkable)] if taste.needs.checkable else ()
        yield from [LeftAside(taste.needs.others)] if taste.needs.others else ()
    else:
        yield NothingToSuggest("like_that" if wish else "at_all")


@dataclass
class _Adviser:
    visit: Visit
    taste: Taste
    people: int
    limit: int
    order: Order

    def advise(self) -> Outcomes:
        if self.people:
            return self._for_a_party()
        if dishes := [dish for dish in self.dishes if self._cost(dish) <= self.limit]:
            heading, chosen = self._choose(dishes)
            more = len(chosen[_MOST_TIES:])
            return [heading, *map(self._suggest, chosen[:_MOST_TIES]), *([AndMore(more)] if more else [])]
        return [OverBudget(self.visit.rules.price(self.limit)), self._suggest(min(self.dishes, key=self._cost))]

    @cached_property
    def dishes(self) -> list[Dish]:
        """All that meet the wish equally well, in the order in which to offer them."""
        visit, taste, stock = self.visit, self.taste, self.visit.stock_as_chosen
        on_sale = [dish for dish in visit.menu.dishes.values() if not stock.why_not(dish) and self._is_allowed(dish)]
        dishes = taste.allowed(visit.menu, on_sale)
        if taste.likings:
            best = max((1, 0), *map(taste.fit, dishes)) if dishes else None
            dishes = [dish for dish in dishes if taste.fit(dish) == best]
        elif self.order != "dearest":
            dishes = [dish for dish in dishes if self._is_worth_naming(dish)] or dishes
        if taste.wants_favourites:
            dishes = [dish for dish in dishes if self._is_favourite(dish)] or dishes
        if self.order == "best":
            return self._ranked(dishes)
        return sorted(dishes, key=self._cost, reverse=self.order == "dearest")

    def _ranked(self, dishes: Sequence[Dish]) -> list[Dish]:
        meals, known = mains(self.visit.menu), allergens.majors_by_dish(self.visit.menu)

        def merit(dish: Dish) -> tuple[int, ...]:
            marks = sum(dish.name in liking.marked for liking in self.taste.likings)
            is_checked = bool(self.visit.state.allergies) and dish.name in known
            return is_checked, marks, self._is_favourite(dish), dish.name in meals, self._sold.get(dish.name, 0)

        places = spread(sorted(dishes, key=merit, reverse=True))
        return sorted(dishes, key=lambda d: (merit(d), -places[d.name], meals.get(d.name, 0)), reverse=True)

    def _choose(self, dishes: Sequence[Dish]) -> tuple[Advice, Sequence[Dish]]:
        first, likings = dishes[0], self.taste.likings
        if self.order == "best":
            is_unfounded = (self.taste.wants_favourites or not likings) and not any(
                map(self._is_favourite, self.dishes)
            )
            heading = Advice("no_favourites" if is_unfounded else "best")
            chosen = dishes[:_FEW]
        elif self.order == "cheapest" and not likings:
            heading, chosen = Advice("cheap_meals"), dishes[: _FEW - 1]
        else:
            heading, chosen = Advice(self.order), [dish for dish in dishes if self._cost(dish) == self._cost(first)]
        return self._unless_partly_met(heading), chosen

    def _unless_partly_met(self, heading: Advice) -> Advice:
        return Advice("nearest") if self.taste.fit(self.dishes[0])[0] < len(self.taste.likings) else heading

    def _for_a_party(self) -> Outcomes:
        """A dish that feeds about that many, or else one each."""
        menu, people, heads = self.visit.menu, self.people, head_counts(self.visit.menu)
        shared = [dish for dish in self.dishes if people <= heads.get(dish.name, 0) <= people * 1.5]
        single = [dish for dish in self.dishes if dish.name in mains(menu)]
        single = single or [dish for dish in self.dishes if dish.name not in heads]
        most = _FEW if self.order == "best" else 1
        if fits := [dish for dish in shared if self._cost(dish) <= self.limit]:
            return [self._unless_partly_met(Advice("shared")), *map(self._suggest, fits[:most])]
        if fits := [dish for dish in single if self._cost(dish) * people <= self.limit]:
            counts = Counter(islice(cycle(fits[:most]), people))
            return [self._unless_partly_met(Advice("best")), *self._together(counts)]
        ways = [*((dish, 1) for dish in shared), *((dish, people) for dish in single)]
        if not ways:
            return [NothingToSuggest("for_so_many")]
        dish, count = min(ways, key=lambda way: self._cost(way[0]) * way[1])
        return [OverBudget(self.visit.rules.price(self.limit)), *self._together({dish: count})]

    def _together(self, counts: dict[Dish, int]) -> Outcomes:
        total = self.visit.rules.price(sum(self._cost(dish) * count for dish, count in counts.items()))
        is_from = any(quote(self.visit.menu, dish).is_from or self.taste.options_for(dish) for dish in counts)
        yield from (self._suggest(dish, count) for dish, count in counts.items())
        yield ComesTo(self.people, From(total) if is_from else total)

    def _suggest(self, dish: Dish, count: int = 1) -> Suggested:
        visit = self.visit
        visit.state.discussed.append(dish.name)
        reasons: list[Outcome] = [Fact("serves", dish.serves)] if dish.serves else []
        reasons += [Fact("tags", dish.tags)] if dish.tags else []
        reasons += [SellsWell()] if dish.name in self._sold else []
        options = (visit.menu.options[key] for key in self.taste.options_for(dish))
        reasons += [AskForOption(option_offered(visit.rules, option)) for option in options]
        price, warning = price_of(visit.menu, visit.rules, dish), warning_on(visit, self._as_suggested(dish))
        variant: Literal["one", "several"] = "several" if count > 1 else "one"
        return Suggested(variant, count, dish.name, price, reasons, warning)

    def _as_suggested(self, dish: Dish) -> Line:
        plain = allergens.as_it_comes(self.visit.menu, dish)
        added = (Choice(group=key.group, name=key.name) for key in self.taste.options_for(dish))
        return plain.model_copy(update={"choices": (*plain.choices, *added)})

    def _cost(self, dish: Dish) -> int:
        return quote(self.visit.menu, dish).amount

    def _is_allowed(self, dish: Dish) -> bool:
        menu, allergies = self.visit.menu, self.visit.state.allergies
        return not allergies or not allergens.check(menu, self._as_suggested(dish), allergies).contains

    def _is_worth_naming(self, dish: Dish) -> bool:
        """When no kind of dish is asked for. Water may sell best, and is still no advice."""
        menu = self.visit.menu
        is_praised = self.order == "best" and _is_praised(dish)
        return dish.name in mains(menu) or is_praised or bool(self.people and dish.name in head_counts(menu))

    def _is_favourite(self, dish: Dish) -> bool:
        return dish.name in self._sold or _is_praised(dish)

    @cached_property
    def _sold(self) -> dict[str, int]:
        since = sales.day_of(self.visit.now, self.visit.rules) - _RECENT
        sellers = sales.best_sellers(self.visit.session, since, _BEST_SELLERS)
        return {name: count for name, count in sellers if count >= _LEAST_SOLD}


def _is_praised(dish: Dish) -> bool:
    return any(PRAISE.intersection(keys(tag)) for tag in dish.tags)
