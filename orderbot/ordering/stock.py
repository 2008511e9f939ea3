"""What can be ordered now: what is in stock, at this hour, and in a way that the restaurant offers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from orderbot.ordering import problems
from orderbot.ordering.cart import SIDES, Line
from orderbot.ordering.dishes import Dish, Part
from orderbot.ordering.fields import Fulfilment
from orderbot.ordering.menu import Menu
from orderbot.ordering.problems import NotAdded
from orderbot.ordering.rules import Rules, Way
from orderbot.ordering.schedule import openings, times_of


@dataclass(frozen=True)
class Stock:
    menu: Menu
    rules: Rules
    now: datetime
    way: Fulfilment | None = None  # None is any that is offered

    def why_not(self, dish: Dish, part: Part | None = None) -> NotAdded | None:
        menu = self.menu
        if not dish.available or not all(menu.options[key].available for key in menu.fixed_options(dish, part)):
            return problems.SoldOut(dish.name)
        for group in menu.groups_of(dish):
            if group.min and not group.can_be_filled_from(sum(option.available for option in group.options)):
                return problems.OutOf(dish.name, group.label)
        offered = [self.way] if self.way else self.rules.fulfilment
        if not (ways := [way for way in offered if way in (dish.fulfilment or offered)]):
            return problems.OnlyFor(dish.name, [Way(way) for way in dish.fulfilment])
        if dish.hours and not any(self._is_due_in_hours(dish, way) for way in ways):
            return problems.NotAtThisTime(dish.name, times_of(dish.hours))
        empty = (part for slot, part in enumerate(dish.parts) if not any(self.choices(dish, slot)))
        return next((problems.OutOf(dish.name, part.name) for part in empty), None)

    def choices(self, deal: Dish, slot: int) -> Iterator[Dish]:
        dishes = (self.menu.dishes[name] for name in self.menu.upcharges(deal, slot))
        return (dish for dish in dishes if not self.why_not(dish, deal.parts[slot]))

    def _is_due_in_hours(self, dish: Dish, way: Fulfilment) -> bool:
        due = self.now + timedelta(minutes=self.rules.minutes_for(way))
        return any(start <= due <= end for start, end in openings(dish.hours, (), self.rules.zone, due))

    def can_make(self, line: Line, part: Part | None = None, *, is_whole: bool = True) -> bool:
        """Whether a line that was made earlier still fits the menu. One that is not whole may lack choices."""
        dish = self.menu.dishes.get(line.dish)
        if dish is None or self.why_not(dish, part) or not self._options_fit(dish, line, part, is_whole):
            return False
        seated, seats = Counter(each.slot for each in line.parts for _ in range(each.quantity)), Counter(dish.seats)
        return (seated == seats if is_whole else seated <= seats) and all(
            each.dish in self.menu.upcharges(dish, each.slot)
            and self.can_make(each, dish.parts[each.slot], is_whole=is_whole)
            for each in line.parts
        )

    def _options_fit(self, dish: Dish, line: Line, part: Part | None, is_whole: bool) -> bool:
        menu, chosen = self.menu, {choice.key for choice in line.choices}
        if not set(menu.fixed_options(dish, part)) <= chosen <= set(menu.options_of(dish)):
            return False
        for group in menu.groups_of(dish):
            taken = [choice for choice in line.taken if choice.group == group.name]
            counts = (sum(choice.count for choice in taken if choice.covers(side)) for side in SIDES)
            if not all(group.min * is_whole <= count <= (group.max or count) for count in counts):
                return False
            if any((each.side and not group.halves) or (each.count > 1 and not group.repeats) for each in taken):
                return False
        return all(menu.options[choice.key].available for choice in line.taken)
