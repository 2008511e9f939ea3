"""The end of a reply: the cart, and then the one thing that is missing or the read-back."""

import hashlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

from pydantic_core import to_json

from orderbot.ordering.bill import Bill
from orderbot.ordering.cart import Details
from orderbot.ordering.editing.deals import Bargain, best_bargain
from orderbot.ordering.fields import Fulfilment
from orderbot.ordering.outcome import Outcome, Price, Said
from orderbot.ordering.problems import NotAdded
from orderbot.ordering.rules import Rules
from orderbot.ordering.state import Asking, ReadBack
from orderbot.tools.obstacles import Button, first_obstacle
from orderbot.tools.visit import Visit
from orderbot.tools.warnings import add_warnings


class SoFar(Outcome):
    bill: Bill


class ReadOut(Outcome):
    bill: Bill
    details: Sequence[Outcome]


class Handover(Outcome):
    variant: Fulfilment
    place: str


class Due(Outcome):
    handover: Handover
    minutes: int


class Contact(Outcome):
    details: Sequence[str]


class OrderNote(Outcome):
    note: str


class KitchenWillKnow(Outcome):
    allergies: Sequence[str]


class StillLeftOut(Outcome):
    names: Sequence[str]


class CheaperAsDeal(Outcome):
    deal: str
    dishes: Sequence[str]
    saving: Price


class AnotherOrder(Outcome):
    """A customer who means to change an order must not place another unawares."""

    numbers: Sequence[int | None]


class ShallIPlace(Outcome):
    @property
    def answers(self) -> Sequence[Said]:
        return Button("yes"), Button("not_yet")


class StillWaiting(ShallIPlace):
    total: Price


class Review(NamedTuple):
    summary: Outcome | None
    warnings: list[Outcome]
    question: Outcome
    asking: Asking | None = None
    read_back: str | None = None  # names exactly this order and its warnings, if it could be placed now


def review(visit: Visit, just_told: Collection[str] = ()) -> Review:
    state, bill = visit.state, visit.bill
    warnings: list[Outcome] = [*add_warnings(visit.menu, bill, state.allergies)]
    if obstacle := first_obstacle(visit, bill):
        return Review(SoFar(bill) if bill.lines else None, warnings, *obstacle)
    details = details_for_order(visit)
    rows: list[Outcome] = [due(visit.rules, details)]
    rows += [Contact([details.name, details.phone])] if details.name or details.phone else []
    rows += [OrderNote(details.note)] if details.note else []
    rows += [KitchenWillKnow(state.allergies)] if state.allergies else []
    priced = bill.model_dump(exclude={"lines": {"__all__": {"id"}}})  # a line that is set again gets a new id
    signed = hashlib.sha256(to_json([visit.conversation, state.orders_placed, priced, rows])).hexdigest()[:24]
    return Review(ReadOut(bill, rows), [*_left_out(visit, just_told), *warnings], ShallIPlace(), None, signed)


def _left_out(visit: Visit, just_told: Collection[str]) -> list[Outcome]:
    since_added = {each.dish for line in visit.state.cart.lines for each in line.walk()}
    names = [name for name in visit.state.left_out if name not in since_added and name not in just_told]
    return [StillLeftOut(names)] if names else []


def conclude(visit: Visit, outcomes: Sequence[Said], in_doubt: bool) -> tuple[Outcome | None, list[Said]]:
    """The summary, and what must stand last to be seen on a phone. It remembers what it asked."""
    just_told = [outcome.name for outcome in outcomes if isinstance(outcome, NotAdded)]
    summary, warnings, question, visit.state.asking, read_back = review(visit, just_told)
    visit.state.read_back = ReadBack(id=read_back, at=visit.now, needs_firm_yes=in_doubt) if read_back else None
    standing = [AnotherOrder([order.number for order in visit.open_orders])] if read_back and visit.open_orders else []
    return summary, [*_point_out_bargain(visit), *warnings, *standing, question]


def show_only(visit: Visit) -> tuple[Outcome | None, list[Said]]:
    """The cart and its warnings, for a reply that has a question of its own."""
    bill = visit.bill
    return SoFar(bill) if bill.lines else None, [*add_warnings(visit.menu, bill, visit.state.allergies)]


def bargain_in_cart(visit: Visit) -> Bargain | None:
    return best_bargain(visit.stock_as_chosen, visit.state.cart.lines, visit.menu.deals)


def _point_out_bargain(visit: Visit) -> list[Outcome]:
    bargain = None if visit.state.questions else bargain_in_cart(visit)
    if bargain is None or bargain.deal.dish in visit.state.deals_offered:
        return []
    visit.state.deals_offered.append(bargain.deal.dish)
    dishes = list(dict.fromkeys(line.dish for line in bargain.makings))
    return [CheaperAsDeal(bargain.deal.dish, dishes, visit.rules.price(bargain.saving))]


def ask_again(visit: Visit) -> list[Said]:
    """A question in between leaves a read-back standing, if it is still true."""
    if (last := visit.last_read_back) is None or (current := review(visit)).read_back != last.id:
        return []
    visit.state.read_back = last.model_copy(update={"needs_firm_yes": True})
    return [*current.warnings, StillWaiting(visit.rules.price(visit.bill.total))]


def details_for_order(visit: Visit) -> Details:
    """Without an address or table left over from another way of ordering."""
    details = visit.state.details
    address = details.address if details.fulfilment == "delivery" else ""
    return details.model_copy(
        update={"address": address, "table": details.table if details.fulfilment == "dine_in" else ""}
    )


def handover(details: Details) -> Handover:
    return Handover(details.fulfilment or "pickup", details.address or details.table)


def due(rules: Rules, details: Details) -> Due:
    return Due(handover(details), rules.minutes_for(details.fulfilment))
