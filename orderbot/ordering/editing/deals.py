"""Find a deal that the cart holds the makings of, and that would cost less."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from orderbot.ordering.cart import Line
from orderbot.ordering.dishes import Dish
from orderbot.ordering.editing.lines import build
from orderbot.ordering.editing.seating import assign
from orderbot.ordering.editing.selection import select
from orderbot.ordering.items import item_of
from orderbot.ordering.menu import Menu
from orderbot.ordering.pricing import surcharge, unit_price
from orderbot.ordering.stock import Stock


class Bargain(NamedTuple):
    deal: Line
    makings: list[Line]  # a line of the cart for each dish that the deal takes from it
    saving: int


def best_bargain(stock: Stock, lines: Sequence[Line], deals: Iterable[Dish]) -> Bargain | None:
    found = filter(None, (_bargain(stock, lines, deal) for deal in deals))
    return max(found, key=lambda bargain: bargain.saving, default=None)


def _bargain(stock: Stock, lines: Sequence[Line], deal: Dish) -> Bargain | None:
    """The dishes stay exactly as they were ordered. Those that gain most from the deal go into it."""
    menu, slots = stock.menu, deal.seats
    gains = [(line, gain) for line in lines if (gain := _gains(menu, deal, line))]
    gains.sort(key=lambda pair: -max(pair[1].values()))
    if {slot for _, gain in gains for slot in gain} != set(slots) or stock.why_not(deal):
        return None
    dishes = [(line, gain) for line, gain in gains for _ in range(min(line.quantity, len(slots)))]
    holders = assign([_seats(slots, gain) for _, gain in dishes])
    if len(holders) < len(slots):
        return None
    makings = [dishes[holders[seat]][0] for seat in range(len(slots))]
    parts = tuple(line.model_copy(update={"quantity": 1}) for line in makings)
    made, problems = build(stock, select(menu, item_of(Line(dish=deal.name, quantity=1, parts=parts))))
    if problems or not isinstance(made, Line):
        return None
    saving = sum(unit_price(menu, line) for line in makings) - unit_price(menu, made)
    return Bargain(made, makings, saving) if saving > 0 else None


def _seats(slots: Sequence[int], gains: dict[int, int]) -> list[int]:
    return sorted((seat for seat, slot in enumerate(slots) if slot in gains), key=lambda seat: -gains[slots[seat]])


def _gains(menu: Menu, deal: Dish, line: Line) -> dict[int, int]:
    """By each part that it can fill, what one of the line would no longer cost by itself."""
    whole = {choice.key for choice in line.taken if not choice.side}
    return {
        slot: unit_price(menu, line) - surcharge(menu, deal, line.model_copy(update={"slot": slot}))
        for slot, part in enumerate(deal.parts)
        if line.dish in menu.upcharges(deal, slot)
        and whole.issuperset(menu.fixed_options(menu.dishes[line.dish], part))
    }
