"""Warn of each line of a bill that conflicts with an allergy."""

from collections.abc import Sequence

from orderbot.ordering import allergens
from orderbot.ordering.bill import Bill, BilledLine
from orderbot.ordering.menu import Menu
from orderbot.ordering.outcome import Outcome, Said, Sentences
from orderbot.tools.visit import Visit
from orderbot.wording import ENGLISH, current_language, say, speaking


class MenuHasChanged(Outcome):
    allergies: tuple[str, ...]


class WarnedOf(Outcome):
    dishes: Sequence[str]
    warning: Said


def _warnings(menu: Menu, line: BilledLine, allergies: Sequence[str]) -> list[Said]:
    if all(each.dish in menu.dishes and all(c.key in menu.options for c in each.choices) for each in line.walk()):
        return [*allergens.warnings(menu, line, allergies)]
    return [*filter(None, [line.warning]), MenuHasChanged(tuple(allergies))]


def add_warnings(menu: Menu, bill: Bill, allergies: Sequence[str]) -> list[WarnedOf]:
    """Mark the lines for the ticket. Each warning is returned once, with its dishes, and the certain ones last."""
    dishes: dict[Said, dict[str, None]] = {}
    for line in bill.lines:
        warnings = _warnings(menu, line, allergies)
        with speaking(ENGLISH):
            line.warning = say(Sentences(warnings))
        for warning in warnings:
            dishes.setdefault(warning, {})[line.dish] = None
    in_order = sorted(dishes, key=lambda warning: isinstance(warning, allergens.Contains))
    return [WarnedOf(list(dishes[warning]), warning) for warning in in_order]


def for_the_customer(menu: Menu, bill: Bill, allergies: Sequence[str]) -> Bill:
    """To show, with its warnings in the current language. One that today's menu no longer gives stays in English."""
    if current_language() == ENGLISH:
        return bill
    lines = (
        line.model_copy(update={"warning": say(Sentences(_warnings(menu, line, allergies))) or line.warning})
        if line.warning
        else line
        for line in bill.lines
    )
    return bill.model_copy(update={"lines": tuple(lines)})


def warned_bill(visit: Visit) -> Bill:
    bill = visit.bill
    add_warnings(visit.menu, bill, visit.state.allergies)
    return bill
