"""Give each dish of a deal a seat. A part with a count of two has two seats."""

from collections.abc import Hashable, Sequence

from orderbot.ordering import problems
from orderbot.ordering.cart import Line
from orderbot.ordering.dishes import Dish
from orderbot.ordering.editing.options import DishDraft
from orderbot.ordering.editing.selection import Selection, Wish
from orderbot.ordering.items import PartItem
from orderbot.ordering.outcome import Problem
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.stock import Stock


def assign(preferences: Sequence[Sequence[int]]) -> dict[int, int]:
    """By seat, who has it. Each in turn takes the best that is free, or one whose holder can move to another."""
    holders: dict[int, int] = {}

    def seat(who: int, tried: set[int]) -> bool:
        for wanted in sorted(preferences[who], key=holders.__contains__):
            if wanted not in tried:
                tried.add(wanted)
                if wanted not in holders or seat(holders[wanted], tried):
                    holders[wanted] = who
                    return True
        return False

    for who in range(len(preferences)):
        seat(who, set())
    return holders


class Seating:
    """A dish that is no deal has no seats."""

    def __init__(self, stock: Stock, deal: Dish, base: Line | None) -> None:
        self._stock, self._menu, self._deal, self._slots = stock, stock.menu, deal, deal.seats
        self.drafts: list[DishDraft | None] = [None] * len(self._slots)
        self.problems: list[Problem] = []
        self.unclear: list[Selection] = []
        for part in base.parts if base else ():
            for seat in [seat for seat in self.open if self._slots[seat] == part.slot][: part.quantity]:
                self._seat(seat, self._menu.dishes[part.dish], part)

    @property
    def open(self) -> list[int]:
        return [seat for seat, draft in enumerate(self.drafts) if draft is None]

    @property
    def seated(self) -> dict[int, DishDraft]:
        return {seat: draft for seat, draft in enumerate(self.drafts) if draft}

    def fill(self, parts: Sequence[Selection]) -> None:
        self.unclear = [part for part in parts if part.dishes and not part.is_sure]
        self.problems += [problems.NotAPart(part.item.name, self._deal.name) for part in parts if not part.dishes]
        named = [part for part in parts if part.is_sure for _ in range(int(part.item.quantity))][: 2 * len(self._slots)]
        named.sort(key=lambda part: -max((self._likeness(part, draft) for draft in self.drafts), default=0))
        preferences = [self._seats_for(part) for part in named]
        holders = assign(preferences)
        for seat, who in holders.items():
            self._require_clear_swap(seat, named[who], [other for other in preferences[who] if other not in holders])
        for seat, who in holders.items():
            dish, draft = named[who].dishes[0], self.drafts[seat]
            draft = draft if draft and draft.dish is dish else self._seat(seat, dish)
            for wish in named[who].wishes:
                draft.grant(wish)
        self.problems += [self._why_no_seat(part) for who, part in enumerate(named) if who not in holders.values()]
        if not self.unclear:
            self._fill_the_rest(with_defaults=not self.problems)  # one who asked for something else is asked again
        in_order = sorted(zip(self._slots, self.drafts, strict=True), key=lambda pair: (pair[0], pair[1] is None))
        self.drafts = [draft for _, draft in in_order]

    def grant(self, wish: Wish) -> bool:
        """Give a wish about the whole deal to the dish that it is for. False if none has such an option."""
        takers = [draft for draft in self.seated.values() if wish.on(draft.dish)]
        if wish.amount != "none":
            takers = [draft for draft in takers if draft.needs(wish)][:1] or takers
            if len(dishes := list(dict.fromkeys(draft.dish.name for draft in takers))) > 1:
                self.problems.append(problems.WhichPartIsItFor(wish.words, dishes))
                return True
        for draft in takers:
            draft.grant(wish)
        return bool(takers)

    def lines(self) -> list[Line]:
        """One for each seat that is taken."""
        return [draft.line().model_copy(update={"slot": self._slots[seat]}) for seat, draft in self.seated.items()]

    def _seat(self, seat: int, dish: Dish, base: Line | None = None) -> DishDraft:
        self.drafts[seat] = draft = DishDraft(self._menu, dish, base, self._deal.parts[self._slots[seat]])
        return draft

    def _seats_for(self, part: Selection) -> list[int]:
        dish, parts = part.dishes[0], self._deal.parts
        slots = (slot for slot in range(len(parts)) if dish.name in self._menu.upcharges(self._deal, slot))
        fitting = {slot for slot in slots if not self._stock.why_not(dish, parts[slot])}
        seats = (seat for seat, slot in enumerate(self._slots) if slot in fitting)
        return sorted(seats, key=lambda seat: self._drawbacks(part, seat))

    def _drawbacks(self, part: Selection, seat: int) -> tuple[int, ...]:
        """The worst first."""
        dish, slot, holder = part.dishes[0], self._slots[seat], self.drafts[seat]
        upcharges = self._menu.upcharges(self._deal, slot)
        as_fixed = DishDraft(self._menu, dish, None, self._deal.parts[slot])
        return (
            seat != (part.item.seat if isinstance(part.item, PartItem) else None),
            sum(map(as_fixed.forbids, part.wishes)),  # a small pizza, where the deal's is large
            1 if holder is None else 0 if holder.dish is dish else 2,  # it repeats a dish, joins, or ousts one
            -self._likeness(part, holder),
            upcharges[dish.name],
            len(upcharges) > 1,
            self._deal.parts[slot].default is not None,  # that seat would be filled anyway
            len(upcharges),
        )

    @staticmethod
    def _likeness(part: Selection, holder: DishDraft | None) -> int:
        return sum(map(holder.holds, part.wishes)) if holder and holder.dish is part.dishes[0] else 0

    def _require_clear_swap(self, seat: int, part: Selection, others: Sequence[int]) -> None:
        """With a lasagna and a penne in the deal, "the linguine" does not say which is to go."""
        holder, dish = self.drafts[seat], part.dishes[0]
        if holder and holder.dish is not dish and not (isinstance(part.item, PartItem) and part.item.seat == seat):
            rivals = dict.fromkeys(draft.dish.name for at in (seat, *others) if (draft := self.drafts[at]))
            if len(rivals) > 1:
                raise Refusal(problems.WhichPartToSwap(dish.name, list(rivals)))

    def _why_no_seat(self, part: Selection) -> Problem:
        dish, deal = part.dishes[0], self._deal
        fitting = (each for slot, each in enumerate(deal.parts) if dish.name in self._menu.upcharges(deal, slot))
        return self._stock.why_not(dish, next(fitting)) or problems.NoRoomInDeal(dish.name, deal.name)

    def _fill_the_rest(self, *, with_defaults: bool) -> None:
        for seat in self.open:
            slot = self._slots[seat]
            default, choices = self._menu.default_for(self._deal, slot), self._stock.choices(self._deal, slot)
            first, has_others = next(choices), any(choices)
            if default and (obstacle := self._stock.why_not(default, self._deal.parts[slot])):
                self.problems.append(obstacle)
                default = None
            if dish := (default if with_defaults else None) if has_others else first:
                self._seat(seat, dish)
            if self.problems and not has_others and len(self._menu.upcharges(self._deal, slot)) > 1:
                self.problems.append(problems.OnlyOneLeft(first.name))


def gathered(parts: Sequence[Line]) -> tuple[Line, ...]:
    """Like dishes of one part become one line."""
    lines: dict[Hashable, Line] = {}
    for part in parts:
        line = lines.setdefault((part.slot, part.recipe), part.model_copy(update={"quantity": 0}))
        line.quantity += part.quantity
    return tuple(lines.values())
