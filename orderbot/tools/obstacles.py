"""The first thing that an order still needs before it can be read back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from orderbot.ordering.addresses import has_street
from orderbot.ordering.bill import Bill
from orderbot.ordering.outcome import Outcome, Price, Said
from orderbot.ordering.rules import Way
from orderbot.ordering.state import Asking
from orderbot.tools.visit import Visit


class Obstacle(NamedTuple):
    question: Outcome
    asking: Asking | None = None


class Button(Outcome):
    """Its words are sent as the customer's message, so they must be ones that are understood."""

    variant: Literal["pickup", "delivery", "dine_in", "yes", "not_yet"]


class WhatWouldYouLike(Outcome):
    pass


class WhichWay(Outcome):
    ways: Sequence[Way]

    @property
    def answers(self) -> Sequence[Said]:
        return [Button(way.variant) for way in self.ways]


class NotThisWay(WhichWay):
    reason: Outcome


class MustTakeOut(Outcome):
    reason: Outcome


class OrPickup(Outcome):
    pass


class OutsideArea(Outcome):
    postcodes: Sequence[str]
    instead: OrPickup | None

    @property
    def answers(self) -> Sequence[Said]:
        return [Button("pickup")] if self.instead else ()


class BelowMinimum(Outcome):
    minimum: Price
    short: Price
    instead: OrPickup | None

    @property
    def answers(self) -> Sequence[Said]:
        return [Button("pickup")] if self.instead else ()


class AskFor(Outcome):
    variant: Literal["street", "address", "table", "name", "phone"]


def first_obstacle(visit: Visit, bill: Bill) -> Obstacle | None:
    state, rules = visit.state, visit.rules
    if state.questions:
        return Obstacle(state.questions[0].asked)
    if (closed := rules.why_closed(visit.now)) or not bill.lines:
        return Obstacle(closed or WhatWouldYouLike())
    if state.details.fulfilment is None:
        return Obstacle(WhichWay(rules.ways), "fulfilment")
    return _not_this_way(visit, bill) or _for_delivery(visit, bill) or _missing_detail(visit)


def _not_this_way(visit: Visit, bill: Bill) -> Obstacle | None:
    """A dish may be for pickup only, or be off the menu by the time that a delivery is due."""
    stock = visit.stock_as_chosen
    dishes = [visit.menu.dishes[each.dish] for line in bill.lines for each in line.walk()]
    if not (reason := next(filter(None, map(stock.why_not, dishes)), None)):
        return None
    ways = [way for way in visit.rules.ways if not any(map(replace(stock, way=way.variant).why_not, dishes))]
    return Obstacle(NotThisWay(ways, reason) if ways else MustTakeOut(reason))


def _for_delivery(visit: Visit, bill: Bill) -> Obstacle | None:
    details, rules = visit.state.details, visit.rules
    if details.fulfilment != "delivery":
        return None
    instead = OrPickup() if "pickup" in rules.fulfilment else None
    if details.address and not rules.delivers_to(details.address):
        return Obstacle(OutsideArea(rules.postcodes, instead), "postcode")
    if (short := rules.delivery_minimum - bill.subtotal) > 0:
        return Obstacle(BelowMinimum(rules.price(rules.delivery_minimum), rules.price(short), instead))
    if not has_street(details.address):
        return Obstacle(AskFor("street" if details.address else "address"), "address")
    return None


def _missing_detail(visit: Visit) -> Obstacle | None:
    details = visit.state.details
    if details.fulfilment == "dine_in" and not details.table:
        return Obstacle(AskFor("table"), "table")
    missing = sorted(detail for detail in visit.rules.contact if not getattr(details, detail))
    return Obstacle(AskFor(missing[0]), missing[0]) if missing else None
