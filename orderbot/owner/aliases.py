"""A model suggests other names for dishes, code weeds them, and the owner approves each before it is saved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlmodel import Session

from orderbot.dispatcher import Dispatcher
from orderbot.ordering.dishes import Dish
from orderbot.ordering.menu import Menu
from orderbot.ordering.refusal import Conflict
from orderbot.owner import editing
from orderbot.owner.alias_checks import UNDERSTOOD, essence, objection
from orderbot.owner.alias_replies import names_in
from orderbot.owner.prompt_functions import declared
from orderbot.store import shop

MOST_IN_A_BATCH = 25  # so that the reply fits too
_MOST_FOR_A_DISH = 6


class Suggestion(NamedTuple):
    dish: str
    name: str
    objection: str  # empty if the owner may approve it


@dataclass
class Search:
    """It is brought up to date after each batch, so whatever stops it loses none of the earlier ones."""

    dishes: list[str]
    waiting: list[str]
    passed_over: list[str] = field(default_factory=list)  # the model's reply had nothing about them
    found: list[Suggestion] = field(default_factory=list)

    @staticmethod
    def of(dishes: Iterable[Dish]) -> "Search":
        """Those with no other name come first, so that a second search begins with what the first did not reach."""
        names = [dish.name for dish in sorted(dishes, key=lambda dish: bool(dish.aliases))]
        return Search(names, list(names))

    @property
    def asked(self) -> int:
        return len(self.dishes) - len(self.waiting)

    @property
    def suggestions(self) -> list[Suggestion]:
        owners: dict[frozenset[str], set[str]] = defaultdict(set)
        for each in self.found:
            owners[essence(each.name)].add(each.dish)
        shared = "it was suggested for more than one dish"
        return [
            each._replace(objection=each.objection or shared) if len(owners[essence(each.name)]) > 1 else each
            for each in self.found
        ]

    @property
    def approvable(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for each in self.suggestions:
            if not each.objection:
                names.setdefault(each.dish, []).append(each.name)
        return names

    def go_on(self, dispatcher: Dispatcher) -> Iterator[None]:
        """Yields after each batch. After a `ModelFailure` it can be called again."""
        function = declared("suggest_aliases")
        room = dispatcher.settings.budget - len(function.instructions) - len(function.message)
        while True:
            with dispatcher.database.read() as session:
                menu = shop.load(session).menu
            self.waiting = [name for name in self.waiting if name in menu.dishes]
            if not (batch := _batch(menu, self.waiting, room)):
                return
            rest = self.waiting[len(batch) :]
            self.waiting = [*rest, *batch]  # if it fails, the others get their turn before it is tried again
            reply = function.run(dispatcher, {"dishes": "\n".join(batch.values())})
            named = names_in(reply.whole_lines, list(batch))
            self.found += [
                Suggestion(dish, name[:100], objection(menu, menu.dishes[dish], name))
                for dish, names in named.items()
                for name in _distinct(names)[:_MOST_FOR_A_DISH]
            ]
            missed = [name for name in batch if name not in named]
            ask_again = reply.is_cut_off and named
            self.waiting = [*missed, *rest] if ask_again else rest
            self.passed_over += [] if ask_again else missed
            yield


def _batch(menu: Menu, waiting: Sequence[str], room: int) -> dict[str, str]:
    """By dish, its line of the prompt."""
    lines: dict[str, str] = {}
    for name in waiting[:MOST_IN_A_BATCH]:
        dish = menu.dishes[name]
        lines[name] = " | ".join(
            filter(None, (name, dish.category, dish.description[:160], ", ".join(dish.aliases)[:160]))
        )
        room -= len(lines[name]) + 1
        if room < 0 and len(lines) > 1:
            del lines[name]
            break
    return lines


def _distinct(names: Iterable[str]) -> list[str]:
    first: dict[frozenset[str], str] = {}
    for name in names:
        first.setdefault(essence(name), name)
    return list(first.values())


def approve(session: Session, names: Mapping[str, Sequence[str]]) -> None:
    """All or none. Each is checked again, as the menu may have changed since it was suggested."""
    menu = shop.load(session, lock=True).menu
    for dish, own in names.items():
        for name in own if dish in menu.dishes else ():
            if (reason := objection(menu, menu.dishes[dish], name)) not in ("", UNDERSTOOD):
                raise Conflict(f"Nothing was saved. The menu has changed, and “{name}” cannot name {dish}: {reason}.")
    editing.add_aliases(session, names)
